// Rays and sweeps against the stage's triangles, by Bullet. Safe to share between threads.
#pragma once

#include "vec.hpp"

#include <memory>

namespace muster::stage {

/// An upright capsule. `bottom` and `top` are the heights of its lowest and highest points above a body's position.
struct Capsule {
  float radius = 0;
  float bottom = 0;
  float top = 0;
};

class Collision {
public:
  explicit Collision(const Mesh& mesh);
  ~Collision();

  /// The first point on a triangle, from either side.
  [[nodiscard]] std::optional<Vec> hit(Vec from, Vec to) const;

  /// Whether the capsule touches a triangle anywhere on its way, both ends included.
  [[nodiscard]] bool touches(const Capsule& capsule, Vec from, Vec to) const;

private:
  struct Shape;
  std::unique_ptr<Shape> shape_;
};

} // namespace muster::stage
