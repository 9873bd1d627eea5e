#include "detail/collision.hpp"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace muster::stage {
namespace {

btVector3 bullet(Vec at) { return {at.x, at.y, at.z}; }

struct NearestHit : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;
  btScalar reportHit(const btVector3& /*normal*/, btScalar share, int /*part*/, int /*triangle*/) override {
    return share;
  }
};

/// Tests the parallelogram that a capsule's axis sweeps. Unlike Bullet's own sweep, this finds an overlap at the start.
struct Touch : btTriangleCallback {
  std::array<btVector3, 4> axis; ///< relative to `origin`, which keeps the numbers small
  btVector3 origin;
  btScalar radius = 0;
  bool found = false;

  /// A quick rejection: most triangles are ground, whose plane the capsule does not reach.
  [[nodiscard]] bool clear_of_plane(const btTriangleShape& triangle) const {
    btVector3 normal;
    triangle.calcNormal(normal);
    const auto side = [&](const btVector3& at) { return normal.dot(at - triangle.getVertexPtr(0)); };
    const auto [least, most] = std::minmax({side(axis[0]), side(axis[1]), side(axis[2]), side(axis[3])});
    return least > radius || most < -radius;
  }

  void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
    if (found) return;
    const btTriangleShape triangle(corners[0] - origin, corners[1] - origin, corners[2] - origin);
    if (clear_of_plane(triangle)) return;
    const btConvexPointCloudShape swept(axis.data(), 4, {1, 1, 1}, false);
    const btTransform& here = btTransform::getIdentity();
    btGjkEpaSolver2::sResults apart{};
    found = !btGjkEpaSolver2::Distance(&swept, here, &triangle, here, {0, 1, 0}, apart) || apart.distance < radius;
  }
};

/// Removes triangles with no area, because they have no normal.
Mesh without_slivers(Mesh mesh) {
  std::erase_if(mesh.triangles,
                [&](const Triangle& triangle) { return norm(facing(corners_of(mesh, triangle))) < 1e-7F; });
  if (mesh.triangles.empty()) throw StageError("no triangle of the mesh has any area", "export the stage's faces");
  return mesh;
}

} // namespace

struct Collision::Shape {
  static constexpr std::size_t most_quantized = 1U << 21U;

  explicit Shape(const Mesh& source)
      : mesh(without_slivers(source)),
        arrays(static_cast<int>(mesh.triangles.size()), mesh.triangles[0].data(), sizeof(Triangle),
               static_cast<int>(mesh.vertices.size()), mesh.vertices[0].data(), sizeof(Vertex)),
        tree(&arrays, mesh.triangles.size() < most_quantized) {}

  Mesh mesh;
  btTriangleIndexVertexArray arrays;
  btBvhTriangleMeshShape tree;
};

Collision::Collision(const Mesh& mesh) : shape_(std::make_unique<Shape>(mesh)) {}
Collision::~Collision() = default;

std::optional<Vec> Collision::hit(Vec from, Vec to) const {
  if (distance(from, to) < 1e-4F) return std::nullopt;
  NearestHit nearest(bullet(from), bullet(to));
  shape_->tree.performRaycast(&nearest, bullet(from), bullet(to));
  if (nearest.m_hitFraction >= 1) return std::nullopt;
  return between(from, to, nearest.m_hitFraction);
}

bool Collision::touches(const Capsule& capsule, Vec from, Vec to) const {
  const Vec low = up(capsule.bottom + capsule.radius);
  const Vec high = up(capsule.top - capsule.radius);
  Touch touch;
  touch.axis = {bullet(low), bullet(high), bullet(to - from + low), bullet(to - from + high)};
  touch.origin = bullet(from);
  touch.radius = capsule.radius;
  const Vec least{-capsule.radius, capsule.bottom, -capsule.radius};
  const Vec most{capsule.radius, capsule.top, capsule.radius};
  if (distance(from, to) < 1e-3F) {
    shape_->tree.processAllTriangles(&touch, bullet(from + least), bullet(from + most));
  } else {
    shape_->tree.performConvexcast(&touch, bullet(from), bullet(to), bullet(least), bullet(most));
  }
  return touch.found;
}

} // namespace muster::stage
