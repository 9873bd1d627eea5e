// Seeded attempts by a greedy host at a witness, for a stage with meters, successors or cues. Each attempt is a real
// run. Each function gives how much of the budget it spent.
#pragma once

#include "content/question.hpp"
#include "engine/trace/run.hpp"
#include "solver/model/catalogue.hpp"
#include "solver/model/classes.hpp"

#include <functional>

namespace muster::solver {

struct Attempts {
  std::function<bool(engine::Script)> satisfies; ///< is given each run, until it returns true
  Int budget = 0;                                ///< in inputs; an input counts as several when many enemies live
};

/// Tries to have `enough` alive while `profile`, if given, is active. With `soonest`, as early as it can.
Int attempt_crowd(const Pack& pack, const StageModel& stage, const KindClasses& classes,
                  std::optional<ProfileId> profile, Int enough, bool soonest, const Attempts& attempts);

/// Tries to have as many purchased births as it can in one window.
Int attempt_burst(const Pack& pack, const StageModel& stage, const content::BurstQuestion& question,
                  std::optional<ProfileId> profile, const Attempts& attempts);

/// Tries to have that director buy that group in that phase.
Int attempt_group(const Pack& pack, const StageModel& stage, std::size_t phase, const DirectorModel& buyer,
                  const PlannedGroup& group, const Attempts& attempts);

} // namespace muster::solver
