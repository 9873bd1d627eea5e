// Says what limits a peak or what breaks the cap, and which field to change.
#pragma once

#include "answer.hpp"
#include "solver/search/balance.hpp"

namespace muster::solver {

/// `peak` has a witness, which was found in this arena.
Advice cap_advice(const Arena& arena, const Balance& balance, const Bracket& peak);

Advice never_active(const Pack& pack, ProfileId profile);

} // namespace muster::solver
