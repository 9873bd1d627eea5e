// A best-first search over the states of a `PeakProblem`.
#pragma once

#include "peak_problem.hpp"
#include "plan.hpp"

namespace muster::solver {

struct PeakGoal {
  Int headcount = 0;             ///< the search stops at the first state with this many
  bool soonest = false;          ///< it takes states in order of time, and otherwise in order of their potential
  std::optional<Counts> quota{}; ///< it never buys beyond this many of each class, and so is not exhaustive
  Int budget = 0;                ///< in moves
  std::size_t from = 0; ///< the phase in which it begins, with nobody alive; from any but 0 it is not exhaustive
};

struct PeakResult {
  Int best = -1;           ///< the highest headcount that was met
  bool exhaustive = false; ///< every state was met, so `best` is a bound
  Millis frontier;         ///< with `soonest`, a bound: the goal cannot be reached before this
  Int spent = 0;           ///< of the budget
  std::vector<Plan> plans; ///< that lead to some of the best states, the best first
};

PeakResult search_peak(const PeakProblem& problem, const PeakGoal& goal);

/// A time before which `goal` cannot be reached, for a pool with too many different groups to list. It searches the
/// pack without its exclusions and `max_alive`, which has few different groups, and can buy each at least as soon.
Millis soonest_without_labels(Pack pack, const StageModel& stage, const KindFilter& counts,
                              std::optional<ProfileId> profile, const PeakGoal& goal,
                              std::optional<MeterId> counted_meter);

} // namespace muster::solver
