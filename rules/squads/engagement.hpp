// What one enemy does about a player whom it knows of.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

/// The player whom the enemy sees, or else still pursues. Null if there is nobody.
const Knowledge* choose_target(Turn& turn, const Enemy& enemy);

/// Holds its ground, facing the target if there is one.
Intent stand(const Enemy& enemy, const Knowledge* target);

Intent engage(Turn& turn, const Group& group, Enemy& enemy, const Knowledge& target);

} // namespace muster::rules
