// Sight, islands and paths.
#include "detail/flight.hpp"
#include "detail/workspace.hpp"

#include <numbers>

namespace muster::stage {

Workspace::Workspace(Stage shared, std::uint64_t seed) : stage(std::move(shared)), built(stage.built()), random(seed) {
  for (const Navmesh& navmesh : built.navmeshes) navigators.emplace_back(navmesh);
}

Vec Workspace::draw_round(Vec centre, float inner, float outer) {
  const float bearing = 2 * std::numbers::pi_v<float> * draw_share();
  const float radius = std::sqrt(std::lerp(inner * inner, outer * outer, draw_share()));
  return centre + Vec{std::cos(bearing), 0, std::sin(bearing)} * radius;
}

std::optional<Footing> Workspace::footing_under(Vec at) const {
  if (const std::optional<Footing> here = navigators[0].locate(at, 0.5F, 1)) return here;
  const std::optional<Vec> ground = built.collision.hit(at + up(0.5F), {at.x, built.box.min.y - 1, at.z});
  return navigators[0].locate(ground.value_or(at), 2);
}

std::vector<std::size_t> Workspace::homes_of(std::span<const Vec> targets) const {
  std::vector<std::size_t> homes{0};
  for (const Vec target : targets) {
    if (const std::optional<Footing> floor = footing_under(target))
      homes.push_back(built.navmeshes[0].island_of(floor->ref));
  }
  return homes;
}

std::vector<Vec> Workspace::full_path(const Body& body, Vec from, Vec to) {
  Navigator& way = navigator(body);
  if (body.type.flying) {
    std::vector<Vec> air = air_path(built, body, from, to);
    if (air.size() == 2) return air;
    std::vector<Vec> low = low_path(built, body, way, from, to);
    return low.empty() || (!air.empty() && length_along(air) < length_along(low)) ? air : low;
  }
  const std::optional<Footing> start = way.locate(from, 1);
  const std::optional<Footing> end = way.locate(to, 1);
  return start && end ? way.path(*start, *end) : std::vector<Vec>{};
}

Scout::Scout(const Stage& stage, std::uint64_t seed) : work_(std::make_unique<Workspace>(stage, seed)) {}
Scout::Scout(Scout&&) noexcept = default;
Scout& Scout::operator=(Scout&&) noexcept = default;
Scout::~Scout() = default;

bool Scout::clear_line(Position from, Position to) const { return !work_->built.collision.hit(vec(from), vec(to)); }

bool Scout::sees(BodyId viewer, Position from, BodyId other, Position at) const {
  constexpr float head = 0.9F;
  const Built& built = work_->built;
  const Vec eyes = vec(from) + up(head * built.body(viewer).height);
  const float height = built.body(other).height;
  return !built.collision.hit(eyes, vec(at) + up(head * height)) ||
         !built.collision.hit(eyes, vec(at) + up(height / 2));
}

bool Scout::clear_shot(BodyId shooter, Position from, BodyId other, Position at) const {
  const Built& built = work_->built;
  return built.clear_shot(built.body(shooter), vec(from), built.body(other), vec(at));
}

bool Scout::fits(BodyId body, Position pos) const { return work_->built.fits(work_->built.body(body), vec(pos)); }

std::optional<Position> Scout::standing_point(BodyId body, Position pos, Length reach) const {
  const Body& who = work_->built.body(body);
  const std::optional<Footing> floor = work_->navigator(who).locate(vec(pos), metres(reach) + 1e-3F);
  if (!floor) return std::nullopt;
  return position_of(work_->built.ground(who, floor->at).value_or(floor->at));
}

std::optional<Int> Scout::island_at(Position pos) const {
  const std::optional<Footing> floor = work_->footing_under(vec(pos));
  if (!floor) return std::nullopt;
  return static_cast<Int>(work_->built.navmeshes[0].island_of(floor->ref));
}

std::optional<Position> Scout::random_point(BodyId body, Position from, Range<Length> distance) {
  const Built& built = work_->built;
  const Body& who = built.body(body);
  Navigator& navigator = work_->navigator(who);
  const std::optional<Footing> start = navigator.locate(vec(from), 1);
  if (!start) return std::nullopt;
  const std::size_t island = navigator.navmesh().island_of(start->ref);
  const float outer = std::min(metres(distance.max), norm(navigator.navmesh().islands[island].box.size()));
  for (int attempt = 0; attempt < 64; ++attempt) {
    const std::vector<Footing>& floors =
        navigator.column(work_->draw_round(vec(from), metres(distance.min), outer), outer);
    const std::size_t first = floors.empty() ? 0 : work_->draw_below(floors.size());
    for (std::size_t i = 0; i < floors.size(); ++i) {
      const Footing& floor = floors[(first + i) % floors.size()];
      if (navigator.navmesh().island_of(floor.ref) != island) continue;
      const Vec at = built.ground(who, floor.at).value_or(floor.at);
      if (distance.contains(length_of(norm(at - vec(from))))) return position_of(at);
    }
  }
  return std::nullopt;
}

std::optional<Path> Scout::find_path(BodyId body, Position from, Position to) {
  const std::vector<Vec> points = work_->full_path(work_->built.body(body), vec(from), vec(to));
  if (points.empty()) return std::nullopt;
  Path path{.pos = from, .length = length_of(length_along(points))};
  for (std::size_t i = points.size(); i-- > 0;) path.ahead.push_back(position_of(points[i]));
  return path;
}

void Scout::walk(Path& path, Length distance) const {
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
  if (const std::optional<Footing> floor = work_->navigators[0].locate(at, 0.1F)) at.y = floor->at.y;
  path.pos = position_of(work_->built.ground(work_->built.bodies[0], at).value_or(at));
}

} // namespace muster::stage
