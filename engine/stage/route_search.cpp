#include "detail/route_search.hpp"

#include "detail/flight.hpp"

namespace muster::stage {
namespace {

constexpr auto later = [](const auto& a, const auto& b) { return a.bound > b.bound; };

} // namespace

Vec Purpose::over(Vec floor) const { return vec(position_of(floor + up(body->type.flying ? skim_height : 0))); }

void RouteSearch::begin(const Navigator& navigator, const Purpose& purpose, std::span<const std::size_t> homes) {
  navigator_ = &navigator;
  purpose_ = &purpose;
  const Navmesh& navmesh = navigator.navmesh();
  portals_.assign(navmesh.portals.size(), {{}, infinity});
  hopes_.assign(navmesh.islands.size(), 0);
  open_.clear();
  far_goals_.clear();
  goals_.clear();
  for (std::size_t i = 0; i < navmesh.islands.size(); ++i) {
    const Island& island = navmesh.islands[i];
    if (std::ranges::none_of(homes, [&](std::size_t home) { return island.meets(home); })) continue;
    for (std::size_t target = 0; target < purpose.targets.size(); ++target) {
      for (const std::size_t index : island.polygons) {
        const Polygon& polygon = navmesh.polygons[index];
        const float gap = distance(polygon.centre, purpose.targets[target]) - polygon.radius;
        if (gap > purpose.reach) continue;
        (gap > purpose.body->radius ? far_goals_ : open_).push_back({.index = index, .target = target + 1});
        ++hopes_[i];
      }
    }
  }
}

bool RouteSearch::may_reach(dtPolyRef ref) const { return hopes_[navigator_->navmesh().island_of(ref)] > 0; }

float RouteSearch::bound_of(const Open& open) const {
  const Navmesh& navmesh = navigator_->navmesh();
  if (open.target == 0) return open.length + distance(navmesh.portals[open.index].at, start_);
  const Polygon& polygon = navmesh.polygons[open.index];
  return std::max(distance(polygon.centre, start_) - polygon.radius,
                  distance(purpose_->targets[open.target - 1], start_) - purpose_->reach);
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

/// A ray costs more than the search, so a polygon is tried only when a route could use it.
void RouteSearch::try_goal(const Open& open) {
  const Polygon& polygon = navigator_->navmesh().polygons[open.index];
  const Vec target = purpose_->targets[open.target - 1];
  const Vec floor = navigator_->closest_on(polygon.ref, target).at;
  // Off the very edge, where rounding could give it to another polygon.
  const Vec goal =
      purpose_->over(between(floor, polygon.centre, 0.02F / std::max(0.02F, distance(floor, polygon.centre))));
  if (!purpose_->serves(goal, target)) {
    --hopes_[polygon.island];
    return;
  }
  goals_.emplace_back(open.index, goal);
  spread(open.index, goal, {goal, 0});
}

void RouteSearch::run(float cap) {
  const Navmesh& navmesh = navigator_->navmesh();
  const int& hopes = hopes_[navmesh.polygons[start_polygon_].island];
  for (Open& open : open_) open.bound = bound_of(open);
  std::ranges::make_heap(open_, later);

  // Any way within the cap will do, so the first one ends the search.
  while (best_.length > cap && !open_.empty() && open_.front().bound <= cap && hopes > 0) {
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

std::optional<Route> RouteSearch::find(const Footing& start, float cap) {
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
