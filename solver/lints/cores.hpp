// A search decides that a group is impossible; Z3 then finds the fields that are responsible.
#pragma once

#include "market.hpp"
#include "solver/smt/prover.hpp"

namespace muster::solver {

/// A procedural group that cannot exist.
struct Impossibility {
  std::vector<const Ware*> members; ///< that it must hold
  Int size = 0;
  Occasion occasion;
};

/// Shrinks sets of obstacles to unsat cores. All its calls share one allowance of work.
class CoreFinder {
public:
  /// `obstacles` are known to be enough. Gives the fewest fields that Z3 finds to be enough, or them all once
  /// the allowance is spent.
  Obstacles minimised(const Market& market, const Impossibility& claim, Obstacles obstacles);

private:
  std::optional<Prover> prover_; ///< most packs never need one, and it takes longer to make than to lint them
  Int allowance_ = 20'000;       ///< wares, summed over the queries
};

} // namespace muster::solver
