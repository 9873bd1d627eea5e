// Support: who helps whom. What the help does is up to the game.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

bool can_support(const Turn& turn, const Role& role, const Enemy& ally);

/// Whom a supporter stays with: the first whom it supports, or else the nearest that it could, in its own squad or one
/// that it has joined. Null if there is nobody.
const Enemy* ally_to_escort(Turn& turn, const Enemy& supporter);

} // namespace muster::rules
