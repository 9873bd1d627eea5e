// The proof that a fight keeps its `entry_burst`, however many directors it has.
#pragma once

#include "proofs/claims.hpp"

namespace muster::solver {

enum class Closely { no, yes };

/// The stage has a boss. With side directors, or closely, the proof assumes `no-catch-up`.
void prove_fight(Proof& proof, const System& system, const StageModel& stage, Closely closely);

} // namespace muster::solver
