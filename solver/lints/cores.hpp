// A search decides that a group is impossible; Z3 then finds the fields that are responsible.
#pragma once

#include "solver/model/profile.hpp"
#include "solver/smt/prover.hpp"

namespace muster::solver {

/// A procedural group that cannot exist.
struct Impossibility {
  std::vector<const Offer*> members; ///< the entries that the group must hold
  Int size = 0;
  Window window;
};

/// Shrinks sets of obstacles to unsat cores. All its calls share one allowance of work.
class CoreFinder {
public:
  /// `obstacles` are known to be enough. Gives the fewest fields that Z3 finds to be enough, or them all once
  /// the allowance is spent.
  Obstacles minimised(const ProfileModel& model, const Impossibility& claim, Obstacles obstacles);

private:
  std::optional<Prover> prover_; ///< made on demand: most packs need none, and making one takes longer than their lints
  Int allowance_ = 20'000;       ///< the size of each query in entries, summed over the queries
};

} // namespace muster::solver
