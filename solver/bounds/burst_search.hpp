// An exhaustive search for the most purchased births in a window of time. Its moves are those of `BurstTiming`, and the
// start of another phase. If it runs out of budget, it falls back on what the stagger allows, so its result is a bound.
#pragma once

#include "content/question.hpp"
#include "plan.hpp"

namespace muster::solver {

struct BurstProblem {
  const Pack& pack;
  const StageModel& stage;
  Millis window;
  bool after_boss = false;           ///< the window opens at the boss's entry, and only the fight counts
  std::vector<bool> counted;         ///< for each phase, whether the question is about it
  std::vector<Catalogue> catalogues; ///< for each phase
  bool cautious = false; ///< the search keeps to plans that are likely to work in the rules, and so is no bound
};

/// The catalogues are left empty, which is enough for a rough bound. `list_purchases` fills them.
BurstProblem burst_problem(const Pack& pack, const StageModel& stage, const content::BurstQuestion& question,
                           std::optional<ProfileId> profile);

void list_purchases(BurstProblem& problem);

/// Windows that open later than this are all alike.
Millis last_distinct_start(const BurstProblem& problem);

struct BusiestWindow {
  Int bound = 0;           ///< no window that opens in the range has more
  std::vector<Plan> plans; ///< only for a range of one moment; the best first
  Int spent = 0;
};

/// The wider the range of `starts`, the looser the bound: it has the best income and every offer of any of them.
BusiestWindow busiest_window(const BurstProblem& problem, Range<Millis> starts, Int budget);

/// Whether the search finds more than `births` in the window that opens at `start`.
bool finds_more(const BurstProblem& problem, Millis start, Int births, Int budget);

} // namespace muster::solver
