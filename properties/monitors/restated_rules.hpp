// The monitors' own statement of the purchasing rules: what is earned, what is on offer and what fits. It repeats
// rules/ on purpose, so that a fault there shows. Functions that read the active profile need one to be active.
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

const Profile& active_profile(const World& world);

bool holds(const World& world, const When& when, const MeterValues& values);

/// The income at this moment, in millionths of a credit a millisecond.
Int present_rate(const World& world, const MeterValues& values);

/// The wait after a drawn cadence has been scaled by the meters.
Millis wait_for(const Profile& profile, Millis drawn, const MeterValues& values);

/// The profile that should take over from the active one now.
std::optional<ProfileId> due_successor(const World& world, const MeterValues& values);

/// Whether the cue's time has come, its `when` holds, and a player is as near as it asks.
bool is_due(const World& world, const Cue& cue, const MeterValues& values);

/// Adds the drift from now to `until` to the values.
void drift(const World& world, MeterValues& values, Millis until);

bool keeps_every_max_alive(const World& world, Members members);

bool carries_label(const Pack& pack, KindId kind, LabelId label);

/// Whether an exclusion forbids one enemy of each kind in the same procedural group.
bool excluded_pair(const Pack& pack, KindId first, KindId second);

/// The income from `time.min` to `time.max`, or `most` if that is less.
Credits earned(const World& world, Range<Millis> time, Credits most);

/// The kind of each member in turn: `{{a, 2}, {b, 1}}` gives `a, a, b`.
std::vector<KindId> kinds_in(Members members);

Credits cost_of(const Pack& pack, Members members);
Int slots_of(const World& world, Members members);

/// The slots that the hard cap leaves to enemies outside the boss's family, when that family holds `family_slots`.
Int ordinary_cap(const Pack& pack, Int family_slots);

/// The slots that a purchase may still take. Negative when the population is above the limit.
Int free_slots(const World& world);

/// The most slots that one area of a split party may hold.
Int share_of_limit(const World& world);

/// How many choices the profile lists for a mode.
std::size_t choices_in(const Profile& profile, Mode mode);

const When& when_of(const World& world, Choice choice);

/// For a procedural choice, this is the lead alone.
std::vector<KindCount> smallest_group(const World& world, Choice choice);

/// False for an index that the profile does not have.
bool on_offer(const World& world, Choice choice);
bool on_offer(const World& world, Choice choice, const MeterValues& values);

/// Whether `max_alive` keeps a choice that is on offer out of the draw.
bool is_barred(const World& world, Choice choice);

/// The first reason why the group does not fit. Absent if it fits.
std::optional<SkipReason> why_unfit(const World& world, Members members);

} // namespace muster::properties
