// What an enemy sees for itself, and the attacks that allows.
#pragma once

#include "turn.hpp"

namespace muster::phases {

/// Merges a sighting into what the enemy knows of that player.
Knowledge& learn(const Turn& turn, Enemy& enemy, const Sighting<Int>& sighting);

void lose_sight_of(Snapshot& state, PlayerId player);

void apply(Turn& turn, const input::Observe& observe);
void apply(Turn& turn, const input::Attack& attack);

} // namespace muster::phases
