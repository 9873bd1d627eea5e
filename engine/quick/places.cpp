#include "places.hpp"

#include "rules/geometry.hpp"

namespace muster::quick {
namespace {

Position east_of(Position pos, Length distance) { return clamped({pos.x + distance.value, pos.y, pos.z}); }

/// Calls `visit` with the anchor and the distance of each cue and encounter that waits for a player to come near.
void for_each_trigger(const Pack& pack, auto visit) {
  const auto visit_all = [&](const auto& rows) {
    for (const auto& row : rows) {
      if (row.anchor && row.near) visit(*row.anchor, *row.near);
    }
  };
  visit_all(pack.cues);
  for (const Stage& stage : pack.stages) visit_all(stage.encounters);
}

} // namespace

Position home_of(const Pack& pack) {
  Int x = 0;
  const auto keep_from = [&](const Anchor& anchor, Length distance) {
    x = std::max(x, anchor.pos.x + distance.value + 1);
  };
  for (const Anchor& anchor : pack.anchors) keep_from(anchor, pack.arrival.ring.min);
  for_each_trigger(pack, [&](AnchorId anchor, Length near) { keep_from(pack.anchors[anchor], near); });
  return clamped({x, 0, 0});
}

Position approach_to(const Pack& pack, AnchorId anchor) {
  std::optional<Length> nearest;
  for_each_trigger(pack, [&](AnchorId id, Length near) {
    if (id == anchor) nearest = least(nearest.value_or(near), near);
  });
  return nearest ? east_of(pack.anchors[anchor].pos, *nearest) : home_of(pack);
}

// Along an axis, so that the distance is exact.
Position on_the_ring(const Pack& pack, Position party, Int turn) {
  const Length distance{(pack.arrival.ring.min + pack.arrival.ring.max).value / 2};
  return clamped(on_bearing(party, turn % 4 * (bearings / 4), distance));
}

Position place_for(const Pack& pack, Position party, const event::PlacementRequested& request) {
  if (!request.anchor) return request.near ? *request.near : on_the_ring(pack, party, number_of(request.request));
  const Anchor& anchor = pack.anchors[*request.anchor];
  return east_of(anchor.pos, anchor.radius * (party.x < anchor.pos.x ? 1 : -1));
}

} // namespace muster::quick
