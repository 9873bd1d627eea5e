// What an enemy sees for itself, and the attacks that allows.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

/// Merges a sighting into what the enemy knows of that player.
Knowledge& learn(const Turn& turn, Enemy& enemy, const Sighting<Int>& sighting);

/// The player's life has ended. Enemies that saw the death give up the chase; the others do not know.
void lose_sight_of(Turn& turn, PlayerId player);

/// Null if the enemy knows nothing of that player.
const Knowledge* knowledge_of(const Enemy& enemy, PlayerId player);

inline bool in_sight(const Turn& turn, const Knowledge& known) {
  return known.sight && now(turn) - known.sight->since <= turn.pack.squads.sight;
}

inline Position place_of(const Sighting<Int>& sighting) { return {sighting.x, sighting.y, sighting.z}; }

} // namespace muster::rules
