// What is asked of the stage when an enemy needs a place, and its answer.
#pragma once

#include "rules/names.hpp"
#include "stage.hpp"

#include <cstdint>
#include <vector>

namespace muster::stage {

struct Occupant {
  Position pos;
  BodyId body{};
};

/// Measured on the level: the height of the centre is not read.
struct Disc {
  Position centre;
  Length radius;
};

struct PlacementRequest {
  BodyId body{};
  std::vector<Position> players;  ///< every living player: none may be inside the ring's inner radius
  std::vector<Position> targets;  ///< the living players of the area
  std::vector<Occupant> occupied; ///< living enemies

  Range<Length> ring{{20'000}, {60'000}};
  std::optional<Position> near; ///< the group's first birth: the footprint then replaces the ring's outer radius
  BodyId leader = player_body;  ///< the body of that birth, to which the spot needs a short route, even at an anchor
  Length footprint{6000};
  std::optional<Disc> anchor; ///< replaces ring and footprint. With no targets, a spot need only reach the main island
  bool keep_inner_radius = false; ///< the ring's inner radius binds the anchor too

  Length range{2000};        ///< a route ends with a clear shot, this near a target plus the body's radius
  Length max_route{150'000}; ///< the longest route allowed
  Int attempts = 256;        ///< points to try
};

/// In the order of the checks. A failure names the furthest check at which a point was turned down.
enum class PlacementFailure : std::uint8_t {
  no_target,       ///< the request names no player and no anchor
  no_floor,        ///< nothing there that this body can stand on
  outside_ring,    ///< too near a player, or beyond the ring or the footprint
  no_route,        ///< no way from there to a place in range of a target
  occupied,        ///< somebody is there
  no_support,      ///< the navmesh has no ground under it
  no_clearance,    ///< the body would touch the stage
  far_from_leader, ///< no short route to the group's first birth
  route_too_long   ///< no way within `max_route`
};

constexpr auto names(PlacementFailure) {
  return words("no-target", "no-floor", "outside-ring", "no-route", "occupied", "no-support", "no-clearance",
               "far-from-leader", "route-too-long");
}

struct Spot {
  Position pos;
  Position goal;        ///< where the route ends: in range of a target, with a clear shot
  Length route;         ///< the length of the route found, which may not be the shortest
  bool visible = false; ///< whether any of `players` can see it
};

struct Placement {
  std::optional<Spot> spot;
  PlacementFailure failure{}; ///< why there is no spot
  Int attempts = 0;           ///< how many points were tried
};

} // namespace muster::stage
