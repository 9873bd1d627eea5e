// A member's way from the queue to its birth: requests, the stagger, the ring and the footprint.
#include "line_check.hpp"
#include "rules/geometry.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool stagger_is_over(const World& world) {
  return !world.last_birth || world.now - *world.last_birth >= world.pack->arrival.stagger;
}

bool stagger_ends_about_now(const World& world) {
  return world.last_birth && at_edge(world, *world.last_birth + world.pack->arrival.stagger);
}

/// Each edge is moved by `slack` in the position's favour.
std::optional<RefusalReason> off_the_ring(const World& world, Position pos, Length slack) {
  const Arrival& arrival = world.pack->arrival;
  bool in_reach = false;
  for (const Player& player : world.party) {
    if (!player.alive) continue;
    const Int distance = distance_squared(pos, player.pos);
    if (distance < moved_squared(arrival.ring.min, slack * -1)) return RefusalReason::too_near;
    const bool is_of_area = player.area == world.request->area || !world.leeway.handshake;
    in_reach = in_reach || (is_of_area && distance <= moved_squared(arrival.ring.max, slack));
  }
  if (const std::optional<Position>& centre = squad_to_place(world).centre) {
    if (distance_squared(pos, *centre) > moved_squared(arrival.footprint, slack))
      return RefusalReason::outside_footprint;
  } else if (!in_reach) {
    return RefusalReason::too_far;
  }
  return std::nullopt;
}

bool inner_radius_binds(const World& world, const Squad& squad) {
  return squad.anchor && squad.cue && world.pack->cues[*squad.cue].keep_inner_radius;
}

std::optional<RefusalReason> cause_to_refuse(const World& world, Position pos, Length slack) {
  const Squad& squad = squad_to_place(world);
  const std::optional<RefusalReason> on_ring = off_the_ring(world, pos, slack);
  if (!squad.anchor) return on_ring;
  const Anchor& disc = world.pack->anchors[*squad.anchor];
  if (distance_squared({pos.x, disc.pos.y, pos.z}, disc.pos) > moved_squared(disc.radius, slack))
    return RefusalReason::outside_anchor;
  return on_ring == RefusalReason::too_near && inner_radius_binds(world, squad) ? on_ring : std::nullopt;
}

/// `safe-placement` is about purchased births, so a cue's anchor does not give it up.
void concede_anchor(LineCheck& check, const event::Born& born) {
  const World& world = check.world;
  const Squad& squad = squad_to_place(world);
  if (!squad.anchor || squad.cue) return;
  if (const std::optional<RefusalReason> reason = off_the_ring(world, clamped(born.pos), world.leeway.distance)) {
    concede(check, Guarantee::safe_placement, "member {} is born at anchor `{}`, where the ring would say `{}`",
            number_of(born.id), check.pack.anchors[*squad.anchor].name, name_of(*reason));
  }
}

void send_to_back(World& world) {
  if (!world.request) return;
  if (std::optional<PendingMember> member = dequeue(world, world.request->member)) enqueue(world, std::move(*member));
}

BirthSource source_of(const Squad& squad) {
  if (squad.summoned) return BirthSource::summon;
  return squad.cue ? BirthSource::cue : BirthSource::purchase;
}

Situation situation_of(BirthSource source) {
  if (source == BirthSource::summon) return Situation::summoned_birth;
  return source == BirthSource::cue ? Situation::cued_birth : Situation::placement;
}

/// The budget is for the births of all the fight's directors together.
void judge_entry_burst(LineCheck& check, const event::Born& born) {
  World& world = check.world;
  if (!entry_window_is_open(world)) return;
  const EntryBurst& burst = boss_of(world)->entry_burst;
  if (at_edge(world, world.boss_entry->at + burst.window)) return;
  const Millis since = world.now - world.boss_entry->at;
  if (born.source == BirthSource::summon || held_until(world)) {
    breach(check, Guarantee::boss_no_burst, "member {} is born {} after boss entry, but must wait out the entry window",
           number_of(born.id), in_seconds(since));
  }
  if (world.family.empty()) return;
  reached(check, Situation::birth_in_entry_window);
  if (++world.boss_entry->births > burst.max_births) {
    breach(check, Guarantee::boss_no_burst,
           "{} purchased births come within {} of boss entry, where `entry_burst` allows {} in {}",
           world.boss_entry->births, in_seconds(since), burst.max_births, in_seconds(burst.window));
  }
}

/// Stands in for the request and the answer that a log without the handshake leaves out.
void suppose_placed(LineCheck& check, const event::Born& born) {
  if (find_pending(check.world, born.id) == nullptr) return;
  check.world.request = OpenRequest{.member = born.id};
  expect(check, input::Placed{.pos = clamped(born.pos)});
}

} // namespace

void expect(LineCheck& check, const input::Placed& placed) {
  check.expected.answer = placed;
  check.expected.refusal = cause_to_refuse(check.world, placed.pos, check.world.leeway.distance);
  reached(check, Situation::too_near, check.expected.refusal == RefusalReason::too_near);
  reached(check, Situation::too_far, check.expected.refusal == RefusalReason::too_far);
  reached(check, Situation::outside_footprint, check.expected.refusal == RefusalReason::outside_footprint);
  reached(check, Situation::outside_anchor, check.expected.refusal == RefusalReason::outside_anchor);
}

void expect(LineCheck& check, const input::PlacementFailed& /*failed*/) { send_to_back(check.world); }

