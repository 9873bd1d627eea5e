// Groups players into areas by how far they must walk to each other.
#pragma once

#include "scout.hpp"

#include <map>

namespace muster::stage {

struct AreaRules {
  Length join{30'000};       ///< players with a route this short share an area
  Length split{40'000};      ///< and keep sharing it up to this, so that an area does not flicker
  Length ring_inner{20'000}; ///< an enemy must be able to come from at least this far
  Length range{2000};        ///< and get this near, plus its radius
};

struct LivingPlayer {
  PlayerId id{};
  Position pos;
};

struct PlayerArea {
  std::optional<AreaId> area; ///< absent where no body of the stage can reach
  Position grounded;          ///< the position, or for an airborne player the last one on the ground
};

/// What one update leaves for the next. Start afresh on a new stage.
struct Areas {
  AreaRules rules;
  std::map<PlayerId, PlayerArea> players;
  Int last_id = 0;
};

/// One answer for each player, in order. Ids count from 1. In a split the larger part keeps the id, and in a merge the
/// id with the most players lives on. It costs up to one short path query for each pair of near players.
std::vector<PlayerArea> update_areas(Areas& areas, Scout& scout, std::span<const LivingPlayer> players);

} // namespace muster::stage
