// Which part of a split party a group presses.
#pragma once

#include "turn.hpp"

namespace muster::phases {

inline bool reachable(const Player& player) { return player.alive && player.area; }

bool anyone_reachable(const Snapshot& state);

/// Null if not connected.
const Player* find_player(const std::vector<PartyMember>& party, PlayerId id);

/// Chooses an area for a purchase, counts the wait of those passed over, and gives the player to anchor it to.
Player choose_anchor(Turn& turn, Credits cost);

/// The reachable player with the least pressure, the lowest id on a tie. There must be one.
Player least_pressed(const Snapshot& state);

/// Passes on each group whose anchor is no longer a living, reachable player.
void renew_anchors(Turn& turn, const std::vector<PartyMember>& party_before);

} // namespace muster::phases
