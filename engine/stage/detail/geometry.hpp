// The data behind a Stage, and the queries that need only its triangles.
#pragma once

#include "collision.hpp"
#include "engine/stage/stage.hpp"
#include "navmesh.hpp"

namespace muster::stage {

struct Body {
  BodyType type;
  std::size_t navmesh = 0;
  float radius = 0;
  float height = 0;
  Capsule capsule; ///< the volume that must touch no triangle
};

struct Geometry {
  explicit Geometry(const Mesh& mesh) : box(box_of(mesh)), collision(mesh) {}

  Box box;
  Collision collision;
  std::vector<Body> bodies;       ///< the players' body comes first
  std::vector<Navmesh> navmeshes; ///< the players' navmesh comes first
  Vec start;

  [[nodiscard]] const Body& body(BodyId id) const { return bodies.at(static_cast<std::size_t>(number_of(id) + 1)); }

  /// The point on the stage's triangles under a navmesh point. A navmesh lies a little above or below the real ground.
  [[nodiscard]] std::optional<Vec> ground(const Body& body, Vec at) const {
    return collision.hit(at + up(std::min(body.height / 2, 1.0F)), at - up(1.2F));
  }

  [[nodiscard]] bool fits(const Body& body, Vec at) const { return !collision.touches(body.capsule, at, at); }

  [[nodiscard]] bool clear_shot(const Body& shooter, Vec from, const Body& other, Vec at) const {
    return !collision.hit(from + up(shooter.height / 2), at + up(other.height / 2));
  }
};

} // namespace muster::stage
