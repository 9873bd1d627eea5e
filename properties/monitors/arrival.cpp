// A member's way from the queue to its birth: requests, the stagger, the ring and the footprint.
#include "hearing.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool stagger_is_over(const World& world) {
  return !world.last_birth || world.now - *world.last_birth >= world.pack->arrival.stagger;
}

std::optional<RefusalReason> off_the_ring(const World& world, const OpenRequest& request, Position pos) {
  const Arrival& arrival = world.pack->arrival;
  bool in_reach = false;
  for (const Connected& one : world.party) {
    if (!one.player.alive) continue;
    const Int distance = distance_squared(pos, one.player.pos);
    if (distance < squared(arrival.ring.min)) return RefusalReason::too_near;
    in_reach = in_reach || (one.player.area == request.area && distance <= squared(arrival.ring.max));
  }
  if (const std::optional<Position>& centre = find_unborn(world, request.member)->squad->centre) {
    if (distance_squared(pos, *centre) > squared(arrival.footprint)) return RefusalReason::outside_footprint;
  } else if (!in_reach) {
    return RefusalReason::too_far;
  }
  return std::nullopt;
}

std::optional<RefusalReason> cause_to_refuse(const World& world, const OpenRequest& request, Position pos) {
  const std::optional<AnchorId> site = find_unborn(world, request.member)->squad->site;
  if (!site) return off_the_ring(world, request, pos);
  const Anchor& disc = world.pack->anchors[*site];
  if (distance_squared({pos.x, disc.pos.y, pos.z}, disc.pos) <= squared(disc.radius)) return std::nullopt;
  return RefusalReason::outside_anchor;
}

/// The promise is about purchased births, so a cue's anchor gives up nothing.
void weigh_anchor(Hearing& hearing, const event::Born& born) {
  const World& world = hearing.world;
  const Squad& squad = *find_unborn(world, born.id)->squad;
  if (!squad.site || squad.cue) return;
  if (const std::optional<RefusalReason> reason = off_the_ring(world, world.request.value(), born.pos)) {
    concede(hearing, Guarantee::safe_placement, "member {} is born at anchor `{}`, where the ring would say `{}`",
            number_of(born.id), hearing.pack.anchors[*squad.site].name, name_of(*reason));
  }
}

void send_to_back(World& world) {
  if (!world.request) return;
  if (std::optional<Unborn> member = dequeue(world, world.request->member)) enqueue(world, std::move(*member));
}

void judge_entry_burst(Hearing& hearing) {
  World& world = hearing.world;
  if (!world.boss_entry || world.family.empty()) return;
  const EntryBurst& burst = boss_of(world)->entry_burst;
  const Millis since = world.now - world.boss_entry->at;
  if (since > burst.window) return;
  reached(hearing, Situation::birth_in_entry_window);
  if (++world.boss_entry->births > burst.max_births) {
    breach(hearing, Guarantee::boss_no_burst,
           "{} purchased births come within {} of boss entry, where `entry_burst` allows {} in {}",
           world.boss_entry->births, in_seconds(since), burst.max_births, in_seconds(burst.window));
  }
}

} // namespace

void expect(Hearing& hearing, const input::Placed& placed) {
  hearing.due.answer = placed;
  hearing.due.refusal = cause_to_refuse(hearing.world, hearing.world.request.value(), placed.pos);
  reached(hearing, Situation::too_near, hearing.due.refusal == RefusalReason::too_near);
  reached(hearing, Situation::too_far, hearing.due.refusal == RefusalReason::too_far);
  reached(hearing, Situation::outside_footprint, hearing.due.refusal == RefusalReason::outside_footprint);
  reached(hearing, Situation::outside_anchor, hearing.due.refusal == RefusalReason::outside_anchor);
}

void expect(Hearing& hearing, const input::PlacementFailed& /*failed*/) { send_to_back(hearing.world); }

