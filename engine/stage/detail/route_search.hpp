// Finds a route from any point to a place where the enemy can attack, without a Detour path query.
#pragma once

#include "geometry.hpp"

namespace muster::stage {

struct Workspace;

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
/// attempts of one request together visit each polygon about once. Nearly every route can end on the floor nearest
/// to a target, so an island's other goals are listed only when that floor will not do.
class RouteSearch {
public:
  /// Both references must outlive the search.
  void begin(const Workspace& work, const Destination& destination);

  /// False if the polygon's island surely has no goal.
  bool may_reach(dtPolyRef ref);

  /// A way through the middles of portals, no longer than `cap`.
  std::optional<Route> find(const NavPoint& start, float cap);

  /// The length of the route last found when it is pulled tight, so that it need not touch the middles of portals.
  [[nodiscard]] float tight_length() const;

private:
  static constexpr std::size_t no_portal = ~std::size_t{0};

  /// The best known route from a point. It crosses `polygon` to the portal `next`, or with none to the goal.
  struct Way {
    Route route{{}, infinity};
    std::size_t polygon = 0;
    std::size_t next = no_portal;
  };

  struct Open {
    float rank = 0;   ///< the lowest is tried first; infinite if no route through this node is within the cap
    float length = 0; ///< the route's length when this node was queued
    std::size_t index = 0;
    std::size_t target = 0; ///< 0 if `index` is a portal; otherwise a target, from 1, and `index` is a polygon near it
  };

  struct IslandGoals {
    int possible = 0; ///< how many goals are known, or listed and not yet ruled out
    bool listed = false;
  };

  bool shares_ground(const Island& island);
  void list_goals(std::size_t island);
  bool add_goal(const NavPoint& floor, Vec target);
  [[nodiscard]] float rank_of(const Open& open) const;
  void set_start(const NavPoint& start);
  void run();
  void spread(Vec from, const Way& way);
  void try_goal(const Open& open);
  void offer(Vec from, Way way);

  const Workspace* work_ = nullptr;
  const Navigator* navigator_ = nullptr;
  const Destination* destination_ = nullptr;
  std::vector<std::size_t> player_islands_; ///< those of the targets; empty until they are needed
  std::vector<Way> portals_;
  std::vector<std::size_t> reached_; ///< the portals that have a route, so that the next search clears only those
  std::vector<Open> open_;
  std::vector<Open> far_goals_; ///< tried last: most lack a clear shot, and a route to the target itself usually exists
  std::vector<std::pair<std::size_t, Vec>> goals_; ///< with their polygons
  std::vector<IslandGoals> islands_;
  Vec start_;
  Landmarks start_landmarks_{};
  float cap_ = 0;
  std::size_t start_polygon_ = 0;
  Way best_;
};

} // namespace muster::stage
