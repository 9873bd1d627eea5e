// What one enemy does about a player whom it knows of.
#pragma once

#include "../phases/turn.hpp"

namespace muster::phases {

/// Whom it sees, or else whom it still pursues. Null if there is nobody.
const Knowledge* choose_target(Turn& turn, const Enemy& enemy);

/// Holds its ground, facing the target if there is one.
Intent stand(const Enemy& enemy, const Knowledge* target);

Intent engage(Turn& turn, const Group& group, Enemy& enemy, const Knowledge& target);

} // namespace muster::phases
