// Sight, islands and paths.
#include "detail/flight.hpp"
#include "detail/workspace.hpp"

#include <numbers>

namespace muster::stage {

Workspace::Workspace(Stage shared, std::uint64_t seed)
    : stage(std::move(shared)), geometry(stage.geometry()), random(seed) {
  for (const Navmesh& navmesh : geometry.navmeshes) navigators.emplace_back(navmesh);
}

Vec Workspace::draw_round(Vec centre, float inner, float outer) {
  const float bearing = 2 * std::numbers::pi_v<float> * draw_share();
  const float radius = std::sqrt(std::lerp(inner * inner, outer * outer, draw_share()));
  return centre + Vec{std::cos(bearing), 0, std::sin(bearing)} * radius;
}

std::optional<NavPoint> Workspace::nav_point_under(Vec at) const {
  if (const std::optional<NavPoint> here = navigators[0].locate(at, 0.5F, 1)) return here;
  const std::optional<Vec> ground = geometry.collision.hit(at + up(0.5F), {at.x, geometry.box.min.y - 1, at.z});
  return navigators[0].locate(ground.value_or(at), 2);
}

std::vector<std::size_t> Workspace::player_islands_of(std::span<const Vec> targets) const {
  std::vector<std::size_t> player_islands{0};
  for (const Vec target : targets) {
    if (const std::optional<NavPoint> floor = nav_point_under(target))
      player_islands.push_back(geometry.navmeshes[0].island_of(floor->ref));
  }
  return player_islands;
}

std::vector<Vec> Workspace::full_path(const Body& body, Vec from, Vec to, float limit) {
  Navigator& way = navigator(body);
  if (body.type.flying) {
    std::vector<Vec> air = air_path(geometry, body, from, to);
    if (air.size() == 2) return air;
    std::vector<Vec> low = low_path(geometry, body, way, from, to, limit);
    return low.empty() || (!air.empty() && length_along(air) < length_along(low)) ? air : low;
  }
  const std::optional<NavPoint> start = way.locate(from, 1);
  const std::optional<NavPoint> end = way.locate(to, 1);
  return start && end ? way.path(*start, *end, limit) : std::vector<Vec>{};
}

StageQuery::StageQuery(const Stage& stage, std::uint64_t seed) : work_(std::make_unique<Workspace>(stage, seed)) {}
StageQuery::~StageQuery() = default;

bool StageQuery::clear_line(Position from, Position to) const {
  return !work_->geometry.collision.hit(vec(from), vec(to));
}

bool StageQuery::sees(BodyId viewer, Position from, BodyId other, Position at) const {
  constexpr float head = 0.9F;
  const Geometry& geometry = work_->geometry;
  const Vec eyes = vec(from) + up(head * geometry.body(viewer).height);
  const float height = geometry.body(other).height;
  return !geometry.collision.hit(eyes, vec(at) + up(head * height)) ||
         !geometry.collision.hit(eyes, vec(at) + up(height / 2));
}

bool StageQuery::clear_shot(BodyId shooter, Position from, BodyId other, Position at) const {
  const Geometry& geometry = work_->geometry;
  return geometry.clear_shot(geometry.body(shooter), vec(from), geometry.body(other), vec(at));
}

bool StageQuery::fits(BodyId body, Position pos) const {
  return work_->geometry.fits(work_->geometry.body(body), vec(pos));
}

std::optional<Position> StageQuery::standing_point(BodyId body, Position pos, Length reach) const {
  const Body& body_data = work_->geometry.body(body);
  const std::optional<NavPoint> floor = work_->navigator(body_data).locate(vec(pos), metres(reach) + 1e-3F);
  if (!floor) return std::nullopt;
  return position_of(work_->geometry.ground(body_data, floor->at).value_or(floor->at));
}

std::optional<Int> StageQuery::island_at(Position pos) const {
  const std::optional<NavPoint> floor = work_->nav_point_under(vec(pos));
  if (!floor) return std::nullopt;
  return static_cast<Int>(work_->geometry.navmeshes[0].island_of(floor->ref));
}

std::optional<Position> StageQuery::random_point(BodyId body, Position from, Range<Length> distance) {
  const Geometry& geometry = work_->geometry;
  const Body& body_data = geometry.body(body);
  Navigator& navigator = work_->navigator(body_data);
  const std::optional<NavPoint> start = navigator.locate(vec(from), 1);
  if (!start) return std::nullopt;
  const std::size_t island = navigator.navmesh().island_of(start->ref);
  const float outer = std::min(metres(distance.max), norm(navigator.navmesh().islands[island].box.size()));
  for (int attempt = 0; attempt < 64; ++attempt) {
    const std::vector<NavPoint>& floors =
        navigator.column(work_->draw_round(vec(from), metres(distance.min), outer), outer);
    const std::size_t first = floors.empty() ? 0 : work_->draw_below(floors.size());
    for (std::size_t i = 0; i < floors.size(); ++i) {
      const NavPoint& floor = floors[(first + i) % floors.size()];
      if (navigator.navmesh().island_of(floor.ref) != island) continue;
      const Vec at = geometry.ground(body_data, floor.at).value_or(floor.at);
      if (distance.contains(length_of(norm(at - vec(from))))) return position_of(at);
    }
  }
  return std::nullopt;
}

std::optional<Path> StageQuery::find_path(BodyId body, Position from, Position to) {
  const std::vector<Vec> points = work_->full_path(work_->geometry.body(body), vec(from), vec(to));
  if (points.empty()) return std::nullopt;
  Path path{.pos = from, .length = length_of(length_along(points))};
  for (std::size_t i = points.size(); i-- > 0;) path.ahead.push_back(position_of(points[i]));
  return path;
}

void StageQuery::walk(Path& path, Length distance) const {
  if (path.done()) return;
  Vec at = vec(path.pos);
  for (float left = std::max(0.0F, metres(distance)); !path.done(); path.ahead.pop_back()) {
    const Vec next = vec(path.ahead.back());
    const float gap = level_distance(at, next);
    if (gap > left) {
      at = between(at, next, left / gap);
      break;
    }
    at = next;
    left -= gap;
  }
  // A straight line between two corners cuts through a hill, so the height is the navmesh's, and then the ground's.
  if (const std::optional<NavPoint> floor = work_->navigators[0].locate(at, 0.1F)) at.y = floor->at.y;
  path.pos = position_of(work_->geometry.ground(work_->geometry.bodies[0], at).value_or(at));
}

} // namespace muster::stage
