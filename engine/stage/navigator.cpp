#include "detail/navmesh.hpp"

namespace muster::stage {

Navigator::Navigator(const Navmesh& navmesh)
    : navmesh_(&navmesh), query_(dtAllocNavMeshQuery()), refs_(navmesh.polygons.size() + 1) {
  // A polygon has a node for each side of its tile that it is entered from. With too few, real routes fail.
  const auto nodes = static_cast<int>(std::clamp<std::size_t>(4 * navmesh.polygons.size(), 64, 65535));
  if (!query_ || dtStatusFailed(query_->init(navmesh.detour.get(), nodes))) throw std::bad_alloc();
}

std::optional<NavPoint> Navigator::locate(Vec at, float reach, float rise) const {
  NavPoint found;
  query_->findNearestPoly(at.data(), Vec{reach, rise, reach}.data(), &filter_, &found.ref, found.at.data());
  // Detour reports success when it finds nothing, and may return a far polygon whose bounding box is near.
  if (found.ref == 0 || level_distance(at, found.at) > reach || std::abs(at.y - found.at.y) > rise) return std::nullopt;
  return found;
}

std::span<const dtPolyRef> Navigator::polygons_in(Vec centre, Vec half_size) {
  int count = 0;
  query_->queryPolygons(centre.data(), half_size.data(), &filter_, refs_.data(), &count,
                        static_cast<int>(refs_.size()));
  return std::span(refs_).first(static_cast<std::size_t>(count));
}

const std::vector<NavPoint>& Navigator::column(Vec at, float rise) {
  floors_.clear();
  for (const dtPolyRef ref : polygons_in(at, up(rise))) {
    NavPoint floor{ref, at};
    if (dtStatusFailed(query_->getPolyHeight(ref, at.data(), &floor.at.y))) continue;
    if (std::abs(floor.at.y - at.y) <= rise) floors_.push_back(floor);
  }
  return floors_;
}

std::vector<NavPoint> Navigator::floors_round(Vec at, float reach) {
  std::vector<NavPoint> floors;
  for (const dtPolyRef ref : polygons_in(at, {reach, reach, reach})) {
    const NavPoint floor = closest_on(ref, at);
    if (distance(floor.at, at) <= reach) floors.push_back(floor);
  }
  return floors;
}

NavPoint Navigator::closest_on(dtPolyRef ref, Vec to) const {
  NavPoint closest{ref, {}};
  query_->closestPointOnPoly(ref, to.data(), closest.at.data(), nullptr);
  return closest;
}

NavPoint Navigator::closest_in(const Island& island, Vec to) const {
  const auto gap = [&](std::size_t index) { return distance(navmesh_->polygons[index].centre, to); };
  NavPoint best = closest_on(navmesh_->polygons[std::ranges::min(island.polygons, {}, gap)].ref, to);
  for (const std::size_t index : island.polygons) {
    const Polygon& polygon = navmesh_->polygons[index];
    if (gap(index) - polygon.radius >= distance(best.at, to)) continue;
    const NavPoint closest = closest_on(polygon.ref, to);
    if (distance(closest.at, to) < distance(best.at, to)) best = closest;
  }
  return best;
}

/// A path no longer than `limit` stays within half of that from the point midway between its ends. So only that circle
/// is searched, where a path query for the far side of a wall would visit much of the stage.
bool Navigator::may_join(const NavPoint& from, const NavPoint& to, float limit) {
  if (limit == infinity) return true;
  if (distance(from.at, to.at) > limit || navmesh_->island_of(from.ref) != navmesh_->island_of(to.ref)) return false;
  int count = 0;
  query_->findPolysAroundCircle(from.ref, between(from.at, to.at, 0.5F).data(), limit / 2, &filter_, refs_.data(),
                                nullptr, nullptr, &count, static_cast<int>(refs_.size()));
  return std::ranges::count(std::span(refs_).first(static_cast<std::size_t>(count)), to.ref) > 0;
}

std::span<const dtPolyRef> Navigator::corridor(const NavPoint& from, const NavPoint& to, float limit) {
  const auto room = static_cast<int>(refs_.size());
  int count = 0;
  const auto arrived = [&] { return count > 0 && refs_[static_cast<std::size_t>(count) - 1] == to.ref; };
  // A straight walk is the shortest, and needs no search.
  float share = 0;
  Vec normal;
  query_->raycast(from.ref, from.at.data(), to.at.data(), &filter_, &share, normal.data(), refs_.data(), &count, room);
  if (share < 1 || !arrived()) {
    if (!may_join(from, to, limit)) return {};
    query_->findPath(from.ref, to.ref, from.at.data(), to.at.data(), &filter_, refs_.data(), &count, room);
  }
  // Detour also reports success for a path that stops short, so check where the path ends.
  return std::span(refs_).first(arrived() ? static_cast<std::size_t>(count) : 0);
}

std::vector<Vec> Navigator::path(const NavPoint& from, const NavPoint& to, float limit) {
  return path_through(corridor(from, to, limit), from.at, to.at);
}

std::vector<Vec> Navigator::path_through(std::span<const dtPolyRef> refs, Vec from, Vec to) const {
  if (refs.empty()) return {};
  std::vector<Vec> points(2 * refs.size() + 4);
  int count = 0;
  const dtStatus status = query_->findStraightPath(from.data(), to.data(), refs.data(), static_cast<int>(refs.size()),
                                                   points[0].data(), nullptr, nullptr, &count,
                                                   static_cast<int>(points.size()), DT_STRAIGHTPATH_ALL_CROSSINGS);
  if (dtStatusFailed(status) || dtStatusDetail(status, DT_BUFFER_TOO_SMALL | DT_PARTIAL_RESULT)) return {};
  points.resize(static_cast<std::size_t>(count));
  return points;
}

float length_along(std::span<const Vec> points) {
  float length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += distance(points[i - 1], points[i]);
  return length;
}

} // namespace muster::stage
