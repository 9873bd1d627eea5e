// The living: stages, the boss, births, deaths and descendants.
#include "line_check.hpp"
#include "rules/geometry.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

std::vector<DueBirth> descendants_of(const World& world, Rank parent, Position pos) {
  const bool needs_room = !parent.in_family && world.pack->population.descendants == Descendants::if_room;
  const Int room = ordinary_cap(world, world.family_slots) - (world.committed - 1);
  std::vector<DueBirth> births;
  for (const KindCount& child : world.pack->kinds[enemy_at(world, parent).kind].splits_into) {
    for (Int n = 0; n < child.count && (!needs_room || std::ssize(births) < room); ++n) {
      births.push_back({child.kind, pos});
    }
  }
  std::ranges::reverse(births);
  return births;
}

void judge_new_id(LineCheck& check, EnemyId id) {
  if (id <= check.world.last_enemy) {
    breach(check, Guarantee::stale_inputs, "id {} is issued after id {}, so a late death could hit a new enemy",
           number_of(id), number_of(check.world.last_enemy));
  }
  check.world.last_enemy = std::max(check.world.last_enemy, id);
}

/// Returns the squad that the enemy is born into.
std::shared_ptr<Squad> judge_boss_or_descendant(LineCheck& check, const event::Born& born) {
  Expected& expected = check.expected;
  const std::string& name = check.pack.kinds[born.kind].name;
  judge_new_id(check, born.id);
  if (!expected.squad) expected.squad = std::make_shared<Squad>(Squad{.id = born.group, .of_boss = expected.in_family});

  const BirthSource source = input_is<input::BossEntered>(check) ? BirthSource::boss : BirthSource::descendant;
  if (expected.births.empty() || expected.births.back().kind != born.kind || born.source != source) {
    breach(check, Guarantee::hard_cap, "`{}` {} is born as a {} that the pack does not call for", name,
           number_of(born.id), name_of(born.source));
    return expected.squad;
  }
  if (!same_place(check.world.leeway, born.pos, expected.births.back().pos) || born.group != expected.squad->id) {
    breach(check, Guarantee::safe_placement, "`{}` {} is born in the wrong place or squad", name, number_of(born.id));
  }
  expected.births.pop_back();
  reached(check, Situation::descendant, source == BirthSource::descendant);
  return expected.squad;
}

void judge_window(LineCheck& check, const event::Born& born) {
  const Kind& kind = check.pack.kinds[born.kind];
  const Millis now = check.world.now;
  reached(check, Situation::birth);
  if (born.ready_at <= now) {
    breach(check, Guarantee::reaction_window, "`{}` {} may attack from its birth at {}, with no reaction window",
           kind.name, number_of(born.id), in_seconds(now));
  } else if (!same_time(check.world.leeway, born.ready_at, now + kind.reaction)) {
    breach(check, Guarantee::reaction_window, "`{}` {} is ready at {}, but its reaction window ends at {}", kind.name,
           number_of(born.id), in_seconds(born.ready_at), in_seconds(now + kind.reaction));
  }
}

/// Forgets what lasts only for a stage. The world's stage is already the new one, or none.
void begin_stage(LineCheck& check) {
  World& world = check.world;
  world.boss_entry.reset();
  world.cleared_at.reset();
  world.slots_freed = 0;
  world.encounter_started.assign(world.stage ? check.pack.stages[*world.stage].encounters.size() : 0, false);
  for (RationTaken& ration : world.rations) ration.times = {};
  expect_all_to_stop(check);
}

} // namespace

void expect(LineCheck& check, const input::StartStage& start) {
  World& world = check.world;
  if (world.stage) score_stage(world);
  world.stage = check.pack.stages.find(start.stage);
  world.stage_number = start.number;
  world.stage_started_at = world.now;
  world.passed_over.clear();
  reset_cues(world);
  begin_stage(check);
  check.expected.remove_all = RemovalReason::stage_change;
  expect_profile(check, check.pack.stages[*world.stage].profile, CancelReason::stage_change);
}

void expect(LineCheck& check, const input::Reset& /*reset*/) {
  World& world = check.world;
  world.now = world.drift_ahead = {};
  world.stage.reset();
  world.stage_number = 0;
  begin_stage(check);
  std::ranges::fill(world.rations, RationTaken{});
  world.last_birth.reset();
  world.cues.clear();
  for (const MeterId meter : check.pack.meters.ids()) restart_meter(check.pack, world.meters, meter);
  check.expected.remove_all = RemovalReason::reset;
  check.expected.cancel_all = CancelReason::reset; // a cue can be pending with no profile
  if (world.lead().profile) expect_profile(check, std::nullopt, CancelReason::reset);
}

void expect(LineCheck& check, const input::BossEntered& entry) {
  World& world = check.world;
  const Boss& boss = *boss_of(world);
  world.boss_entry = BossEntry{world.now};
  world.cleared_at.reset();
  expect_all_to_stop(check);
  check.expected.in_family = true;
  for (const Position pos : entry.positions) check.expected.births.push_back({boss.kind, pos});
  std::ranges::reverse(check.expected.births);
  expect_profile(check, boss.profile, CancelReason::boss_entry);
  reached(check, Situation::boss_entry);
  reached(check, Situation::pending_at_entry, !world.queue.empty());
  reached(check, Situation::boss_beside_survivors, !world.ordinary.empty());
  reached(check, Situation::encounter_at_entry, encounter_of(world.directors.back().id).has_value());
}

