// The data behind a StageQuery.
#pragma once

#include "engine/stage/query.hpp"
#include "route_search.hpp"

#include <random>

namespace muster::stage {

struct Workspace {
  Workspace(Stage shared, std::uint64_t seed);

  Stage stage;
  const Geometry& geometry;
  std::vector<Navigator> navigators; ///< one for each navmesh
  RouteSearch search;
  std::mt19937_64 random;

  Navigator& navigator(const Body& body) { return navigators[body.navmesh]; }

  // Written by hand, because the standard's distributions give different numbers in different libraries.
  float draw_share() { return static_cast<float>(random() >> 40U) / (1U << 24U); }
  std::size_t draw_below(std::size_t count) { return random() % count; }

  /// Uniform over a level ring.
  Vec draw_round(Vec centre, float inner, float outer);

  /// The players' navmesh at or under a position.
  [[nodiscard]] std::optional<NavPoint> nav_point_under(Vec at) const;

  /// The players' islands from which the targets can be attacked: each target's own island, and the main island.
  [[nodiscard]] std::vector<std::size_t> player_islands_of(std::span<const Vec> targets) const;

  /// The points of a complete path, or none. A flyer takes the shorter of the path by air and the path by navmesh.
  /// `limit` is as for `Navigator::corridor`.
  std::vector<Vec> full_path(const Body& body, Vec from, Vec to, float limit = infinity);
};

} // namespace muster::stage
