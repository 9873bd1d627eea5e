// The terms of a purchase, worked out afresh from the pack: what is earned, what is on offer and what fits.
// Those that speak of the profile need one to be active.
#pragma once

#include "world.hpp"

#include <algorithm>
#include <span>

namespace muster::properties {

using Members = std::span<const KindCount>;

/// Row `from_one` of a table whose last row holds.
template <class Row> const Row& row_or_last(const std::vector<Row>& rows, Int from_one) {
  return rows[static_cast<std::size_t>(std::clamp<Int>(from_one, 1, std::ssize(rows)) - 1)];
}

template <class T> T value_under(const Steps<T>& steps, const Readings& readings) {
  const Int reading = readings[index_of(steps.meter)];
  const auto above = std::partition_point(steps.rows.begin() + 1, steps.rows.end(),
                                          [reading](const auto& row) { return row.from <= reading; });
  return std::prev(above)->value;
}

/// As it is at that stage number.
const Profile& level_of(const Profile& profile, Int stage_number);

const Profile& active_profile(const World& world);

bool holds(const World& world, const When& when, const Readings& readings);

/// The income at this moment, in millionths of a credit a millisecond.
Int present_rate(const World& world, const Readings& readings);

/// The wait that a drawn cadence comes to.
Millis wait_for(const Profile& profile, Millis drawn, const Readings& readings);

/// The profile that should take over from the active one now.
std::optional<ProfileId> due_successor(const World& world, const Readings& readings);

/// Whether its time, its `when` and a near player all call for it.
bool is_due(const World& world, const Cue& cue, const Readings& readings);

/// Adds what the meters drift by from now until then.
void drift(const World& world, Readings& readings, Millis until);

bool keeps_every_max_alive(const World& world, Members members);

bool answers_to(const Pack& pack, KindId kind, LabelId label);

/// Whether an exclusion forbids one enemy of each kind in the same procedural group.
bool excluded_pair(const Pack& pack, KindId first, KindId second);

/// The income from `time.min` to `time.max`, or `most` if that is less.
Credits earned(const World& world, Range<Millis> time, Credits most);

Credits cost_of(const Pack& pack, Members members);
Int slots_of(const World& world, Members members);

/// The slots that the hard cap leaves to enemies outside the boss's family.
Int ordinary_cap(const World& world);

/// The slots that a purchase may still take. It is negative above the limit.
Int free_slots(const World& world);

/// How many choices the profile lists for a mode.
std::size_t choices_in(const Profile& profile, Mode mode);

const When& when_of(const World& world, Choice choice);

/// For a procedural choice, its lead alone.
std::vector<KindCount> smallest_group(const World& world, Choice choice);

/// False for an index that the profile does not have.
bool on_offer(const World& world, Choice choice);
bool on_offer(const World& world, Choice choice, const Readings& readings);

/// The first test that the group fails, if it does not fit.
std::optional<SkipReason> misfit(const World& world, Members members);

} // namespace muster::properties
