// Draws points for a birth, and puts each through the checks, the cheapest first.
#include "detail/flight.hpp"
#include "detail/leader.hpp"
#include "rules/geometry.hpp"

namespace muster::stage {
namespace {

using Failure = PlacementFailure;

/// Detour's path, which a crowd follows, can be 1.5 times as long as the shortest route. So when a route is longer than
/// this share of `max_route`, Detour's path is measured too.
constexpr float safe_share = 0.6F;

/// A route through the middles of portals is often a third longer than it need be, so it may be pulled tight to come
/// within `safe_share`. Detour chooses its path by those middles too, so the loose route must be within this share.
constexpr float safe_loose_share = 0.9F;

/// All points of one footprint have similar routes, so give up after this many routes that are too long.
constexpr int long_routes_in_footprint = 12;

/// In whole millimetres, exactly as the rules judge a birth.
bool in_region(const PlacementRequest& request, Position pos) {
  const auto too_near = [&](Position player) { return distance_squared(player, pos) < squared(request.ring.min); };
  const auto is_clear = [&] {
    return std::ranges::none_of(request.players, too_near) && std::ranges::none_of(request.targets, too_near);
  };
  if (const std::optional<Disc>& disc = request.anchor)
    return within({pos.x, disc->centre.y, pos.z}, disc->centre, disc->radius) &&
           (!request.keep_inner_radius || is_clear());
  if (!is_clear()) return false;
  if (request.near) return within(pos, *request.near, request.footprint);
  return std::ranges::any_of(request.targets, [&](Position centre) { return within(pos, centre, request.ring.max); });
}

Destination destination_of(const Geometry& geometry, const PlacementRequest& request) {
  const Body& body = geometry.body(request.body);
  Destination destination{&geometry, &body, {}, metres(request.range) + body.radius};
  for (const Position target : request.targets) destination.targets.push_back(vec(target));
  return destination;
}

/// Answers one placement request.
class Placer {
public:
  Placer(Workspace& work, const PlacementRequest& request, bool by_path_queries)
      : work_(work), request_(request), by_path_queries_(by_path_queries),
        destination_(destination_of(work.geometry, request)), body_(*destination_.body),
        navigator_(work.navigator(body_)) {
    if (request.near && !by_path_queries)
      leader_.emplace(work, request, [this](const NavPoint& floor) { return may_reach(floor); });
  }

  Placement place() {
    if (request_.targets.empty() && !request_.anchor) return {.failure = Failure::no_target};
    if (!by_path_queries_) work_.search.begin(work_, destination_);
    Placement placement;
    while (!placement.spot && placement.attempts < request_.attempts && !is_hopeless()) {
      ++placement.attempts;
      floors_ = draw_column();
      if (floors_.size() > 1) std::swap(floors_[0], floors_[work_.draw_below(floors_.size())]);
      for (std::size_t i = 0; i < floors_.size() && !placement.spot; ++i) placement.spot = try_floor(floors_[i]);
    }
    placement.failure = furthest_;
    return placement;
  }

private:
  [[nodiscard]] bool is_hopeless() const {
    return long_routes_ >= long_routes_in_footprint || (leader_ && leader_->is_cut_off());
  }

  const std::vector<NavPoint>& draw_column() {
    const Box& box = work_.geometry.box;
    // A radius may be far wider than the stage, and then nearly every point would miss it.
    const auto draw = [&](Vec centre, float inner, Length radius) {
      return work_.draw_round(centre, inner,
                              std::min(metres(radius), distance(centre, box.centre()) + norm(box.size()) / 2));
    };
    if (request_.anchor) {
      const Vec centre{vec(request_.anchor->centre).x, box.centre().y, vec(request_.anchor->centre).z};
      return navigator_.column(draw(centre, 0, request_.anchor->radius), box.size().y + 1);
    }
    if (request_.near) {
      return navigator_.column(draw(vec(*request_.near), 0, request_.footprint),
                               metres(request_.footprint) + hover_height);
    }
    const Vec centre = destination_.targets[work_.draw_below(destination_.targets.size())];
    // The ring is measured in three dimensions, so a floor straight above the player may be inside it.
    const float rise = std::max(box.max.y - centre.y, centre.y - box.min.y) + hover_height;
    const float inner = std::sqrt(std::max(0.0F, metres(request_.ring.min) * metres(request_.ring.min) - rise * rise));
    return navigator_.column(draw(centre, inner, request_.ring.max), metres(request_.ring.max));
  }

  std::nullopt_t refuse(Failure failure) {
    if (failure == Failure::route_too_long && request_.near && !request_.anchor && !by_path_queries_) ++long_routes_;
    furthest_ = std::max(furthest_, failure);
    return std::nullopt;
  }

  [[nodiscard]] bool may_reach(const NavPoint& floor) const {
    const Navmesh& navmesh = navigator_.navmesh();
    if (request_.targets.empty()) return navmesh.islands[navmesh.island_of(floor.ref)].overlaps(0);
    return by_path_queries_ || work_.search.may_reach(floor.ref);
  }

  [[nodiscard]] bool occupied(Vec at) const {
    const auto overlaps = [&](Position pos, const Body& other) {
      const Vec there = vec(pos);
      return level_distance(at, there) < body_.radius + other.radius && at.y < there.y + other.height &&
             there.y < at.y + body_.height;
    };
    const Geometry& geometry = work_.geometry;
    return std::ranges::any_of(request_.occupied, [&](Occupant o) { return overlaps(o.pos, geometry.body(o.body)); }) ||
           std::ranges::any_of(request_.players, [&](Position pos) { return overlaps(pos, geometry.bodies[0]); });
  }

