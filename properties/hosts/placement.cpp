// Commands that answer requests: well, on the very edge, wrongly or not at all.
#include "commands.hpp"
#include "properties/monitors/terms.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_served = 12;   ///< members that one `serve` brings in
constexpr Int most_crowding = 16; ///< purchases that one `crowd` waits for

const std::optional<Position>& centre_of_request(const World& world) {
  return find_unborn(world, world.request->member)->squad->centre;
}

const Anchor* anchor_of_request(const World& world) {
  const std::optional<AnchorId> site = find_unborn(world, world.request->member)->squad->site;
  return site ? &world.pack->anchors[*site] : nullptr;
}

/// Players stand along x, so a step along z from one of them is no nearer to another.
Position good_position(const World& world, Dice& dice) {
  const Arrival& arrival = world.pack->arrival;
  if (const Anchor* disc = anchor_of_request(world)) {
    return moved(disc->pos, &Position::z, dice.between(-disc->radius.value, disc->radius.value));
  }
  if (const std::optional<Position>& centre = centre_of_request(world)) {
    return moved(*centre, &Position::z, dice.between(0, arrival.footprint.value));
  }
  Position anchor;
  for (const Connected& one : world.party) {
    if (one.player.alive && one.player.area == world.request->area) anchor = one.player.pos;
  }
  return moved(anchor, &Position::z, dice.between(arrival.ring.min.value, arrival.ring.max.value));
}

/// Within a millimetre of a radius, around any player, living or not, the footprint's centre or the anchor.
Position edge_position(const World& world, Dice& dice) {
  const Arrival& arrival = world.pack->arrival;
  Position from = world.party.empty() ? Position{} : dice.among(world.party).player.pos;
  Length radius = dice.either({arrival.ring.min, arrival.ring.max});
  if (const std::optional<Position>& centre = centre_of_request(world); centre && !dice.one_in(3)) {
    from = *centre;
    radius = arrival.footprint;
  }
  if (const Anchor* disc = anchor_of_request(world)) {
    from = disc->pos;
    radius = disc->radius;
  }
  const Int distance = radius.value + dice.between(-1, 1);
  const auto axis = dice.either({&Position::x, &Position::y, &Position::z});
  return moved(from, axis, dice.either({distance, -distance}));
}

bool await_request(Session& session, Dice& dice) {
  const World& world = session.world();
  if (!world.request && !world.queue.empty()) {
    advance_to(session, world.last_birth ? *world.last_birth + session.pack().arrival.stagger : world.now, dice);
  }
  return world.request.has_value();
}

} // namespace

Position moved(Position pos, Int Position::*axis, Int by) {
  pos.*axis = std::clamp(pos.*axis + by, -limits::coordinate.value, limits::coordinate.value);
  return pos;
}

void place(Session& session, Dice& dice) {
  if (!await_request(session, dice)) return;
  session.play(input::Placed{session.world().request->id, good_position(session.world(), dice)});
}

void misplace(Session& session, Dice& dice) {
  if (!await_request(session, dice)) return;
  const RequestId request = session.world().request->id;
  if (dice.one_in(3)) {
    session.play(input::PlacementFailed{request});
  } else {
    session.play(input::Placed{request, edge_position(session.world(), dice)});
  }
}

void play_favourites(Session& session, Dice& dice) {
  const World& world = session.world();
  if (!world.profile || world.party.empty()) return;
  const Rolls favour{.area = dice.among(world.party).player.area};
  // Nothing is placed, so refunds and room never run out.
  const Millis wait = active_profile(world).cadence.max + session.pack().arrival.expiry + Millis{1};
  for (Int round = 0; round < most_crowding; ++round) {
    if (find_event<event::Ignored>(session.play(input::Advance{wait}, favour)) != nullptr) return;
  }
}

void serve(Session& session, Dice& dice) {
  const World& world = session.world();
  if (world.queue.empty() && dice.one_in(2)) advance_to(session, world.interval.due.min, dice);
  if (world.queue.empty()) advance_to(session, world.interval.due.max, dice);
  for (Int served = 0; served < most_served && !world.queue.empty(); ++served) place(session, dice);
}

void crowd(Session& session, Dice& dice) {
  const World& world = session.world();
  for (Int round = 0; round < most_crowding && world.profile && !world.interval.after_no_room; ++round) {
    if (world.saving) hitch(session, dice);
    serve(session, dice);
  }
}

} // namespace muster::properties
