// Conditions that only kills can meet: how many they need, and how many a stage can supply.
#pragma once

#include "stage.hpp"

namespace muster::solver {

/// More kills than any condition needs.
inline constexpr Int countless = limits::meter + 1;

/// The fewest kills, since the meter was last at its start, that can bring it into the box. It is 0 if the host or
/// drift could do that alone.
Int kills_needed(const Pack& pack, MeterId meter, const MeterBox& box, Int stage_number);

/// Whether the box needs kills for some meter.
bool needs_kills(const Pack& pack, const MeterBox& box, Int stage_number);

/// For each kind, the deaths that one enemy and all its descendants give, up to `countless`.
std::vector<Int> family_deaths(const Pack& pack);

/// The most deaths that the enemies alive at one moment can still give, outside the boss's family.
Int most_deaths_in_store(const Pack& pack, const std::vector<Int>& deaths);

/// The most kills that any offer, exit or cue of the stage needs for the meter.
Int most_kills_needed(const Pack& pack, const StageModel& stage, MeterId meter);

bool resets(const Profile& profile, MeterId meter);
bool resets(const Pack& pack, const StagePhase& phase, MeterId meter);

/// Whether an earlier stage can have left the meter at another value than its start.
bool is_inherited(const Pack& pack, StageId stage, Int stage_number, MeterId meter);

/// Moves to `short_of_kills` each exit, offer and cue that needs more kills than there can have been. Unless the stage
/// `opens_the_run`, an earlier one may have left each meter at any value.
void drop_what_lacks_kills(const Pack& pack, StageModel& stage, bool opens_the_run = false);

} // namespace muster::solver
