// An exhaustive search for the most purchased births in a window of time. Its moves are those of `BurstTiming` for each
// director, in any order, and the start of another phase. If it runs out of budget, it falls back on the outlook, so
// its result is a bound.
#pragma once

#include "burst_timing.hpp"
#include "content/question.hpp"
#include "plan.hpp"

#include <map>
#include <memory>

namespace muster::solver {

class BurstOutlook;

struct BurstProblem {
  const Pack& pack;
  const StageModel& stage;
  Millis window;
  bool after_boss = false;   ///< the window opens at the boss's entry, and only the fight counts
  std::vector<bool> counted; ///< for each phase, whether the question is about it
  BurstAim aim = BurstAim::bound;
  std::vector<std::optional<Way>> ways = ways_in(stage);

  /// Listed when they are first asked for. For a bound, a catalogue that is not complete gives way to stand-ins.
  [[nodiscard]] const std::vector<Purchase>& purchases(const DirectorModel& director) const;
  [[nodiscard]] const BurstOutlook& outlook() const;

  struct Known {
    std::map<const DirectorModel*, Catalogue> catalogues;
    std::map<const DirectorModel*, std::vector<Purchase>> stand_ins;
    std::shared_ptr<const BurstOutlook> outlook;
  };
  std::shared_ptr<Known> known = std::make_shared<Known>(); ///< shared with copies that have another aim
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
