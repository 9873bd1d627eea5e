// Support: who helps whom. What the help does is the game's affair.
#pragma once

#include "neighbours.hpp"

namespace muster::phases {

bool can_support(const Turn& turn, const Role& role, const Enemy& ally);

void give_support(Turn& turn, Neighbours& neighbours);

/// Whom a supporter stays with: the first whom it supports, or else the nearest that it could, in its squad or a pack
/// that it has joined. Null if there is nobody.
const Enemy* ward_of(Turn& turn, const Enemy& supporter);

} // namespace muster::phases
