// Finds a way from any point to where a role is useful, without a path query.
#pragma once

#include "built.hpp"

namespace muster::stage {

/// A body is useful within `reach` of a target, with a clear shot.
struct Purpose {
  const Built* built = nullptr;
  const Body* body = nullptr;
  std::vector<Vec> targets;
  float reach = 0;

  [[nodiscard]] bool serves(Vec at, Vec target) const {
    return distance(at, target) <= reach && built->clear_shot(*body, at, built->bodies[0], target);
  }
  [[nodiscard]] bool served_at(Vec at) const {
    return std::ranges::any_of(targets, [&](Vec target) { return serves(at, target); });
  }

  /// The position of the body over a point of its navmesh, in whole millimetres as the caller will see it.
  [[nodiscard]] Vec over(Vec floor) const;
};

struct Route {
  Vec goal;
  float length = 0;
};

/// A* over the portals, backwards from every goal at once. Each new start resumes it, so that all the attempts of a
/// request together cost no more than one flood of the navmesh.
class RouteSearch {
public:
  /// `homes` are the players' islands that the targets are on. Both references must outlive the search.
  void begin(const Navigator& navigator, const Purpose& purpose, std::span<const std::size_t> homes);

  /// False if the polygon's island surely has no goal.
  [[nodiscard]] bool may_reach(dtPolyRef ref) const;

  /// A way through the middles of portals, no longer than `cap`.
  std::optional<Route> find(const Footing& start, float cap);

private:
  struct Open {
    float bound = 0;  ///< no route through it is shorter
    float length = 0; ///< when it was queued
    std::size_t index = 0;
    std::size_t target = 0; ///< from 1: then `index` is a polygon that may hold a goal, and otherwise a portal
  };

  [[nodiscard]] float bound_of(const Open& open) const;
  void run(float cap);
  void spread(std::size_t polygon, Vec from, Route route);
  void try_goal(const Open& open);
  void offer(Route route, Vec from);

  const Navigator* navigator_ = nullptr;
  const Purpose* purpose_ = nullptr;
  std::vector<Route> portals_;
  std::vector<Open> open_;
  std::vector<Open> far_goals_; ///< held back: most are out of sight, and a route to the target itself will usually do
  std::vector<std::pair<std::size_t, Vec>> goals_; ///< with their polygons
  std::vector<int> hopes_;                         ///< for each island, its goals, tried or not
  Vec start_;
  std::size_t start_polygon_ = 0;
  Route best_;
};

} // namespace muster::stage
