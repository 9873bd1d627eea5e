// Cues: each fires once when it is due, brings exactly its members as room allows, and sleeps only unseen and far off.
#include "hearing.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

Scripted* find_cue(World& world, std::optional<CueId> id) {
  const auto found = std::ranges::find_if(world.cues, [id](const Scripted& cue) { return cue.id == id; });
  return found == world.cues.end() ? nullptr : &*found;
}

bool is_in_play(const Hearing& hearing) { return hearing.due.time_passes && anyone_lives(hearing.world); }

bool may_come(const Hearing& hearing) { return is_in_play(hearing) && hearing.world.family.empty(); }

/// The first that are owed, as many as an empty field could hold.
std::vector<KindCount> next_part(const World& world, const Scripted& cue) {
  const Population& population = world.pack->population;
  Int room = population.hard_cap - population.boss_slots;
  std::vector<MaxAlive> left = population.max_alive;
  std::vector<KindCount> part;
  for (const KindId kind : cue.owed) {
    room -= slots_of(world, kind);
    for (MaxAlive& rule : left) {
      if (answers_to(*world.pack, kind, rule.label) && --rule.most < 0) return part;
    }
    if (room < 0) break;
    part.push_back({kind, 1});
  }
  return part;
}

bool has_room_for(const World& world, Members part) {
  return world.committed + slots_of(world, part) <= ordinary_cap(world) && keeps_every_max_alive(world, part);
}

bool is_waiting(const World& world, const Scripted& cue) {
  return cue.fired && !cue.owed.empty() && world.now >= cue.retry_at && anyone_reachable(world);
}

/// From every point of each living player's region.
bool is_far_from_all(const World& world, Position pos, Length distance) {
  const Int reach = (world.pack->squads.region.value + 1) / 2;
  return std::ranges::all_of(world.party, [&](const Connected& one) {
    const Position centre = region_around(*world.pack, one.player.pos);
    const auto nearest = [&](Int Position::*axis) {
      return std::clamp(pos.*axis, centre.*axis - reach, centre.*axis + reach);
    };
    const Position edge{nearest(&Position::x), nearest(&Position::y), nearest(&Position::z)};
    return !one.player.alive || distance_squared(pos, edge) > squared(distance);
  });
}

bool may_sleep(const World& world, const Body& body) {
  const Squad& squad = *body.squad;
  if (!squad.cue || !squad.site || squad.pending > 0) return false;
  const std::optional<Length> distance = world.pack->cues[*squad.cue].sleep;
  const auto sees = [&](const InSight& sight) { return own_sight(world, body, sight.player) != nullptr; };
  const bool watched = body.watched && body.observation == world.observations;
  return distance && !watched && std::ranges::none_of(body.sight, sees) &&
         is_far_from_all(world, world.pack->anchors[*squad.site].pos, *distance) &&
         is_far_from_all(world, body.pos, *distance);
}

void judge_wakefulness(Hearing& hearing) {
  const World& world = hearing.world;
  if (hearing.due.sleepers && !hearing.due.sleepers->members.empty()) {
    breach(hearing, Guarantee::hard_cap, "only part of squad {} goes to sleep", number_of(hearing.due.sleepers->id));
  }
  const auto is_sleepy = [&](EnemyId id) { return may_sleep(world, *find_body(world, id)); };
  for (const auto& [id, squad] : world.squads) {
    if (!squad->cue || squad->members.empty() || !std::ranges::all_of(squad->members, is_sleepy)) continue;
    breach(hearing, Guarantee::progress, "squad {} keeps its slots, though it is unseen and far enough to sleep",
           number_of(id));
  }
}

void judge_idle_cue(Hearing& hearing, const Scripted& cue) {
  const World& world = hearing.world;
  const Cue& row = hearing.pack.cues[cue.id];
  if (!cue.fired && !cue.owed.empty()) {
    weigh_cue(hearing, row);
    if (is_due(world, row, world.meters.real)) {
      breach(hearing, Guarantee::progress, "cue `{}` is due at {}, and does not fire", row.name, in_seconds(world.now));
    }
  }
  if (!is_waiting(world, cue) || std::ranges::count(hearing.due.released, cue.id) > 0) return;
  const bool is_full = world.committed >= ordinary_cap(world);
  const std::vector<KindCount> part = is_full ? std::vector<KindCount>{} : next_part(world, cue);
  if (!part.empty() && has_room_for(world, part)) {
    breach(hearing, Guarantee::progress, "cue `{}` has room at {}, and does not come", row.name, in_seconds(world.now));
  }
  reached(hearing, Situation::cue_waits);
}

} // namespace

