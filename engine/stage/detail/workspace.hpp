// What a Scout holds.
#pragma once

#include "engine/stage/scout.hpp"
#include "route_search.hpp"

#include <random>

namespace muster::stage {

struct Workspace {
  Workspace(Stage shared, std::uint64_t seed);

  Stage stage;
  const Built& built;
  std::vector<Navigator> navigators; ///< one for each navmesh
  RouteSearch search;
  std::mt19937_64 random;

  Navigator& navigator(const Body& body) { return navigators[body.navmesh]; }

  // The standard fixes the engine's output, and not that of its distributions.
  float draw_share() { return static_cast<float>(random() >> 40U) / (1U << 24U); }
  std::size_t draw_below(std::size_t count) { return random() % count; }

  /// Uniform over a level ring.
  Vec draw_round(Vec centre, float inner, float outer);

  /// The players' navmesh at or under a position.
  [[nodiscard]] std::optional<Footing> footing_under(Vec at) const;

  /// The players' islands that targets can be fought from: their own, and the main one, as for a player on a crate.
  [[nodiscard]] std::vector<std::size_t> homes_of(std::span<const Vec> targets) const;

  /// The points of a complete way, or none. For a flyer, the shorter of the air and its navmesh.
  std::vector<Vec> full_path(const Body& body, Vec from, Vec to);
};

} // namespace muster::stage
