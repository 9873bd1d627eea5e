#include "top_view.hpp"

#include "detail/geometry.hpp"

namespace muster::stage {
namespace {

ViewCell look_down(const Geometry& geometry, Navigator& navigator, float x, float z) {
  const Box& box = geometry.box;
  const std::optional<Vec> top = geometry.collision.hit({x, box.max.y + 1, z}, {x, box.min.y - 1, z});
  if (!top) return {};
  Surface surface = Surface::blocked;
  std::optional<Vec> highest;
  for (const NavPoint& floor : navigator.column(*top, box.size().y + 1)) {
    if (navigator.navmesh().island_of(floor.ref) != 0) {
      if (std::abs(floor.at.y - top->y) < 1) surface = Surface::cut_off;
    } else if (!highest || floor.at.y > highest->y) {
      highest = floor.at;
    }
  }
  if (!highest) return {surface, length_of(top->y)};
  return {Surface::floor, length_of(geometry.ground(geometry.bodies[0], *highest).value_or(*highest).y)};
}

} // namespace

TopView top_view(const Stage& stage, Int resolution) {
  const auto [min, max] = stage.bounds();
  const auto divide_up = [](Int a, Int b) { return (a + b - 1) / b; };
  const Int cell = divide_up(std::max(max.x - min.x, max.z - min.z), std::clamp<Int>(resolution, 1, 4096));
  TopView view{min, {cell}, divide_up(max.x - min.x, cell), divide_up(max.z - min.z, cell), {}};
  Navigator navigator(stage.geometry().navmeshes[0]);
  for (Int row = 0; row < view.rows; ++row) {
    for (Int column = 0; column < view.columns; ++column) {
      const Vec at = vec(Position{min.x + column * cell + cell / 2, 0, min.z + row * cell + cell / 2});
      view.cells.push_back(look_down(stage.geometry(), navigator, at.x, at.z));
    }
  }
  return view;
}

} // namespace muster::stage
