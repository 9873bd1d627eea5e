// Which area of a split party a group is sent to, and which player there is its recipient.
#pragma once

#include "turn.hpp"

namespace muster::rules {

inline bool reachable(const Player& player) { return player.alive && player.area; }

bool anyone_reachable(const Snapshot& state);

/// Null if the player is not connected.
const Player* find_player(const std::vector<PartyMember>& party, PlayerId id);

/// The slots of the largest group that `area_share` lets some area take. A player must be reachable.
Int most_for_one_area(const Turn& turn);

/// Chooses an area for a purchase that some area can take, counts the wait of those passed over, and gives the
/// recipient.
Player choose_recipient(Turn& turn, const Price<Int>& price);

/// The reachable player with the least pressure, the lowest id on a tie. There must be one.
Player least_pressed(const Snapshot& state);

/// Gives a new recipient to each group whose own is no longer a living, reachable player.
void renew_recipients(Turn& turn, const std::vector<PartyMember>& party_before);

} // namespace muster::rules
