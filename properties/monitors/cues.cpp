// Cues: each fires once when it is due, brings exactly its members as room allows, and sleeps only unseen and far off.
#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

CueState* find_cue(World& world, std::optional<CueId> id) {
  const auto found = std::ranges::find_if(world.cues, [id](const CueState& cue) { return cue.id == id; });
  return found == world.cues.end() ? nullptr : &*found;
}

bool time_passes_with_a_player(const LineCheck& check) {
  return check.expected.time_passes && anyone_lives(check.world);
}

bool boss_holds_cues(const World& world) { return !world.family.empty() || held_until(world); }

bool cues_may_release(const LineCheck& check) {
  return time_passes_with_a_player(check) && !boss_holds_cues(check.world);
}

/// The first members that the cue still owes, as many as would fit if no enemy were alive.
std::vector<KindCount> next_part(const World& world, const CueState& cue) {
  Int room = ordinary_cap(world, 0);
  std::vector<MaxAlive> left = world.pack->population.max_alive;
  std::vector<KindCount> part;
  for (const KindId kind : cue.owed) {
    room -= slots_of(world, kind);
    for (MaxAlive& rule : left) {
      if (carries_label(*world.pack, kind, rule.label) && --rule.most < 0) return part;
    }
    if (room < 0) break;
    part.push_back({kind, 1});
  }
  return part;
}

bool has_room_for(const World& world, Members part) {
  return world.committed + slots_of(world, part) <= ordinary_cap(world, world.family_slots) &&
         keeps_every_max_alive(world, part);
}

bool is_waiting(const World& world, const CueState& cue) {
  return cue.fired && !cue.owed.empty() && world.now >= cue.retry_at && anyone_reachable(world);
}

bool awaits_opportunity(const World& world, const CueState& cue) { return cue.waits && world.lead().profile; }

/// Whether the line has an opportunity that has not been judged yet.
bool opportunity_follows(const LineCheck& check) {
  const auto is_opportunity = [](const Event& event) {
    return std::holds_alternative<event::Purchased>(event) || std::holds_alternative<event::Skipped>(event);
  };
  return std::ranges::count_if(check.line.out, is_opportunity) > std::ssize(check.expected.served);
}

void note_try(const World& world, CueState& cue) {
  cue.waits = world.pack->cues[cue.id].wait_for_opportunity && !cue.owed.empty();
  if (cue.waits && !world.lead().profile) cue.retry_at = world.now + world.pack->arrival.expiry;
}

/// The cue was to be tried in this line.
void judge_try(LineCheck& check, CueState& cue) {
  const World& world = check.world;
  if (std::ranges::count(check.expected.released, cue.id) > 0) return;
  const bool is_full = world.committed >= ordinary_cap(world, world.family_slots);
  const std::vector<KindCount> part = is_full ? std::vector<KindCount>{} : next_part(world, cue);
  if (!part.empty() && has_room_for(world, part)) {
    breach(check, Guarantee::progress, "cue `{}` has room at {}, and does not come", check.pack.cues[cue.id].name,
           in_seconds(world.now));
  }
  note_try(world, cue);
  reached(check, Situation::cue_waits);
}

/// Whether the position is beyond that distance from every point of each living player's region.
bool is_far_from_all(const World& world, Position pos, Length distance) {
  const Int reach = (world.pack->squads.region.value + 1) / 2;
  return std::ranges::all_of(world.party, [&](const Player& player) {
    const Position centre = region_around(*world.pack, player.pos);
    const auto nearest = [&](Int Position::*axis) {
      return std::clamp(pos.*axis, centre.*axis - reach, centre.*axis + reach);
    };
    const Position edge{nearest(&Position::x), nearest(&Position::y), nearest(&Position::z)};
    return !player.alive || distance_squared(pos, edge) > squared(distance);
  });
}

bool may_sleep(const World& world, const LivingEnemy& enemy) {
  const Squad& squad = *enemy.squad;
  if (!squad.cue || !squad.anchor || squad.pending > 0) return false;
  const std::optional<Length> distance = world.pack->cues[*squad.cue].sleep;
  const auto sees = [&](const InSight& sight) { return own_sight(world, enemy, sight.player) != nullptr; };
  const bool watched = enemy.watched && enemy.observation == world.observations;
  return distance && !watched && std::ranges::none_of(enemy.sight, sees) &&
         is_far_from_all(world, world.pack->anchors[*squad.anchor].pos, *distance) &&
         is_far_from_all(world, enemy.pos, *distance);
}

void judge_missed_sleep(LineCheck& check) {
  const World& world = check.world;
  if (check.expected.sleeping_squad && !check.expected.sleeping_squad->members.empty()) {
    breach(check, Guarantee::hard_cap, "only part of squad {} goes to sleep",
           number_of(check.expected.sleeping_squad->id));
  }
  const auto should_sleep = [&](EnemyId id) { return may_sleep(world, *find_enemy(world, id)); };
  for (const auto& [id, squad] : world.squads) {
    if (!squad->cue || squad->members.empty() || !std::ranges::all_of(squad->members, should_sleep)) continue;
    breach(check, Guarantee::progress, "squad {} keeps its slots, though it is unseen and far enough to sleep",
           number_of(id));
  }
}

bool falls_due_about_now(World& world, const Cue& row) {
  return turns_about_now(world, [&] { return is_due(world, row, world.meters.actual); });
}

