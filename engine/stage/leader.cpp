#include "detail/leader.hpp"

#include "detail/flight.hpp"

namespace muster::stage {
namespace {

/// A short route is at most this many footprints. At an anchor, members may be further apart than a footprint, and
/// then it is this many times their straight distance.
constexpr float most_detour = 2;

} // namespace

Leader::Leader(Workspace& work, const PlacementRequest& request, Usable usable)
    : work_(work), request_(request), usable_(std::move(usable)), follower_(work.geometry.body(request.body)),
      leader_(work.geometry.body(request.leader)), at_(vec(request.near.value_or(Position{}))) {}

bool Leader::is_close(const NavPoint& floor, Vec at) {
  const bool flying = follower_.type.flying;
  // The search for routes to the players may since have found that the meeting point's island has none.
  if (!searched_ || (meeting_ && !flying && !usable_(meeting_->point))) {
    searched_ = true;
    meeting_ = meet_at_leader();
    if (!meeting_) meeting_ = meet_nearby();
  }
  if (!meeting_) return false;

  const float limit = most_detour * std::max(metres(request_.footprint), distance(at, at_)) - meeting_->way;
  if (flying) return way_between(follower_, at, meeting_->point.at, limit) <= limit;
  const std::vector<Vec> points = work_.navigator(follower_).path(floor, meeting_->point, limit);
  return !points.empty() && length_along(points) <= limit;
}

std::optional<Leader::Meeting> Leader::meet_at_leader() {
  const Geometry& geometry = work_.geometry;
  if (follower_.type.flying) {
    const float lift = leader_.type.flying ? 0 : skim_height;
    return geometry.fits(follower_, at_ + up(lift)) ? std::optional(Meeting{{0, at_ + up(lift)}, lift}) : std::nullopt;
  }
  const Vec feet = leader_.type.flying ? geometry.collision.hit(at_, at_ - up(hover_height + 0.1F)).value_or(at_) : at_;
  for (const NavPoint& floor : work_.navigator(follower_).column(feet, 1.2F)) {
    // A navmesh that is well above or below the leader's feet may be that of another floor, such as a table's top.
    const bool same_floor = std::abs(floor.at.y - feet.y) <= navmesh_slack ||
                            distance(geometry.ground(follower_, floor.at).value_or(floor.at), feet) < 0.05F;
    if (same_floor && usable_(floor)) return Meeting{floor, at_.y - feet.y};
  }
  return std::nullopt;
}

std::optional<Leader::Meeting> Leader::meet_nearby() {
  const float spread = std::max(metres(request_.footprint), request_.anchor ? metres(request_.anchor->radius) : 0);
  std::vector<NavPoint> floors = work_.navigator(follower_).floors_round(at_, spread + hover_height);
  std::erase_if(floors, [&](const NavPoint& floor) { return !follower_.type.flying && !usable_(floor); });
  std::ranges::sort(floors, {}, [&](const NavPoint& floor) { return std::pair(distance(floor.at, at_), floor.ref); });

  const auto over = [](const Body& body, Vec floor) { return floor + up(body.type.flying ? skim_height : 0); };
  std::optional<Meeting> best;
  for (const NavPoint& floor : floors) {
    const float limit = best ? best->way : most_detour * spread;
    if (distance(floor.at, at_) >= limit) break;
    const float way = way_between(leader_, at_, over(leader_, floor.at), limit);
    if (way < limit) best = Meeting{{floor.ref, over(follower_, floor.at)}, way};
  }
  return best;
}

/// Infinite if there is no way, and perhaps if it is longer than `limit`.
float Leader::way_between(const Body& body, Vec from, Vec to, float limit) {
  const std::vector<Vec> points = work_.full_path(body, from, to, limit);
  // A path query snaps its end to the navmesh, and so could end behind a wall or on another floor.
  const bool arrives = !points.empty() && level_distance(points.back(), to) <= navmesh_slack &&
                       std::abs(points.back().y - to.y) <= 2 * navmesh_slack;
  return arrives ? length_along(points) + distance(points.back(), to) : infinity;
}

} // namespace muster::stage