void judge(LineCheck& check, const event::PlacementRequested& requested) {
  World& world = check.world;
  const Int id = number_of(requested.id);
  if (requested.request <= world.last_request) {
    breach(check, Guarantee::stale_inputs, "request {} is issued after request {}, so a late answer could fit it",
           number_of(requested.request), number_of(world.last_request));
  }
  world.last_request = std::max(world.last_request, requested.request);

  const PendingMember* member = find_pending(world, requested.id);
  if (member == nullptr || member->kind != requested.kind) {
    breach(check, world.boss_entry ? Guarantee::boss_no_burst : Guarantee::hard_cap,
           "the host is asked to place enemy {}, which is not pending", id);
    return;
  }
  if (world.request || !check.expected.time_passes || (!stagger_is_over(world) && !stagger_ends_about_now(world))) {
    breach(check, Guarantee::no_catch_up, "the host is asked to place member {} at {}, before its turn in the stagger",
           id, in_seconds(world.now));
  }
  if (const std::optional<Millis> end = held_until(world); end && !at_edge(world, *end)) {
    breach(check, Guarantee::boss_no_burst, "the host is asked to place member {} at {}, inside the entry window", id,
           in_seconds(world.now));
  }
  if (member != &world.queue.front()) {
    breach(check, Guarantee::progress, "member {} jumps the queue ahead of member {}", id,
           number_of(world.queue.front().id));
  }
  const Squad& squad = *member->squad;
  const std::optional<Position> near = squad.anchor ? std::nullopt : squad.centre;
  const bool is_near =
      near && requested.near ? same_place(world.leeway, *near, *requested.near) : near == requested.near;
  if (!anyone_lives_in(world, requested.area) || squad.area.value_or(requested.area) != requested.area || !is_near ||
      requested.anchor != squad.anchor ||
      requested.keep_inner_radius.value_or(false) != inner_radius_binds(world, squad)) {
    breach(check, Guarantee::safe_placement, "the request for member {} names the wrong area, footprint or anchor", id);
  }
  world.request = OpenRequest{requested.request, requested.id, requested.area};
}

void judge(LineCheck& check, const event::PlacementRefused& refused) {
  Expected& expected = check.expected;
  const bool answers = expected.answer && expected.answer->request == refused.request;
  const World& world = check.world;
  const auto is_at_edge = [&] {
    return world.request && cause_to_refuse(world, expected.answer->pos, world.leeway.distance * -1) == refused.reason;
  };
  if (!answers || (expected.refusal != refused.reason && !is_at_edge())) {
    breach(check, Guarantee::safe_placement, "the position for request {} is refused as `{}`, which it is not",
           number_of(refused.request), name_of(refused.reason));
  }
  if (!answers) return;
  expected.answer.reset();
  send_to_back(check.world);
}

std::shared_ptr<Squad> judge_arrival(LineCheck& check, const event::Born& born) {
  World& world = check.world;
  Expected& expected = check.expected;
  const Int id = number_of(born.id);
  if (!world.leeway.handshake) suppose_placed(check, born);
  const bool asked = expected.answer && world.request && world.request->member == born.id &&
                     same_place(world.leeway, expected.answer->pos, born.pos);
  if (asked) concede_anchor(check, born);
  const std::optional<PendingMember> member = dequeue(world, born.id);
  if (!member || member->kind != born.kind || member->squad->id != born.group ||
      source_of(*member->squad) != born.source) {
    breach(check, world.boss_entry ? Guarantee::boss_no_burst : Guarantee::hard_cap,
           "enemy {} is born of a {}, but no such member is pending", id, name_of(born.source));
  } else if (!asked) {
    breach(check, Guarantee::safe_placement, "member {} is born where the host did not place it", id);
  } else if (expected.refusal) {
    breach(check, Guarantee::safe_placement, "member {} is born at [{}, {}, {}], which is `{}`", id, born.pos.x,
           born.pos.y, born.pos.z, name_of(*expected.refusal));
  }
  if (!stagger_is_over(world) && !stagger_ends_about_now(world)) {
    breach(check, Guarantee::no_catch_up, "member {} is born {} after the last, within the stagger of {}", id,
           in_seconds(world.now - *world.last_birth), in_seconds(check.pack.arrival.stagger));
  }
  judge_entry_burst(check, born);
  reached(check, situation_of(born.source));

  expected.answer.reset();
  world.last_birth = world.now;
  if (!member) return std::make_shared<Squad>(Squad{.id = born.group});
  if (asked && !member->squad->centre) member->squad->centre = born.pos;
  return member->squad;
}

void finish_arrival(LineCheck& check) {
  World& world = check.world;
  if (check.expected.answer) {
    breach(check, Guarantee::progress, "the position for request {} brings neither a birth nor a refusal",
           number_of(check.expected.answer->request));
    send_to_back(world);
  }
  if (!check.expected.time_passes || world.queue.empty() || world.request || !anyone_reachable(world)) return;
  if (!world.leeway.handshake || held_until(world)) return;
  if (turns_about_now(world, [&] { return held_until(world); })) return;
  reached(check, Situation::stagger_wait, !stagger_is_over(world));
  if (stagger_is_over(world) && !stagger_ends_about_now(world) &&
      !at_edge(world, world.queue.front().squad->bought_at)) {
    breach(check, Guarantee::progress, "member {} could be placed at {}, but the host is not asked",
           number_of(world.queue.front().id), in_seconds(world.now));
  }
}

} // namespace muster::properties
