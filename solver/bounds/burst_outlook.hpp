// The most births that can still come in a window, by a sum that takes no search. It counts purchases, credits and
// staggers, lets a purchase be any blend of those on offer, and lets each exit be taken whenever its `after_s` allows.
// The search drops a state whose outlook cannot beat what it has.
#pragma once

#include "burst_node.hpp"

namespace muster::solver {

class BurstOutlook {
public:
  explicit BurstOutlook(const BurstProblem& problem);

  /// Births after the node's own, in the window that opens at `opens`, clamped to the figures of interest.
  [[nodiscard]] Int still_to_come(const BurstNode& node, Millis opens, Range<Int> of_interest) const;

private:
  struct Move {
    std::size_t phase = 0;
    Millis after;
  };
  struct Buyer {
    std::vector<Yield> curve;
    Rate rate;
  };
  struct Phase {
    std::vector<const DirectorModel*> own; ///< those that start with it; none if the question is not about it
    std::vector<Move> moves;
    std::vector<Int> from_start; ///< at `n`, the most births that those of it and later phases have in `n` ticks
  };

  [[nodiscard]] Int within(const DirectorModel& model, const Stay& stay, Millis buying, Credits credits,
                           Millis bearing) const;
  [[nodiscard]] Int by_purse(const BurstNode& node, const BurstPurse& purse, Millis opens, Millis until) const;
  [[nodiscard]] Int at_best_pace(Millis time) const;
  [[nodiscard]] std::vector<Int> births_of_stays(const Phase& phase) const;
  void fill_tables();

  const Pack& pack_;
  const StageModel& stage_;
  Millis window_;
  Millis tick_;
  std::vector<Phase> phases_;
  std::map<const DirectorModel*, Buyer> buyers_;
};

} // namespace muster::solver
