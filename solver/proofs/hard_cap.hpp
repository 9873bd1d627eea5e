// The proof that living and pending enemies never exceed the hard cap. It assumes sound books.
#pragma once

#include "induction.hpp"

namespace muster::solver {

/// One induction that covers all stages at once. It is enough unless safety depends on which profile offers what.
void prove_hard_cap_broadly(Proof& proof, const System& system);

/// An induction for each stage, from its own groups, credits, closing offers and labels. The system must keep labels.
void prove_hard_cap_closely(Proof& proof, const System& system);

} // namespace muster::solver
