// The monitors' own statement of the purchasing rules: what is earned, what is on offer and what fits. It repeats
// rules/ on purpose, so that a fault there shows. A director that is passed to them must have a profile.
#pragma once

#include "world.hpp"

#include <algorithm>
#include <span>

namespace muster::properties {

using Members = std::span<const KindCount>;

/// Row `from_one` of a table, counting from 1. The last row applies to every later number.
template <class Row> const Row& row_or_last(const std::vector<Row>& rows, Int from_one) {
  return rows[static_cast<std::size_t>(std::clamp<Int>(from_one, 1, std::ssize(rows)) - 1)];
}

template <class T> T value_under(const Steps<T>& steps, const MeterValues& values) {
  const Int reading = values[index_of(steps.meter)];
  const auto above = std::partition_point(steps.rows.begin() + 1, steps.rows.end(),
                                          [reading](const auto& row) { return row.from <= reading; });
  return std::prev(above)->value;
}

/// The profile with the level for that stage number applied.
const Profile& level_of(const Profile& profile, Int stage_number);

/// The director's profile at its level. Its cadence, limit and group sizes are in `terms_of`.
const Profile& active_profile(const World& world, const Director& director);

/// The fields of a profile that the party's size and the difficulty can replace.
struct Terms {
  Range<Millis> cadence;
  Int limit = 0;
  Range<Int> group_size;
  bool resizes_entries = false; ///< `group_size` also holds for each pool entry without a size of its own

  bool operator==(const Terms&) const = default;
};

Terms terms_of(const Profile& level, DifficultyId difficulty, Int players);
Terms terms_of(const World& world, const Director& director);

/// The sizes of the entry's groups in the mode `single`.
Range<Int> size_of(const Terms& terms, const PoolEntry& entry);

bool holds(const World& world, const When& when, const MeterValues& values);

/// The income at this moment, in millionths of a credit a millisecond.
Int present_rate(const World& world, const Director& director, const MeterValues& values);

/// The wait after a drawn cadence has been scaled by the meters.
Millis wait_for(const Profile& profile, Millis drawn, const MeterValues& values);

/// The profile that should take over from the lead's now.
std::optional<ProfileId> due_successor(const World& world, const MeterValues& values);

/// Whether the cue's time has come, its `when` holds, and a player is as near as it asks.
bool is_due(const World& world, const Cue& cue, const MeterValues& values);
bool is_due(const World& world, const Encounter& encounter, const MeterValues& values);

/// Adds the drift from now to `until` to the values.
void drift(const World& world, MeterValues& values, Millis until);

bool keeps_every_max_alive(const World& world, Members members);

bool carries_label(const Pack& pack, KindId kind, LabelId label);

/// Whether an exclusion forbids one enemy of each kind in the same procedural group.
bool excluded_pair(const Pack& pack, KindId first, KindId second);

/// The coefficient's next step after `time`, or the end of the run.
Millis next_step(const std::optional<Coefficient>& coefficient, Millis time);

/// The income from `time.min` to `time.max`, or `most` if that is less.
Credits earned(const World& world, const Director& director, Range<Millis> time, Credits most);

/// The kind of each member in turn: `{{a, 2}, {b, 1}}` gives `a, a, b`.
std::vector<KindId> kinds_in(Members members);

Credits cost_of(const Pack& pack, Members members);
Int slots_of(const World& world, Members members);

/// The slots that the hard cap leaves to enemies outside the boss's family, when that family holds `family_slots`.
Int ordinary_cap(const World& world, Int family_slots);

/// The slots that a purchase may still take. Negative when the population is above the limit.
Int free_slots(const World& world, const Director& director);

/// The most slots that one area of a split party may hold.
Int share_of_limit(const World& world, const Director& director);

/// How many choices the profile lists for a mode.
std::size_t choices_in(const Profile& profile, Mode mode);

const When& when_of(const World& world, const Director& director, Choice choice);

/// For a procedural choice, this is the lead alone. For a promoted choice, it is of the dearer kind.
std::vector<KindCount> smallest_group(const World& world, const Director& director, Choice choice);

/// False for an index that the profile does not have. It ignores a promotion, and so does `is_barred`.
bool on_offer(const World& world, const Director& director, Choice choice);
bool on_offer(const World& world, const Director& director, Choice choice, const MeterValues& values);

/// Whether `max_alive` keeps a choice that is on offer out of the draw.
bool is_barred(const World& world, const Director& director, Choice choice);

/// The first reason why the group does not fit. Absent if it fits.
std::optional<SkipReason> why_unfit(const World& world, const Director& director, Members members);

// The rest is in restated_spending.cpp.

/// How to read a ration of which only a range is known.
enum class Certainty { possibly, surely };

std::optional<RationId> ration_for(const World& world, const Director& director, Choice choice);

/// True if there is no ration.
bool has_ration_left(const World& world, std::optional<RationId> id, Certainty certainty);

/// Whether the choice is on offer, has a ration left and is not barred.
bool can_be_drawn(const World& world, const Director& director, Choice choice, Certainty certainty);

/// Whether some choice of the director's profile, on offer or not, passes the test.
bool any_choice(const World& world, const Director& director, auto test) {
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choices_in(active_profile(world, director), mode); ++index) {
      if (test(Choice{mode, index})) return true;
    }
  }
  return false;
}

bool rests(const World& world, const Director& director);

/// The row of its entry's `promotions` that a choice is given when it has not been bought yet.
std::optional<std::size_t> first_promotion(const World& world, const Director& director, Choice choice,
                                           const MeterValues& values);

bool is_too_cheap(const World& world, const Director& director, Choice choice, Certainty certainty);

} // namespace muster::properties
