// The proofs about the kernel's other two parts.
#pragma once

#include "proof.hpp"
#include "rules/pack.hpp"

namespace muster::solver {

/// By induction on the members of a group, drawn in any order, for any one exclusion.
void prove_hard_exclusions(Proof& proof, const Pack& pack);

/// By induction on the merges that a sighting goes through, along any chain or loop.
void prove_report_age(Proof& proof, const Pack& pack);

} // namespace muster::solver