void judge(Hearing& hearing, const event::PlacementRequested& requested) {
  World& world = hearing.world;
  const Int id = number_of(requested.id);
  if (requested.request <= world.last_request) {
    breach(hearing, Guarantee::stale_inputs, "request {} is issued after request {}, so a late answer could fit it",
           number_of(requested.request), number_of(world.last_request));
  }
  world.last_request = std::max(world.last_request, requested.request);

  const Unborn* member = find_unborn(world, requested.id);
  if (member == nullptr || member->kind != requested.kind) {
    breach(hearing, world.boss_entry ? Guarantee::boss_no_burst : Guarantee::hard_cap,
           "the host is asked to place enemy {}, which is not pending", id);
    return;
  }
  if (world.request || !hearing.due.time_passes || !stagger_is_over(world)) {
    breach(hearing, Guarantee::no_catch_up,
           "the host is asked to place member {} at {}, before its turn in the stagger", id, in_seconds(world.now));
  }
  if (member != &world.queue.front()) {
    breach(hearing, Guarantee::progress, "member {} jumps the queue ahead of member {}", id,
           number_of(world.queue.front().id));
  }
  const Squad& squad = *member->squad;
  if (!anyone_lives_in(world, requested.area) || squad.area.value_or(requested.area) != requested.area ||
      requested.near != (squad.site ? std::nullopt : squad.centre) || requested.anchor != squad.site) {
    breach(hearing, Guarantee::safe_placement, "the request for member {} names the wrong area, footprint or anchor",
           id);
  }
  world.request = OpenRequest{requested.request, requested.id, requested.area};
}

void judge(Hearing& hearing, const event::PlacementRefused& refused) {
  Due& due = hearing.due;
  const bool answers = due.answer && due.answer->request == refused.request;
  if (!answers || due.refusal != refused.reason) {
    breach(hearing, Guarantee::safe_placement, "the position for request {} is refused as `{}`, which it is not",
           number_of(refused.request), name_of(refused.reason));
  }
  if (!answers) return;
  due.answer.reset();
  send_to_back(hearing.world);
}

std::shared_ptr<Squad> judge_arrival(Hearing& hearing, const event::Born& born) {
  World& world = hearing.world;
  Due& due = hearing.due;
  const Int id = number_of(born.id);
  const bool asked = due.answer && world.request && world.request->member == born.id && due.answer->pos == born.pos;
  if (asked) weigh_anchor(hearing, born);
  const std::optional<Unborn> member = dequeue(world, born.id);
  const bool cued = born.source == BirthSource::cue;
  if (!member || member->kind != born.kind || member->squad->id != born.group ||
      member->squad->cue.has_value() != cued) {
    breach(hearing, world.boss_entry ? Guarantee::boss_no_burst : Guarantee::hard_cap,
           "enemy {} is born of a {}, but no such member is pending", id, name_of(born.source));
  } else if (!asked) {
    breach(hearing, Guarantee::safe_placement, "member {} is born where the host did not place it", id);
  } else if (due.refusal) {
    breach(hearing, Guarantee::safe_placement, "member {} is born at [{}, {}, {}], which is `{}`", id, born.pos.x,
           born.pos.y, born.pos.z, name_of(*due.refusal));
  }
  if (!stagger_is_over(world)) {
    breach(hearing, Guarantee::no_catch_up, "member {} is born {} after the last, within the stagger of {}", id,
           in_seconds(world.now - *world.last_birth), in_seconds(hearing.pack.arrival.stagger));
  }
  judge_entry_burst(hearing);
  reached(hearing, cued ? Situation::cued_birth : Situation::placement);

  due.answer.reset();
  world.last_birth = world.now;
  if (!member) return std::make_shared<Squad>(Squad{.id = born.group});
  if (asked && !member->squad->centre) member->squad->centre = born.pos;
  return member->squad;
}

void close_arrival(Hearing& hearing) {
  World& world = hearing.world;
  if (hearing.due.answer) {
    breach(hearing, Guarantee::progress, "the position for request {} brings neither a birth nor a refusal",
           number_of(hearing.due.answer->request));
    send_to_back(world);
  }
  if (!hearing.due.time_passes || world.queue.empty() || world.request || !anyone_reachable(world)) return;
  reached(hearing, Situation::stagger_wait, !stagger_is_over(world));
  if (stagger_is_over(world)) {
    breach(hearing, Guarantee::progress, "member {} could be placed at {}, but the host is not asked",
           number_of(world.queue.front().id), in_seconds(world.now));
  }
}

} // namespace muster::properties
