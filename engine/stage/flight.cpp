#include "detail/flight.hpp"

namespace muster::stage {

std::vector<Vec> air_path(const Geometry& geometry, const Body& body, Vec from, Vec to) {
  const auto clear = [&](Vec a, Vec b) {
    // The ray is cheap, and settles most blocked legs.
    const Vec middle = up(body.height / 2);
    return !geometry.collision.hit(a + middle, b + middle) && !geometry.collision.touches(body.capsule, a, b);
  };
  if (clear(from, to)) return {from, to};
  if (!geometry.fits(body, to)) return {};
  const float level = std::max(from.y, to.y);
  const float above_all = std::max(geometry.box.max.y, level) + 1;
  for (const float rise : {3.0F, 9.0F, 27.0F, infinity}) {
    const float height = std::min(level + rise, above_all);
    const Vec first{from.x, height, from.z};
    const Vec second{to.x, height, to.z};
    if (!clear(from, first) || !clear(second, to)) break;
    if (clear(first, second)) return {from, first, second, to};
    if (height >= above_all) break;
  }
  return {};
}

std::array<Vec, 2> air_goals(Vec from, Vec target, float reach) {
  const Vec overhead = target + up(std::min(hover_height, 0.7F * reach));
  const float stand_off = 0.95F * reach - (overhead.y - target.y);
  return {between(overhead, from, stand_off / std::max({stand_off, distance(overhead, from), 1e-3F})), overhead};
}

std::optional<NavPoint> floor_below(const Geometry& geometry, const Body& body, const Navigator& navigator, Vec at) {
  const Vec middle = up(body.height / 2);
  const std::optional<Vec> ground = geometry.collision.hit(at + middle, {at.x, geometry.box.min.y - 1, at.z});
  const std::optional<NavPoint> floor = navigator.locate(ground.value_or(at), body.radius + 1);
  if (!floor || geometry.collision.hit(at + middle, floor->at + middle)) return std::nullopt;
  return floor;
}

std::vector<Vec> low_path(const Geometry& geometry, const Body& body, Navigator& navigator, Vec from, Vec to,
                          float limit) {
  const std::optional<NavPoint> start = floor_below(geometry, body, navigator, from);
  const std::optional<NavPoint> end = floor_below(geometry, body, navigator, to);
  if (!start || !end) return {};
  std::vector<Vec> points = navigator.path(*start, *end, limit);
  if (points.empty()) return {};
  for (Vec& point : points) point.y += skim_height;
  points.insert(points.begin(), from);
  points.push_back(to);
  return points;
}

} // namespace muster::stage