  std::optional<Spot> try_floor(const NavPoint& floor) {
    const Geometry& geometry = work_.geometry;
    const bool flying = body_.type.flying;
    // A flyer skips these two checks: its height is not known yet, and it needs no island.
    if (!flying && !in_region(request_, position_of(floor.at)) &&
        !in_region(request_, position_of(floor.at - up(0.1F)))) {
      return refuse(Failure::outside_ring);
    }
    if (!flying && !may_reach(floor)) return refuse(Failure::no_route);
    const std::optional<Vec> ground = geometry.ground(body_, floor.at);
    if (!ground) return refuse(Failure::no_support);

    const Position pos = position_of(*ground + up(flying ? lift_over(*ground) : 0));
    if (!in_region(request_, pos)) return refuse(Failure::outside_ring);
    if (occupied(vec(pos))) return refuse(Failure::occupied);
    if (!geometry.fits(body_, vec(pos))) return refuse(Failure::no_clearance);
    // Where the navmesh is far from the ground, the position could later be matched to another floor. Refuse it if so.
    if (std::abs(ground->y - floor.at.y) > navmesh_slack) {
      const std::optional<NavPoint> again = navigator_.locate(*ground, 1);
      if (!again || again->ref != floor.ref) return refuse(Failure::no_support);
    }
    if (leader_ && !leader_->is_close(floor, vec(pos))) return refuse(Failure::far_from_leader);

    const std::optional<Route> route = find_route(floor, vec(pos));
    if (!route) return refuse(may_reach(floor) ? Failure::route_too_long : Failure::no_route);
    return Spot{pos, position_of(route->goal), length_of(route->length)};
  }

  /// A flyer's height above the ground: it hovers, or skims if there is a low roof.
  [[nodiscard]] float lift_over(Vec ground) const {
    const Vec low = ground + up(skim_height);
    const bool roofed =
        work_.geometry.collision.hit(low, ground + up(hover_height + body_.capsule.top + 0.1F)).has_value();
    return roofed ? skim_height : hover_height;
  }

  std::optional<Route> find_route(const NavPoint& floor, Vec at) {
    if (request_.targets.empty()) return may_reach(floor) ? std::optional(Route{at, 0}) : std::nullopt;
    const float cap = metres(request_.max_route);
    if (by_path_queries_) return route_by_path_query(at, cap);
    if (may_reach(floor)) {
      if (destination_.can_attack_any(at)) return Route{at, 0};
      if (std::optional<Route> route = work_.search.find(floor, cap)) {
        if (route->length > safe_share * cap && route->length <= safe_loose_share * cap)
          route->length = work_.search.tight_length();
        route->length += std::abs(at.y - floor.at.y);
        if (route->length <= safe_share * cap) return route;
        const std::vector<Vec> points = work_.full_path(body_, at, route->goal);
        if (!points.empty() && length_along(points) <= cap) return Route{route->goal, length_along(points)};
      }
    }
    return body_.type.flying ? route_by_air(at, cap) : std::nullopt;
  }

  [[nodiscard]] std::optional<Route> route_by_air(Vec at, float cap) const {
    for (const Vec target : destination_.targets) {
      for (const Vec wanted : air_goals(at, target, destination_.reach)) {
        const Vec goal = vec(position_of(wanted));
        if (distance(at, goal) > cap || !destination_.can_attack(goal, target)) continue;
        const std::vector<Vec> points = air_path(work_.geometry, body_, at, goal);
        if (!points.empty() && length_along(points) <= cap) return Route{goal, length_along(points)};
      }
    }
    return std::nullopt;
  }

  std::optional<Route> route_by_path_query(Vec at, float cap) {
    for (const Vec target : destination_.targets) {
      const std::optional<NavPoint> end = navigator_.locate(target, destination_.reach);
      if (!end) continue;
      const Vec goal = destination_.over(end->at);
      const std::vector<Vec> points = work_.full_path(body_, at, goal);
      if (points.empty() || length_along(points) > cap || !destination_.can_attack(goal, target)) continue;
      return Route{goal, length_along(points)};
    }
    return std::nullopt;
  }

  Workspace& work_;
  const PlacementRequest& request_;
  bool by_path_queries_;
  Destination destination_;
  const Body& body_;
  Navigator& navigator_;
  std::optional<Leader> leader_;
  std::vector<NavPoint> floors_;
  int long_routes_ = 0;
  Failure furthest_ = Failure::no_floor;
};

Placement with_sight(const StageQuery& query, const PlacementRequest& request, Placement placement) {
  if (std::optional<Spot>& spot = placement.spot) {
    spot->visible = std::ranges::any_of(
        request.players, [&](Position player) { return query.sees(player_body, player, request.body, spot->pos); });
  }
  return placement;
}

} // namespace

Placement StageQuery::place(const PlacementRequest& request) {
  return with_sight(*this, request, Placer(*work_, request, false).place());
}

Placement StageQuery::place_by_path_queries(const PlacementRequest& request) {
  return with_sight(*this, request, Placer(*work_, request, true).place());
}

bool StageQuery::confirm_route(const PlacementRequest& request, const Spot& spot) {
  const Destination destination = destination_of(work_->geometry, request);
  if (!request.targets.empty() && !destination.can_attack_any(vec(spot.goal))) return false;
  if (destination.body->type.flying && spot.pos == spot.goal) return fits(request.body, spot.pos);
  const std::vector<Vec> points = work_->full_path(*destination.body, vec(spot.pos), vec(spot.goal));
  if (points.empty() || length_along(points) > metres(request.max_route)) return false;
  // A path query snaps both ends to the navmesh, and so could start or end on the other side of a wall.
  constexpr float snap = 0.05F;
  return level_distance(points.front(), vec(spot.pos)) < snap && level_distance(points.back(), vec(spot.goal)) < snap;
}

} // namespace muster::stage