void expect(LineCheck& check, const input::BossPhase& change) {
  World& world = check.world;
  const std::vector<BossPhase>& phases = boss_of(world)->phases;
  const auto phase = std::ranges::find(phases, change.phase, &BossPhase::name);
  world.boss_entry.value().phase = index_of(phase - phases.begin());
  expect_profile(check, phase->profile, CancelReason::phase_change);
  reached(check, Situation::phase_in_entry_window, entry_window_is_open(world));
}

void expect(LineCheck& check, const input::Killed& kill) {
  World& world = check.world;
  Expected& expected = check.expected;
  const Rank rank = rank_of(world, kill.id).value();
  const LivingEnemy& enemy = enemy_at(world, rank);
  expected.death = kill.id;
  expected.births = descendants_of(world, rank, kill.pos.value_or(enemy.pos));
  expected.squad = enemy.squad;
  expected.in_family = rank.in_family;
  const Int siblings = std::ssize(kinds_in(check.pack.kinds[enemy.kind].splits_into));
  expected.pressure = Credits{enemy.pressure.value / std::max<Int>(siblings, 1)};
  score_kill(check, kill, rank);
  reached(check, Situation::death);
  reached(check, Situation::kill_during_arrival, enemy.squad->pending > 0);
  if (alive(world) == 1 && expected.births.empty() && world.queue.empty()) world.cleared_at = world.now;

  if (!rank.in_family) {
    world.slots_freed += slots_of(world, enemy.kind);
    for (const DueBirth& birth : expected.births) world.slots_freed -= slots_of(world, birth.kind);
    for (Director& director : world.directors) {
      director.interval.kill = true;
      reached(check, Situation::kill_with_no_room, director.interval.after_no_room);
    }
  } else if (world.family.size() == 1 && expected.births.empty() && boss_of(world) != nullptr) {
    expect_profile(check, boss_of(world)->after, CancelReason::boss_defeat);
    reached(check, Situation::boss_defeat);
  }
}

void expect(LineCheck& check, const input::Retired& retirement) {
  check.expected.retirement = retirement.id;
  check.world.slots_freed += slots_of(check.world, find_enemy(check.world, retirement.id)->kind);
}

void queue_group(LineCheck& check, const std::vector<event::Member>& members, const std::shared_ptr<Squad>& squad) {
  for (const event::Member& member : members) {
    judge_new_id(check, member.id);
    enqueue(check.world, {member.id, member.kind, squad});
  }
}

void judge(LineCheck& check, const event::Born& born) {
  if (index_of(born.kind) >= check.pack.kinds.size() || rank_of(check.world, born.id)) {
    breach(check, Guarantee::hard_cap, "enemy {} is born twice, or is of no kind in the pack", number_of(born.id));
    return;
  }
  judge_window(check, born);
  const bool queued = born.source != BirthSource::boss && born.source != BirthSource::descendant;
  LivingEnemy enemy{.id = born.id,
                    .kind = born.kind,
                    .squad = queued ? judge_arrival(check, born) : judge_boss_or_descendant(check, born),
                    .pos = clamped(born.pos), // keeps distances within 64 bits, whatever a trace claims
                    .ready_at = std::clamp(born.ready_at, limits::run_time * -4, limits::run_time * 4),
                    .pressure = queued ? check.pack.kinds[born.kind].cost : check.expected.pressure};
  add_enemy(check.world, std::move(enemy), !queued && check.expected.in_family);
}

void judge(LineCheck& check, const event::Died& died) {
  if (check.expected.death == died.id) {
    check.expected.death.reset();
  } else {
    breach(check, Guarantee::stale_inputs, "enemy {} dies without being killed, or dies twice", number_of(died.id));
  }
  if (const std::optional<Rank> rank = rank_of(check.world, died.id)) remove_enemy(check.world, *rank);
}

void judge(LineCheck& check, const event::Removed& removed) {
  const std::optional<Rank> rank = rank_of(check.world, removed.id);
  if (removed.reason == RemovalReason::retired && check.expected.retirement == removed.id) {
    check.expected.retirement.reset();
  } else if (rank && removed.reason == RemovalReason::slept) {
    judge_sleep(check, enemy_at(check.world, *rank));
  } else if (!rank || check.expected.remove_all != removed.reason) {
    breach(check, blame(check, Guarantee::hard_cap), "enemy {} is removed as `{}` without cause", number_of(removed.id),
           name_of(removed.reason));
  }
  if (rank) remove_enemy(check.world, *rank);
}

void finish_population(LineCheck& check) {
  const Expected& expected = check.expected;
  if (const std::optional<EnemyId> id = expected.death ? expected.death : expected.retirement) {
    breach(check, Guarantee::stale_inputs, "enemy {} lives on after it was killed or retired", number_of(*id));
  }
  if (expected.remove_all && alive(check.world) > 0) {
    breach(check, Guarantee::hard_cap, "{} enemies outlive a `{}`", alive(check.world), name_of(*expected.remove_all));
  }
  if (!expected.births.empty()) {
    breach(check, Guarantee::hard_cap, "{} births that the pack calls for are missing, the first a `{}`",
           expected.births.size(), check.pack.kinds[expected.births.back().kind].name);
  }
}

} // namespace muster::properties
