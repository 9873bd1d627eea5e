#include "detail/formats.hpp"
#include "detail/geometry.hpp"

#include <fmt/format.h>

#include <numbers>
#include <tuple>

namespace muster::stage {
namespace {

void check_body(const BodyType& body) {
  const auto check = [&](const char* field, double value, double least, double most) {
    if (value >= least && value <= most) return;
    throw StageError(fmt::format("the {} of body `{}` is {}", field, body.name, value),
                     fmt::format("a stage takes from {} to {}", least, most));
  };
  const auto in_metres = [](Length length) { return static_cast<double>(length.value) / 1000; };
  check("radius", in_metres(body.radius), 0.001, 20);
  check("height", in_metres(body.height), 0.001, 25);
  check("climb", in_metres(body.climb), 0, 100);
  check("slope", static_cast<double>(body.slope), 1, 89);
  check("speed", in_metres(body.speed), 0, 1000);
}

/// A walker's capsule starts above what it can step on, and above the steepest slope under its rim.
Capsule capsule_of(const BodyType& body) {
  const float radius = metres(body.radius);
  const float height = metres(body.height);
  if (body.flying) return {radius, 0, std::max(height, 2 * radius)};
  const float slope = static_cast<float>(body.slope) * std::numbers::pi_v<float> / 180;
  const float bottom = std::min(height / 2, std::max({0.05F, metres(body.climb), radius * (1 / std::cos(slope) - 1)}));
  return {std::min(radius, (height - bottom) / 2), bottom, height};
}

auto shape_of(const BodyType& body) {
  return std::tuple(body.radius.value, body.height.value, body.climb.value, body.slope);
}

void add_body(Geometry& geometry, const Mesh& mesh, const BodyType& type) {
  Body body{type, geometry.navmeshes.size(), metres(type.radius), metres(type.height), capsule_of(type)};
  const auto same = std::ranges::find(geometry.bodies, shape_of(type), [](const Body& b) { return shape_of(b.type); });
  if (same == geometry.bodies.end()) {
    geometry.navmeshes.push_back(read_graph(build_navmesh(mesh, type)));
  } else {
    body.navmesh = same->navmesh;
  }
  geometry.bodies.push_back(std::move(body));
}

float main_area(const Navmesh& navmesh) { return navmesh.islands.empty() ? 0 : navmesh.islands[0].area; }

/// Checks that players have floor. A mesh of closed shapes is inside out if it has far more floor when turned over.
void check_floor(const Mesh& mesh, const Geometry& geometry) {
  constexpr float least_floor = 10;
  Vec sides;
  float upward = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec area = facing(corners_of(mesh, triangle));
    sides = sides + Vec{std::abs(area.x), std::abs(area.y), std::abs(area.z)};
    upward += std::max(area.y, 0.0F);
  }
  const float floor = main_area(geometry.navmeshes[0]);
  if (floor < least_floor || floor < (sides.y - upward) / 4) {
    Mesh turned = mesh;
    turn_over(turned);
    const float other = main_area(read_graph(build_navmesh(turned, geometry.bodies[0].type)));
    if (other >= least_floor && other > 4 * floor) {
      throw StageError(fmt::format("the mesh is inside out: players have {:.0f} square metres of floor, and {:.0f} if "
                                   "it is turned over",
                                   floor, other),
                       inside_out);
    }
  }
  const Vec size = geometry.box.size();
  if (size.y > 3 * size.z && sides.z > 3 * sides.y) {
    throw StageError("the mesh stands on its edge: it seems to have z up", "export it with y up");
  }
  if (floor < least_floor) {
    throw StageError(fmt::format("the mesh has almost no floor: players can walk {:.0f} square metres", floor),
                     "export it with y up, and check `--scale`, `--crop` and `--flip`");
  }
}

/// Finds which players' islands each island overlaps. Roofs and the insides of boxes get navmesh too, and overlap none.
void find_player_islands(Navmesh& navmesh, const Navmesh& players) {
  const Navigator own(navmesh);
  const Navigator theirs(players);
  const auto record = [&](std::size_t island, std::size_t id) {
    if (!navmesh.islands[island].overlaps(id)) navmesh.islands[island].player_islands.push_back(id);
  };
  const auto shared = [](const Navigator& from, const Polygon& polygon, const Navigator& other) {
    return other.locate(from.closest_on(polygon.ref, polygon.centre).at, 0.01F, 0.5F);
  };
  for (const Polygon& polygon : navmesh.polygons) {
    if (const auto there = shared(own, polygon, theirs)) record(polygon.island, players.island_of(there->ref));
  }
  for (const Polygon& polygon : players.polygons) {
    if (const auto there = shared(theirs, polygon, own)) record(navmesh.island_of(there->ref), polygon.island);
  }
}

/// The middle of the main island if a large polygon covers it; otherwise the centre of a large polygon nearby.
Vec find_start(const Geometry& geometry) {
  const Navmesh& navmesh = geometry.navmeshes[0];
  const Navigator navigator(navmesh);
  const Island& main = navmesh.islands[0];
  const Vec middle = main.box.centre();
  const auto merit = [&](std::size_t index) {
    return std::min(navmesh.polygons[index].area, 20.0F) /
           (10 + level_distance(navmesh.polygons[index].centre, middle));
  };
  const Polygon& roomy = navmesh.polygons[std::ranges::max(main.polygons, {}, merit)];
  const Vec at = navigator.closest_on(roomy.ref, middle).at;
  const Vec start = level_distance(at, middle) < 0.01F ? at : navigator.closest_on(roomy.ref, roomy.centre).at;
  return geometry.ground(geometry.bodies[0], start).value_or(start);
}

} // namespace

Stage::Stage(const Mesh& mesh, std::span<const BodyType> bodies) {
  check_mesh(mesh);
  for (const BodyType& type : bodies) check_body(type);

  auto geometry = std::make_shared<Geometry>(mesh);
  add_body(*geometry, mesh, {.name = "player"});
  check_floor(mesh, *geometry);
  for (const BodyType& type : bodies) add_body(*geometry, mesh, type);
  for (Navmesh& navmesh : geometry->navmeshes) find_player_islands(navmesh, geometry->navmeshes[0]);
  geometry->start = find_start(*geometry);
  geometry_ = std::move(geometry);
}

const BodyType& Stage::body(BodyId id) const { return geometry_->body(id).type; }
Range<Position> Stage::bounds() const { return {position_of(geometry_->box.min), position_of(geometry_->box.max)}; }
Position Stage::start() const { return position_of(geometry_->start); }

double Stage::floor_area(BodyId id) const {
  const Body& of = geometry_->body(id);
  double area = 0;
  for (const Island& island : geometry_->navmeshes[of.navmesh].islands) {
    if (of.type.flying || island.overlaps(0)) area += island.area;
  }
  return area;
}

} // namespace muster::stage
