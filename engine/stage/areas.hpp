// Groups players into areas by how far they must walk to each other.
#pragma once

#include "query.hpp"

#include <map>

namespace muster::stage {

struct AreaRules {
  Length join{30'000};       ///< players with a route this short share an area
  Length split{40'000};      ///< players already in one area stay in it up to this, so areas do not flicker
  Length ring_inner{20'000}; ///< a player is reachable if an enemy can start at least this far away
  Length range{2000};        ///< and can get within this distance, plus the enemy's radius
};

struct LivingPlayer {
  PlayerId id{};
  Position pos;
};

struct PlayerArea {
  std::optional<AreaId> area; ///< absent where no body of the stage can reach
  Position grounded;          ///< the position, or for an airborne player the last one on the ground
};

/// The state that `update_areas` keeps between calls. Use a new one for each stage.
struct Areas {
  AreaRules rules;
  std::map<PlayerId, PlayerArea> players;
  Int last_id = 0;
};

/// One answer for each player, in order. Ids count from 1. In a split the larger part keeps the id, and in a merge the
/// id with the most players lives on. It costs up to one short path query for each pair of near players.
std::vector<PlayerArea> update_areas(Areas& areas, StageQuery& query, std::span<const LivingPlayer> players);

} // namespace muster::stage
