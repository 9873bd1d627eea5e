// Places a boss, which enters whether or not the ring has room for it.
#include "detail/workspace.hpp"

namespace muster::stage {
namespace {

/// The fallback: tries a few points of the main island, ignoring routes, and takes the point closest to the ring.
Placement place_anywhere(StageQuery& query, PlacementRequest request) {
  const Workspace& work = query.workspace();
  request.anchor = Disc{position_of(work.geometry.box.centre()), length_of(norm(work.geometry.box.size()) / 2)};
  request.targets.clear();
  const auto fault = [&](const Placement& placement) {
    if (!placement.spot) return infinity;
    float nearest = metres(request.anchor->radius) * 2;
    for (const Position player : request.players)
      nearest = std::min(nearest, distance(vec(player), vec(placement.spot->pos)));
    constexpr float worse_than_far = 1000;
    return std::max({0.0F, nearest - metres(request.ring.max), worse_than_far * (metres(request.ring.min) - nearest)});
  };
  std::array<Placement, 16> tries;
  for (Placement& placement : tries) placement = query.place(request);
  return std::ranges::min(tries, {}, fault);
}

} // namespace

std::vector<Placement> StageQuery::place_boss(PlacementRequest request, Int count) {
  request.near.reset();
  std::vector<Placement> placements;
  for (Int i = 0; i < count; ++i) {
    Placement placement = place(request);
    if (!placement.spot) placement = place_anywhere(*this, request);
    if (placement.spot) request.occupied.push_back({placement.spot->pos, request.body});
    placements.push_back(placement);
  }
  return placements;
}

} // namespace muster::stage
