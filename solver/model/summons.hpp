// Which templates the enemies of a stage can summon.
#pragma once

#include "stage.hpp"

namespace muster::solver {

/// For each kind, whether one can be alive in that part of the stage: bought, cued, of the boss's family, summoned,
/// descended from any of those, or left from an earlier part.
std::vector<bool> kinds_alive_in(const Pack& pack, const StageModel& stage, StagePart part);

/// The stage must be complete but for its summons.
std::vector<SummonWindow> summons_in(const Pack& pack, const StageModel& stage);

/// A director that offers just that template, for nothing, so that a summon can be listed as a purchase is. Its room is
/// the most that the lead's limit leaves in any phase of those parts.
DirectorModel as_director(const Pack& pack, const StageModel& stage, const SummonWindow& summon);

} // namespace muster::solver
