// A built stage: navmeshes and collision. It never changes, so threads can share it, each with its own StageQuery.
#pragma once

#include "mesh.hpp"
#include "rules/body_type.hpp"
#include "rules/ids.hpp"

#include <memory>
#include <span>

namespace muster::stage {

/// An index into the bodies that the stage was built for, or `player_body`.
enum class BodyId : Int {};
inline constexpr BodyId player_body{-1};

struct Geometry;

/// Every position on a stage is that of a body's feet, or of a flyer's underside.
class Stage {
public:
  /// Bodies of one shape share a navmesh, so a list with one body for each kind of enemy costs no more.
  /// Throws StageError if a body is out of range or players have almost no floor.
  Stage(const Mesh& mesh, std::span<const BodyType> bodies);

  [[nodiscard]] const BodyType& body(BodyId id) const;
  [[nodiscard]] Range<Position> bounds() const;

  /// Where players start: near the middle of the main island, which is the largest floor that they can walk.
  [[nodiscard]] Position start() const;

  /// Square metres that the body can walk on or from the main island. With 0 it can never be placed there.
  [[nodiscard]] double floor_area(BodyId id) const;

  [[nodiscard]] const Geometry& geometry() const { return *geometry_; } ///< for this folder's own use

private:
  std::shared_ptr<const Geometry> geometry_; // a copy of a stage is cheap, and keeps it alive
};

} // namespace muster::stage
