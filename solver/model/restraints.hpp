// What a search remembers of earlier purchases besides their cost: the rations taken, and the series of repeats.
#pragma once

#include "catalogue.hpp"
#include "rules/rations.hpp"

namespace muster::solver {

/// The rations that have been taken so far, in order of id.
using Taken = std::vector<std::pair<RationId, RationUse>>;

/// When every ration of the group is ready. Absent if one is used up.
std::optional<Millis> rations_ready_at(const Pack& pack, const Taken& taken, const PlannedGroup& group);

Taken after_taking(const Pack& pack, Taken taken, const PlannedGroup& group, Millis time);

/// What is left of it once every cooldown has ended.
Taken without_cooldowns(const Pack& pack, Taken taken);

/// Whether, from `time` on, `a` holds back nothing that `b` allows.
bool holds_back_no_more(const Pack& pack, const Taken& a, const Taken& b, Millis time);

/// The times of a director's latest purchases, the oldest first. They are kept only if it has a `Series`.
using Latest = std::vector<Millis>;

/// When the series lets the director buy again.
Millis series_allows_at(const DirectorModel& director, const Latest& latest);

Latest with_purchase(const DirectorModel& director, Latest latest, Millis time);

bool no_later(const Latest& a, const Latest& b);

} // namespace muster::solver