void judge_idle_cue(LineCheck& check, CueState& cue) {
  const World& world = check.world;
  const Cue& row = check.pack.cues[cue.id];
  if (!cue.fired && !cue.owed.empty()) {
    concede_cue(check, row);
    if (is_due(world, row, world.meters.actual) && !falls_due_about_now(check.world, row)) {
      breach(check, Guarantee::progress, "cue `{}` is due at {}, and does not fire", row.name, in_seconds(world.now));
    }
  }
  if (is_waiting(world, cue) && !awaits_opportunity(world, cue)) judge_try(check, cue);
}

} // namespace

void reset_cues(World& world) {
  world.cues.clear();
  for (const CueId id : world.pack->stages[world.stage.value()].cues) {
    world.cues.push_back({.id = id, .owed = kinds_in(world.pack->cues[id].members)});
  }
}

void owe_again(World& world, const PendingMember& member, CancelReason reason) {
  CueState* cue = find_cue(world, member.squad->cue);
  if (cue == nullptr || reason == CancelReason::stage_change) return; // `world.cues` are already the new stage's
  cue->owed.push_back(member.kind);
  if (reason == CancelReason::expired) cue->retry_at = world.now + world.pack->arrival.expiry;
}

void judge(LineCheck& check, const event::CueFired& fired) {
  World& world = check.world;
  CueState* cue = find_cue(world, fired.cue);
  if (cue == nullptr) {
    breach(check, Guarantee::hard_cap, "a cue fires that the stage does not have");
    return;
  }
  const Cue& row = check.pack.cues[cue->id];
  const bool may_fire = is_due(world, row, world.meters.actual) || falls_due_about_now(world, row);
  if (cue->fired || cue->owed.empty() || !cues_may_release(check) || !may_fire) {
    breach(check, boss_holds_cues(world) ? Guarantee::boss_no_burst : Guarantee::hard_cap,
           "cue `{}` fires at {}, when it has fired already or is not due", row.name, in_seconds(world.now));
  }
  concede_cue(check, row);
  cue->fired = true;
  reached(check, Situation::cue_fired);
}

void judge(LineCheck& check, const event::Cued& cued) {
  World& world = check.world;
  CueState* cue = find_cue(world, cued.cue);
  const auto is_known = [&](const event::Member& member) { return index_of(member.kind) < check.pack.kinds.size(); };
  if (cue == nullptr || cued.members.empty() || !std::ranges::all_of(cued.members, is_known)) {
    breach(check, Guarantee::hard_cap, "group {} is not one that a cue of the stage has", number_of(cued.group));
    return;
  }
  const Cue& row = check.pack.cues[cue->id];
  const std::vector<KindCount> part = next_part(world, *cue);
  if (!cues_may_release(check) || !is_waiting(world, *cue) ||
      !std::ranges::equal(part, cued.members, {}, &KindCount::kind, &event::Member::kind)) {
    breach(check, boss_holds_cues(world) ? Guarantee::boss_no_burst : Guarantee::hard_cap,
           "cue `{}` brings {} members at {} that it does not owe then", row.name, cued.members.size(),
           in_seconds(world.now));
  } else if (awaits_opportunity(world, *cue) && !opportunity_follows(check)) {
    breach(check, Guarantee::earned_space, "cue `{}` is tried again at {}, with no opportunity to go before", row.name,
           in_seconds(world.now));
  } else if (!has_room_for(world, part)) {
    breach(check, Guarantee::hard_cap, "cue `{}` brings {} members without room for them", row.name, part.size());
  } else if (!anyone_lives_in(world, cued.area)) {
    breach(check, Guarantee::progress, "a cue is sent to area {}, where no player lives", number_of(cued.area));
  }

  cue->owed.erase(cue->owed.begin(), cue->owed.begin() + std::min(std::ssize(cue->owed), std::ssize(cued.members)));
  check.expected.released.push_back(cue->id);
  note_try(world, *cue);
  const auto squad = std::make_shared<Squad>(
      Squad{.id = cued.group, .bought_at = world.now, .area = cued.area, .anchor = row.anchor, .cue = cue->id});
  squad->recipient = recipient_for(world, std::nullopt);
  queue_group(check, cued.members, squad);
}

void judge_sleep(LineCheck& check, const LivingEnemy& enemy) {
  const std::shared_ptr<Squad> last = std::exchange(check.expected.sleeping_squad, enemy.squad);
  const bool leaves_some_awake = last && last != enemy.squad && !last->members.empty();
  if (!time_passes_with_a_player(check) || !may_sleep(check.world, enemy) || leaves_some_awake) {
    breach(check, Guarantee::hard_cap, "enemy {} is removed as `slept` without cause", number_of(enemy.id));
  }
  if (CueState* cue = find_cue(check.world, enemy.squad->cue)) {
    cue->fired = false;
    cue->waits = false;
    cue->owed.push_back(enemy.kind);
  }
  reached(check, Situation::sleep);
}

bool judge_waiting_cues(LineCheck& check) {
  World& world = check.world;
  if (!cues_may_release(check)) return false;
  const Int free = std::max<Int>(ordinary_cap(world, world.family_slots) - world.committed, 0);
  bool lacks_slots = false;
  for (CueState& cue : world.cues) {
    if (!cue.waits || !is_waiting(world, cue)) continue;
    judge_try(check, cue);
    lacks_slots = lacks_slots || (is_waiting(world, cue) && slots_of(world, next_part(world, cue)) > free);
  }
  check.expected.released.clear();
  reached(check, Situation::cue_before_purchase, lacks_slots);
  return lacks_slots;
}

void finish_cues(LineCheck& check) {
  if (check.world.cues.empty() || !time_passes_with_a_player(check)) return;
  judge_missed_sleep(check);
  if (!cues_may_release(check)) return;
  for (CueState& cue : check.world.cues) judge_idle_cue(check, cue);
}

} // namespace muster::properties