void arm_cues(World& world) {
  world.cues.clear();
  for (const CueId id : world.pack->stages[world.stage.value()].cues) {
    std::vector<KindId> owed;
    for (const KindCount& member : world.pack->cues[id].members) {
      std::fill_n(std::back_inserter(owed), member.count, member.kind);
    }
    world.cues.push_back({.id = id, .owed = std::move(owed)});
  }
}

void owe_again(World& world, const Unborn& member, CancelReason reason) {
  Scripted* cue = find_cue(world, member.squad->cue);
  if (cue == nullptr || reason == CancelReason::stage_change) return; // the new stage's cues are armed already
  cue->owed.push_back(member.kind);
  if (reason == CancelReason::expired) cue->retry_at = world.now + world.pack->arrival.expiry;
}

void judge(Hearing& hearing, const event::CueFired& fired) {
  World& world = hearing.world;
  Scripted* cue = find_cue(world, fired.cue);
  if (cue == nullptr) {
    breach(hearing, Guarantee::hard_cap, "a cue fires that the stage does not have");
    return;
  }
  const Cue& row = hearing.pack.cues[cue->id];
  if (cue->fired || cue->owed.empty() || !may_come(hearing) || !is_due(world, row, world.meters.real)) {
    breach(hearing, world.family.empty() ? Guarantee::hard_cap : Guarantee::boss_no_burst,
           "cue `{}` fires at {}, when it has fired already or is not due", row.name, in_seconds(world.now));
  }
  weigh_cue(hearing, row);
  cue->fired = true;
  reached(hearing, Situation::cue_fired);
}

void judge(Hearing& hearing, const event::Cued& cued) {
  World& world = hearing.world;
  Scripted* cue = find_cue(world, cued.cue);
  const auto is_known = [&](const event::Member& member) { return index_of(member.kind) < hearing.pack.kinds.size(); };
  if (cue == nullptr || cued.members.empty() || !std::ranges::all_of(cued.members, is_known)) {
    breach(hearing, Guarantee::hard_cap, "group {} is not one that a cue of the stage has", number_of(cued.group));
    return;
  }
  const Cue& row = hearing.pack.cues[cue->id];
  const std::vector<KindCount> part = next_part(world, *cue);
  if (!may_come(hearing) || !is_waiting(world, *cue) ||
      !std::ranges::equal(part, cued.members, {}, &KindCount::kind, &event::Member::kind)) {
    breach(hearing, world.family.empty() ? Guarantee::hard_cap : Guarantee::boss_no_burst,
           "cue `{}` brings {} members at {} that it does not owe then", row.name, cued.members.size(),
           in_seconds(world.now));
  } else if (!has_room_for(world, part)) {
    breach(hearing, Guarantee::hard_cap, "cue `{}` brings {} members without room for them", row.name, part.size());
  } else if (!anyone_lives_in(world, cued.area)) {
    breach(hearing, Guarantee::progress, "a cue is sent to area {}, where no player lives", number_of(cued.area));
  }

  cue->owed.erase(cue->owed.begin(), cue->owed.begin() + std::min(std::ssize(cue->owed), std::ssize(cued.members)));
  hearing.due.released.push_back(cue->id);
  const auto squad = std::make_shared<Squad>(
      Squad{.id = cued.group, .bought_at = world.now, .area = cued.area, .site = row.anchor, .cue = cue->id});
  for (const event::Member& member : cued.members) {
    judge_new_id(hearing, member.id);
    enqueue(world, {member.id, member.kind, squad});
  }
}

void judge_sleep(Hearing& hearing, const Body& body) {
  const std::shared_ptr<Squad> last = std::exchange(hearing.due.sleepers, body.squad);
  const bool leaves_some_awake = last && last != body.squad && !last->members.empty();
  if (!is_in_play(hearing) || !may_sleep(hearing.world, body) || leaves_some_awake) {
    breach(hearing, Guarantee::hard_cap, "enemy {} is removed as `slept` without cause", number_of(body.id));
  }
  if (Scripted* cue = find_cue(hearing.world, body.squad->cue)) {
    cue->fired = false;
    cue->owed.push_back(body.kind);
  }
  reached(hearing, Situation::sleep);
}

void close_cues(Hearing& hearing) {
  if (hearing.world.cues.empty() || !is_in_play(hearing)) return;
  judge_wakefulness(hearing);
  if (!may_come(hearing)) return;
  for (const Scripted& cue : hearing.world.cues) judge_idle_cue(hearing, cue);
}

} // namespace muster::properties
