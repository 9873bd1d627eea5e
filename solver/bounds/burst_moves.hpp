// The nodes that follow a node in the search for a burst: after a purchase by one director, or the start of a phase.
#pragma once

#include "burst_node.hpp"

namespace muster::solver {

class BurstMoves {
public:
  BurstMoves(const BurstProblem& problem, Range<Millis> starts);

  /// Where the windows open whose first birth is bought in that phase.
  BurstNode root(std::size_t phase);

  /// `purse` is an index into the node's `purses`, and `state` stands for that purse's own. Absent if the purchase
  /// cannot be made, or its kept members cannot all be born in the window.
  std::optional<BurstNode> after_buying(const BurstNode& from, std::size_t purse, const BurstState& state,
                                        const Purchase& purchase);

  /// `exit` is null at the boss's entry and defeat.
  BurstNode after_starting(const BurstNode& from, std::size_t phase, Millis time, const Exit* exit);

  /// Whether every director, and the rations, stand as well in `a` as in `b`. Both are of one phase.
  bool stand_no_worse(const BurstNode& a, const BurstNode& b);

  const BurstTiming& timing_of(const DirectorModel& director);

private:
  BurstPurse saving_since(const DirectorModel& director, Millis since);
  BurstPurse starting_at(const DirectorModel& director, Millis time, Millis next_birth);
  void hold(BurstNode& node) const;
  [[nodiscard]] Millis when_others_allow(const BurstNode& from, const BurstTiming& timing,
                                         const Purchase& purchase) const;

  const BurstProblem& problem_;
  const Pack& pack_;
  const StageModel& stage_;
  Range<Millis> starts_;
  Millis end_;
  bool is_shared_;       ///< the stage has several directors
  Int fewest_slots_ = 1; ///< of any member of any of them
  std::map<const DirectorModel*, BurstTiming> timings_;
};

} // namespace muster::solver
