// The moves of one member: its birth, its refund, its removal and its death.
#pragma once

#include "moves.hpp"

namespace muster::solver {

std::vector<Move> member_moves(const Shapes& shapes, const Premises& premises, const World& before);

/// After a purchase, the world may begin to watch any member of it.
void watch_a_member(World& after);

} // namespace muster::solver
