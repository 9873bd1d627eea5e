#include "detail/route_search.hpp"

#include "detail/flight.hpp"
#include "detail/workspace.hpp"

#include <utility>

namespace muster::stage {
namespace {

constexpr auto later = [](const auto& a, const auto& b) { return a.rank > b.rank; };

/// Any route within the cap will do, so the way still to go counts this many times in a node's rank. The search then
/// heads for the start, and does not first rule out every shorter route.
constexpr float haste = 1.5F;

} // namespace

Vec Destination::over(Vec floor) const { return vec(position_of(floor + up(body->type.flying ? skim_height : 0))); }

void RouteSearch::begin(const Workspace& work, const Destination& destination) {
  work_ = &work;
  navigator_ = &work.navigators[destination.body->navmesh];
  destination_ = &destination;
  const Navmesh& navmesh = navigator_->navmesh();
  for (const std::size_t index : reached_) portals_[index] = {};
  portals_.resize(std::max(portals_.size(), navmesh.portals.size()));
  islands_.assign(navmesh.islands.size(), {});
  player_islands_.clear();
  reached_.clear();
  open_.clear();
  far_goals_.clear();
  goals_.clear();
  for (const Vec target : destination.targets) {
    const std::optional<NavPoint> floor = navigator_->locate(target, destination.body->radius + navmesh_slack);
    if (!floor) continue;
    const std::size_t island = navmesh.island_of(floor->ref);
    if (shares_ground(navmesh.islands[island]) && add_goal(*floor, target)) ++islands_[island].possible;
  }
}

/// Whether the island overlaps the players' main island, or the island of a target.
bool RouteSearch::shares_ground(const Island& island) {
  if (island.overlaps(0)) return true;
  if (player_islands_.empty()) player_islands_ = work_->player_islands_of(destination_->targets);
  return std::ranges::any_of(player_islands_, [&](std::size_t id) { return island.overlaps(id); });
}

/// Queues each polygon of the island that may be within reach of a target.
void RouteSearch::list_goals(std::size_t island) {
  const Navmesh& navmesh = navigator_->navmesh();
  if (std::exchange(islands_[island].listed, true) || !shares_ground(navmesh.islands[island])) return;
  for (std::size_t target = 0; target < destination_->targets.size(); ++target) {
    for (const std::size_t index : navmesh.islands[island].polygons) {
      const Polygon& polygon = navmesh.polygons[index];
      const float gap = distance(polygon.centre, destination_->targets[target]) - polygon.radius;
      if (gap > destination_->reach) continue;
      (gap > destination_->body->radius ? far_goals_ : open_).push_back({.index = index, .target = target + 1});
      ++islands_[island].possible;
    }
  }
}

bool RouteSearch::may_reach(dtPolyRef ref) {
  const std::size_t island = navigator_->navmesh().island_of(ref);
  if (islands_[island].possible == 0) list_goals(island);
  return islands_[island].possible > 0;
}

float RouteSearch::rank_of(const Open& open) const {
  const Navmesh& navmesh = navigator_->navmesh();
  const auto rank = [&](float to_go) { return open.length + to_go <= cap_ ? open.length + haste * to_go : infinity; };
  if (open.target == 0) {
    const Portal& portal = navmesh.portals[open.index];
    float to_go = distance(portal.at, start_);
    for (std::size_t i = 0; i < start_landmarks_.size(); ++i)
      to_go = std::max(to_go, std::abs(portal.landmarks[i] - start_landmarks_[i]));
    return rank(to_go);
  }
  const Polygon& polygon = navmesh.polygons[open.index];
  return rank(std::max(distance(polygon.centre, start_) - polygon.radius,
                       distance(destination_->targets[open.target - 1], start_) - destination_->reach));
}

void RouteSearch::offer(Vec from, Way way) {
  way.route.length += distance(from, start_);
  if (way.route.length < best_.route.length) best_ = way;
}

void RouteSearch::spread(Vec from, const Way& way) {
  const Navmesh& navmesh = navigator_->navmesh();
  if (way.polygon == start_polygon_) offer(from, way);
  for (const std::size_t index : navmesh.polygons[way.polygon].portals) {
    Open open{.length = way.route.length + distance(from, navmesh.portals[index].at), .index = index};
    if (open.length >= portals_[index].route.length) continue;
    if (portals_[index].route.length == infinity) reached_.push_back(index);
    portals_[index] = {{way.route.goal, open.length}, way.polygon, way.next};
    open.rank = rank_of(open);
    open_.push_back(open);
    std::ranges::push_heap(open_, later);
  }
}

/// Makes that floor a goal, if it has a clear shot at the target.
bool RouteSearch::add_goal(const NavPoint& floor, Vec target) {
  const std::size_t index = navigator_->navmesh().index(floor.ref);
  const Vec centre = navigator_->navmesh().polygons[index].centre;
  // Move the goal in from the polygon's edge, where rounding could put it in another polygon.
  const Vec goal = destination_->over(between(floor.at, centre, 0.02F / std::max(0.02F, distance(floor.at, centre))));
  if (!destination_->can_attack(goal, target)) return false;
  goals_.emplace_back(index, goal);
  spread(goal, {{goal, 0}, index});
  return true;
}

/// Tests whether a polygon has a clear shot. A ray costs more than the search, so this waits until a route needs it.
void RouteSearch::try_goal(const Open& open) {
  const Polygon& polygon = navigator_->navmesh().polygons[open.index];
  const Vec target = destination_->targets[open.target - 1];
  if (!add_goal(navigator_->closest_on(polygon.ref, target), target)) --islands_[polygon.island].possible;
}

void RouteSearch::run() {
  const Navmesh& navmesh = navigator_->navmesh();
  const int& possible_goals = islands_[navmesh.polygons[start_polygon_].island].possible;
  for (Open& open : open_) open.rank = rank_of(open);
  std::ranges::make_heap(open_, later);

  while (best_.route.length > cap_ && !open_.empty() && open_.front().rank < infinity && possible_goals > 0) {
    std::ranges::pop_heap(open_, later);
    const Open open = open_.back();
    open_.pop_back();
    if (open.target != 0) {
      try_goal(open);
    } else if (const Way way = portals_[open.index]; open.length <= way.route.length) {
      // The other portals of the polygon that the way crosses have already been reached by a shorter line.
      const Portal& portal = navmesh.portals[open.index];
      spread(portal.at, {way.route, portal.sides[portal.sides[0] == way.polygon ? 1 : 0], open.index});
    }
  }
}

/// Takes the start, and the best route from it that is already known.
void RouteSearch::set_start(const NavPoint& start) {
  const Navmesh& navmesh = navigator_->navmesh();
  start_ = start.at;
  start_polygon_ = navmesh.index(start.ref);
  best_ = {};
  start_landmarks_.fill(infinity);
  for (const std::size_t index : navmesh.polygons[start_polygon_].portals) {
    const Portal& portal = navmesh.portals[index];
    offer(portal.at, {portals_[index].route, start_polygon_, index});
    const float gap = distance(portal.at, start_);
    for (std::size_t i = 0; i < start_landmarks_.size(); ++i)
      start_landmarks_[i] = std::min(start_landmarks_[i], portal.landmarks[i] + gap);
  }
  for (const auto& [polygon, goal] : goals_) {
    if (polygon == start_polygon_) offer(goal, {{goal, 0}, polygon});
  }
}

std::optional<Route> RouteSearch::find(const NavPoint& start, float cap) {
  cap_ = cap;
  set_start(start);
  run();
  if (const std::size_t island = navigator_->navmesh().island_of(start.ref);
      best_.route.length > cap && !islands_[island].listed) {
    list_goals(island);
    run();
  }
  if (best_.route.length > cap && !far_goals_.empty()) {
    open_.insert(open_.end(), far_goals_.begin(), far_goals_.end());
    far_goals_.clear();
    run();
  }
  if (best_.route.length > cap) return std::nullopt;
  return best_.route;
}

float RouteSearch::tight_length() const {
  const std::vector<Polygon>& polygons = navigator_->navmesh().polygons;
  std::vector<dtPolyRef> refs{polygons[start_polygon_].ref};
  const Way* way = &best_;
  while (way->next != no_portal) {
    way = &portals_[way->next];
    if (polygons[way->polygon].ref != refs.back()) refs.push_back(polygons[way->polygon].ref);
  }
  // The search may have led a later part of the way to another goal. The route is then not the one that was found.
  const bool same_goal = distance(way->route.goal, best_.route.goal) == 0;
  const std::vector<Vec> points = navigator_->path_through(refs, start_, best_.route.goal);
  return same_goal && !points.empty() ? length_along(points) : best_.route.length;
}

} // namespace muster::stage
