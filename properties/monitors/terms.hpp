// The terms of a purchase, worked out afresh from the pack: what is earned, what is on offer and what fits.
// Those that speak of the profile need one to be active.
#pragma once

#include "world.hpp"

#include <span>

namespace muster::properties {

using Members = std::span<const KindCount>;

const Profile& active_profile(const World& world);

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

/// The first test that the group fails, if it does not fit.
std::optional<SkipReason> misfit(const World& world, Members members);

} // namespace muster::properties
