// An exhaustive search for the most purchased births in a window of time. Its moves are those of `BurstTiming`, and the
// start of another phase. If it runs out of budget, it falls back on what the stagger and the cadence allow, so its
// result is a bound.
#pragma once

#include "content/question.hpp"
#include "plan.hpp"

#include <map>
#include <memory>

namespace muster::solver {

/// A search for plans is no bound. A cautious one keeps to those that are likely to work in the rules.
enum class BurstAim { bound, plans, cautious_plans };

struct BurstProblem {
  const Pack& pack;
  const StageModel& stage;
  Millis window;
  bool after_boss = false;    ///< the window opens at the boss's entry, and only the fight counts
  std::vector<bool> counted;  ///< for each phase, whether the question is about it
  std::vector<Int> most_born; ///< for each phase, of one purchase
  BurstAim aim = BurstAim::bound;
  std::vector<std::optional<Way>> ways = ways_in(stage);

  /// Lists the phase's purchases when they are first asked for.
  [[nodiscard]] const Catalogue& catalogue(std::size_t phase) const;
  std::shared_ptr<std::map<std::size_t, Catalogue>> listed = std::make_shared<std::map<std::size_t, Catalogue>>();
};

BurstProblem burst_problem(const Pack& pack, const StageModel& stage, const content::BurstQuestion& question,
                           std::optional<ProfileId> profile);

/// Some windows: those that open within `starts`, and whose first birth is bought in that phase.
struct Openings {
  std::size_t phase = 0;
  Range<Millis> starts;
};

/// For each phase that can buy. Windows that open later than these are all alike.
std::vector<Openings> all_openings(const BurstProblem& problem);

struct BusiestWindow {
  Int bound = 0;           ///< none of the windows has more, or else none has more than the floor
  std::vector<Plan> plans; ///< if the aim is plans, for the last start; the best first
  Int spent = 0;
};

/// Looks only for more births than `floor`. The wider the range of starts, the looser the bound: it has the best
/// income and every offer of any of them.
BusiestWindow busiest_window(const BurstProblem& problem, const Openings& openings, Int floor, Int budget);

/// A bound that takes no search.
Int rough_burst(const BurstProblem& problem, const Openings& openings);

} // namespace muster::solver
