// Says what limits a peak or what breaks the cap, and which field to change.
#pragma once

#include "answer.hpp"
#include "solver/bounds/peak_constraints.hpp"

namespace muster::solver {

/// `peak` has a witness, which was found for this problem.
Advice cap_advice(const PeakProblem& problem, const PeakConstraints& constraints, const Bracket& peak);

Advice never_active(const Pack& pack, ProfileId profile);

} // namespace muster::solver
