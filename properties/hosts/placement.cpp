// Commands that answer placement requests: correctly, at the edge of what is allowed, wrongly or not at all.
#include "commands.hpp"
#include "properties/monitors/restated_rules.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_placed = 12;         ///< the most members that `place_next_group` places
constexpr Int most_filling_rounds = 16; ///< the most purchases that `fill_the_cap` waits for

/// A position that the rules should accept. Players stand along x, so a step along z brings it no nearer to another.
Position good_position(const World& world, Random& random) {
  const Arrival& arrival = world.pack->arrival;
  const Squad& squad = squad_to_place(world);
  if (squad.anchor) {
    const Anchor& disc = world.pack->anchors[*squad.anchor];
    return moved(disc.pos, &Position::z, random.between(-disc.radius.value, disc.radius.value));
  }
  if (squad.centre) return moved(*squad.centre, &Position::z, random.between(0, arrival.footprint.value));
  Position recipient;
  for (const Player& player : world.party) {
    if (player.alive && player.area == world.request->area) recipient = player.pos;
  }
  return moved(recipient, &Position::z, random.between(arrival.ring.min.value, arrival.ring.max.value));
}

/// A position within a millimetre of the edge of the ring around any player, of the footprint, or of the anchor.
Position edge_position(const World& world, Random& random) {
  const Arrival& arrival = world.pack->arrival;
  Position from = world.party.empty() ? Position{} : random.among(world.party).pos;
  Length radius = random.either({arrival.ring.min, arrival.ring.max});
  const Squad& squad = squad_to_place(world);
  if (squad.centre && !random.one_in(3)) {
    from = *squad.centre;
    radius = arrival.footprint;
  }
  if (squad.anchor) {
    from = world.pack->anchors[*squad.anchor].pos;
    radius = world.pack->anchors[*squad.anchor].radius;
  }
  const Int distance = radius.value + random.between(-1, 1);
  const auto axis = random.either({&Position::x, &Position::y, &Position::z});
  return moved(from, axis, random.either({distance, -distance}));
}

bool await_request(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (!world.request && !world.queue.empty()) {
    advance_to(run, world.last_birth ? *world.last_birth + run.pack().arrival.stagger : world.now, random);
  }
  return world.request.has_value();
}

} // namespace

Position moved(Position pos, Int Position::*axis, Int by) {
  pos.*axis = std::clamp(pos.*axis + by, -limits::coordinate.value, limits::coordinate.value);
  return pos;
}

void place(MonitoredRun& run, Random& random) {
  if (!await_request(run, random)) return;
  run.play(input::Placed{run.world().request->id, good_position(run.world(), random)});
}

void misplace(MonitoredRun& run, Random& random) {
  if (!await_request(run, random)) return;
  const RequestId request = run.world().request->id;
  if (random.one_in(3)) {
    run.play(input::PlacementFailed{request});
  } else {
    run.play(input::Placed{request, edge_position(run.world(), random)});
  }
}

void neglect_other_areas(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (!world.lead().profile || world.party.empty()) return;
  const Rolls same_area{.area = random.among(world.party).area};
  // Nothing is placed, so each purchase expires and gives back its credits and its slots.
  const Millis wait = terms_of(world, world.lead()).cadence.max + run.pack().arrival.expiry + Millis{1};
  for (Int round = 0; round < most_filling_rounds; ++round) {
    if (was_ignored(run.play(input::Advance{wait}, same_area))) return;
  }
}

void place_next_group(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (world.queue.empty() && random.one_in(2)) advance_to(run, some_director(world, random).interval.due.min, random);
  if (world.queue.empty()) advance_to(run, some_director(world, random).interval.due.max, random);
  for (Int placed = 0; placed < most_placed && !world.queue.empty(); ++placed) place(run, random);
}

void fill_the_cap(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const auto may_find_room = [](const Director& director) {
    return director.profile && !director.interval.after_no_room;
  };
  const auto saves = [](const Director& director) { return director.saving.has_value(); };
  for (Int round = 0; round < most_filling_rounds && std::ranges::any_of(world.directors, may_find_room); ++round) {
    if (std::ranges::any_of(world.directors, saves)) hitch(run, random);
    place_next_group(run, random);
  }
}

} // namespace muster::properties
