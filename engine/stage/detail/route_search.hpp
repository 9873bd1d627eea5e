// Finds a route from any point to a place where the enemy can attack, without a Detour path query.
#pragma once

#include "geometry.hpp"

namespace muster::stage {

/// Where a route may end: anywhere within `reach` of a target, with a clear shot.
struct Destination {
  const Geometry* geometry = nullptr;
  const Body* body = nullptr;
  std::vector<Vec> targets;
  float reach = 0;

  [[nodiscard]] bool can_attack(Vec at, Vec target) const {
    return distance(at, target) <= reach && geometry->clear_shot(*body, at, geometry->bodies[0], target);
  }
  [[nodiscard]] bool can_attack_any(Vec at) const {
    return std::ranges::any_of(targets, [&](Vec target) { return can_attack(at, target); });
  }

  /// The position of the body over a point of its navmesh, in whole millimetres as the caller will see it.
  [[nodiscard]] Vec over(Vec floor) const;
};

struct Route {
  Vec goal;
  float length = 0;
};

/// A* over the portals, backwards from every goal at once. Each call of `find` resumes the same search, so all the
/// attempts of one request together visit each polygon about once.
class RouteSearch {
public:
  /// `player_islands` are the islands that the targets are on. Both references must outlive the search.
  void begin(const Navigator& navigator, const Destination& destination, std::span<const std::size_t> player_islands);

  /// False if the polygon's island surely has no goal.
  [[nodiscard]] bool may_reach(dtPolyRef ref) const;

  /// A way through the middles of portals, no longer than `cap`.
  std::optional<Route> find(const NavPoint& start, float cap);

private:
  struct Open {
    float bound = 0;  ///< a lower bound on the length of any route through this node
    float length = 0; ///< the route's length when this node was queued
    std::size_t index = 0;
    std::size_t target = 0; ///< 0 if `index` is a portal; otherwise a target, from 1, and `index` is a polygon near it
  };

  [[nodiscard]] float bound_of(const Open& open) const;
  void run(float cap);
  void spread(std::size_t polygon, Vec from, Route route);
  void try_goal(const Open& open);
  void offer(Route route, Vec from);

  const Navigator* navigator_ = nullptr;
  const Destination* destination_ = nullptr;
  std::vector<Route> portals_;
  std::vector<Open> open_;
  std::vector<Open> far_goals_; ///< tried last: most lack a clear shot, and a route to the target itself usually exists
  std::vector<std::pair<std::size_t, Vec>> goals_; ///< with their polygons
  std::vector<int> possible_goals_;                ///< for each island, how many possible goals are not yet ruled out
  Vec start_;
  std::size_t start_polygon_ = 0;
  Route best_;
};

} // namespace muster::stage
