#include "detail/route_search.hpp"

#include "detail/flight.hpp"

namespace muster::stage {
namespace {

constexpr auto later = [](const auto& a, const auto& b) { return a.bound > b.bound; };

} // namespace

Vec Destination::over(Vec floor) const { return vec(position_of(floor + up(body->type.flying ? skim_height : 0))); }

void RouteSearch::begin(const Navigator& navigator, const Destination& destination,
                        std::span<const std::size_t> player_islands) {
  navigator_ = &navigator;
  destination_ = &destination;
  const Navmesh& navmesh = navigator.navmesh();
  portals_.assign(navmesh.portals.size(), {{}, infinity});
  possible_goals_.assign(navmesh.islands.size(), 0);
  open_.clear();
  far_goals_.clear();
  goals_.clear();
  for (std::size_t i = 0; i < navmesh.islands.size(); ++i) {
    const Island& island = navmesh.islands[i];
    if (std::ranges::none_of(player_islands, [&](std::size_t island_id) { return island.overlaps(island_id); }))
      continue;
    for (std::size_t target = 0; target < destination.targets.size(); ++target) {
      for (const std::size_t index : island.polygons) {
        const Polygon& polygon = navmesh.polygons[index];
        const float gap = distance(polygon.centre, destination.targets[target]) - polygon.radius;
        if (gap > destination.reach) continue;
        (gap > destination.body->radius ? far_goals_ : open_).push_back({.index = index, .target = target + 1});
        ++possible_goals_[i];
      }
    }
  }
}

bool RouteSearch::may_reach(dtPolyRef ref) const { return possible_goals_[navigator_->navmesh().island_of(ref)] > 0; }

float RouteSearch::bound_of(const Open& open) const {
  const Navmesh& navmesh = navigator_->navmesh();
  if (open.target == 0) return open.length + distance(navmesh.portals[open.index].at, start_);
  const Polygon& polygon = navmesh.polygons[open.index];
  return std::max(distance(polygon.centre, start_) - polygon.radius,
                  distance(destination_->targets[open.target - 1], start_) - destination_->reach);
}

void RouteSearch::offer(Route route, Vec from) {
  route.length += distance(from, start_);
  if (route.length < best_.length) best_ = route;
}

void RouteSearch::spread(std::size_t polygon, Vec from, Route route) {
  const Navmesh& navmesh = navigator_->navmesh();
  if (polygon == start_polygon_) offer(route, from);
  for (const std::size_t index : navmesh.polygons[polygon].portals) {
    Open open{.length = route.length + distance(from, navmesh.portals[index].at), .index = index};
    if (open.length >= portals_[index].length) continue;
    portals_[index] = {route.goal, open.length};
    open.bound = bound_of(open);
    open_.push_back(open);
    std::ranges::push_heap(open_, later);
  }
}

/// Tests whether a polygon has a clear shot. A ray costs more than the search, so this waits until a route needs it.
void RouteSearch::try_goal(const Open& open) {
  const Polygon& polygon = navigator_->navmesh().polygons[open.index];
  const Vec target = destination_->targets[open.target - 1];
  const Vec floor = navigator_->closest_on(polygon.ref, target).at;
  // Move the goal in from the polygon's edge, where rounding could put it in another polygon.
  const Vec goal =
      destination_->over(between(floor, polygon.centre, 0.02F / std::max(0.02F, distance(floor, polygon.centre))));
  if (!destination_->can_attack(goal, target)) {
    --possible_goals_[polygon.island];
    return;
  }
  goals_.emplace_back(open.index, goal);
  spread(open.index, goal, {goal, 0});
}

void RouteSearch::run(float cap) {
  const Navmesh& navmesh = navigator_->navmesh();
  const int& possible_goals = possible_goals_[navmesh.polygons[start_polygon_].island];
  for (Open& open : open_) open.bound = bound_of(open);
  std::ranges::make_heap(open_, later);

  // Any way within the cap will do, so the first one ends the search.
  while (best_.length > cap && !open_.empty() && open_.front().bound <= cap && possible_goals > 0) {
    std::ranges::pop_heap(open_, later);
    const Open open = open_.back();
    open_.pop_back();
    if (open.target != 0) {
      try_goal(open);
    } else if (open.length <= portals_[open.index].length) {
      const Portal& portal = navmesh.portals[open.index];
      for (const std::size_t side : portal.sides) spread(side, portal.at, portals_[open.index]);
    }
  }
}

std::optional<Route> RouteSearch::find(const NavPoint& start, float cap) {
  const Navmesh& navmesh = navigator_->navmesh();
  start_ = start.at;
  start_polygon_ = navmesh.index(start.ref);
  best_ = {{}, infinity};
  for (const std::size_t index : navmesh.polygons[start_polygon_].portals)
    offer(portals_[index], navmesh.portals[index].at);
  for (const auto& [polygon, goal] : goals_) {
    if (polygon == start_polygon_) offer({goal, 0}, goal);
  }
  run(cap);
  if (best_.length > cap && !far_goals_.empty()) {
    open_.insert(open_.end(), far_goals_.begin(), far_goals_.end());
    far_goals_.clear();
    run(cap);
  }
  if (best_.length > cap) return std::nullopt;
  return best_;
}

} // namespace muster::stage
