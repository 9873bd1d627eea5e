// Who lives: stages, the boss, births, deaths and descendants.
#include "hearing.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

void expect_profile(Hearing& hearing, std::optional<ProfileId> profile, CancelReason reason) {
  hearing.due.profile_start = true;
  hearing.due.profile = profile;
  hearing.due.cancel_all = reason;
}

std::vector<DueBirth> descendants_of(const World& world, Rank parent, Position pos) {
  const bool needs_room = !parent.in_family && world.pack->population.descendants == Descendants::if_room;
  const Int room = ordinary_cap(world) - (world.committed - 1);
  std::vector<DueBirth> births;
  for (const KindCount& child : world.pack->kinds[body_at(world, parent).kind].splits_into) {
    for (Int n = 0; n < child.count && (!needs_room || std::ssize(births) < room); ++n) {
      births.push_back({child.kind, pos});
    }
  }
  std::reverse(births.begin(), births.end());
  return births;
}

/// A boss or a descendant. Gives the squad that it is born into.
std::shared_ptr<Squad> judge_unbought(Hearing& hearing, const event::Born& born) {
  Due& due = hearing.due;
  const std::string& name = hearing.pack.kinds[born.kind].name;
  judge_new_id(hearing, born.id);
  if (!due.squad) due.squad = std::make_shared<Squad>(Squad{.id = born.group, .of_boss = due.in_family});

  const BirthSource source = input_is<input::BossEntered>(hearing) ? BirthSource::boss : BirthSource::descendant;
  if (due.births.empty() || due.births.back().kind != born.kind || born.source != source) {
    breach(hearing, Guarantee::hard_cap, "`{}` {} is born as a {} that the pack does not call for", name,
           number_of(born.id), name_of(born.source));
    return due.squad;
  }
  if (born.pos != due.births.back().pos || born.group != due.squad->id) {
    breach(hearing, Guarantee::safe_placement, "`{}` {} is born in the wrong place or squad", name, number_of(born.id));
  }
  due.births.pop_back();
  reached(hearing, Situation::descendant, source == BirthSource::descendant);
  return due.squad;
}

/// Keeps distances within 64 bits whatever a trace claims.
Position within_bounds(Position pos) {
  for (Int* value : {&pos.x, &pos.y, &pos.z})
    *value = std::clamp(*value, -limits::coordinate.value, limits::coordinate.value);
  return pos;
}

void judge_window(Hearing& hearing, const event::Born& born) {
  const Kind& kind = hearing.pack.kinds[born.kind];
  const Millis now = hearing.world.now;
  reached(hearing, Situation::birth);
  if (born.ready_at <= now) {
    breach(hearing, Guarantee::reaction_window, "`{}` {} may attack from its birth at {}, with no reaction window",
           kind.name, number_of(born.id), in_seconds(now));
  } else if (born.ready_at != now + kind.reaction) {
    breach(hearing, Guarantee::reaction_window, "`{}` {} is ready at {}, but its reaction window ends at {}", kind.name,
           number_of(born.id), in_seconds(born.ready_at), in_seconds(now + kind.reaction));
  }
}

} // namespace

void expect(Hearing& hearing, const input::StartStage& start) {
  World& world = hearing.world;
  if (world.stage) score_stage(world);
  world.stage = hearing.pack.stages.find(start.stage);
  world.stage_number = start.number;
  world.stage_started_at = world.now;
  arm_cues(world);
  world.boss_entry.reset();
  hearing.due.remove_all = RemovalReason::stage_change;
  expect_profile(hearing, hearing.pack.stages[*world.stage].profile, CancelReason::stage_change);
}

void expect(Hearing& hearing, const input::Reset& /*reset*/) {
  World& world = hearing.world;
  world.now = {};
  world.stage.reset();
  world.stage_number = 0;
  world.boss_entry.reset();
  world.last_birth.reset();
  world.cues.clear();
  for (const MeterId meter : hearing.pack.meters.ids()) restart_meter(world, meter);
  hearing.due.remove_all = RemovalReason::reset;
  hearing.due.cancel_all = CancelReason::reset; // a cue can be pending with no profile
  if (world.profile) expect_profile(hearing, std::nullopt, CancelReason::reset);
}

void expect(Hearing& hearing, const input::BossEntered& entry) {
  World& world = hearing.world;
  const Boss& boss = *boss_of(world);
  world.boss_entry = Entry{world.now};
  hearing.due.in_family = true;
  for (const Position pos : entry.positions) hearing.due.births.push_back({boss.kind, pos});
  std::reverse(hearing.due.births.begin(), hearing.due.births.end());
  expect_profile(hearing, boss.profile, CancelReason::boss_entry);
  reached(hearing, Situation::boss_entry);
  reached(hearing, Situation::pending_at_entry, !world.queue.empty());
  reached(hearing, Situation::boss_beside_survivors, !world.ordinary.empty());
}

void expect(Hearing& hearing, const input::Killed& kill) {
  World& world = hearing.world;
  Due& due = hearing.due;
  const Rank rank = rank_of(world, kill.id).value();
  const Body& body = body_at(world, rank);
  due.death = kill.id;
  due.births = descendants_of(world, rank, kill.pos.value_or(body.pos));
  due.squad = body.squad;
  due.in_family = rank.in_family;
  score_kill(hearing, kill, rank);
  reached(hearing, Situation::death);
  reached(hearing, Situation::kill_during_arrival, body.squad->pending > 0);

  if (!rank.in_family) {
    world.interval.kill = true;
    reached(hearing, Situation::kill_with_no_room, world.interval.after_no_room);
  } else if (world.family.size() == 1 && due.births.empty() && boss_of(world) != nullptr) {
    expect_profile(hearing, boss_of(world)->after, CancelReason::boss_defeat);
    reached(hearing, Situation::boss_defeat);
  }
}

void expect(Hearing& hearing, const input::Retired& retirement) { hearing.due.retirement = retirement.id; }

void judge_new_id(Hearing& hearing, EnemyId id) {
  if (id <= hearing.world.last_enemy) {
    breach(hearing, Guarantee::stale_inputs, "id {} is issued after id {}, so a late death could hit a new enemy",
           number_of(id), number_of(hearing.world.last_enemy));
  }
  hearing.world.last_enemy = std::max(hearing.world.last_enemy, id);
}

void judge(Hearing& hearing, const event::Born& born) {
  if (index_of(born.kind) >= hearing.pack.kinds.size() || rank_of(hearing.world, born.id)) {
    breach(hearing, Guarantee::hard_cap, "enemy {} is born twice, or is of no kind in the pack", number_of(born.id));
    return;
  }
  judge_window(hearing, born);
  const bool queued = born.source == BirthSource::purchase || born.source == BirthSource::cue;
  Body body{.id = born.id,
            .kind = born.kind,
            .squad = queued ? judge_arrival(hearing, born) : judge_unbought(hearing, born),
            .pos = within_bounds(born.pos),
            .ready_at = born.ready_at};
  add_body(hearing.world, std::move(body), !queued && hearing.due.in_family);
}

void judge(Hearing& hearing, const event::Died& died) {
  if (hearing.due.death == died.id) {
    hearing.due.death.reset();
  } else {
    breach(hearing, Guarantee::stale_inputs, "enemy {} dies without being killed, or dies twice", number_of(died.id));
  }
  if (const std::optional<Rank> rank = rank_of(hearing.world, died.id)) remove_body(hearing.world, *rank);
}

void judge(Hearing& hearing, const event::Removed& removed) {
  const std::optional<Rank> rank = rank_of(hearing.world, removed.id);
  if (removed.reason == RemovalReason::retired && hearing.due.retirement == removed.id) {
    hearing.due.retirement.reset();
  } else if (rank && removed.reason == RemovalReason::slept) {
    judge_sleep(hearing, body_at(hearing.world, *rank));
  } else if (!rank || hearing.due.remove_all != removed.reason) {
    breach(hearing, blame(hearing, Guarantee::hard_cap), "enemy {} is removed as `{}` without cause",
           number_of(removed.id), name_of(removed.reason));
  }
  if (rank) remove_body(hearing.world, *rank);
}

void close_population(Hearing& hearing) {
  const Due& due = hearing.due;
  if (const std::optional<EnemyId> id = due.death ? due.death : due.retirement) {
    breach(hearing, Guarantee::stale_inputs, "enemy {} lives on after it was killed or retired", number_of(*id));
  }
  if (due.remove_all && alive(hearing.world) > 0) {
    breach(hearing, Guarantee::hard_cap, "{} enemies outlive a `{}`", alive(hearing.world), name_of(*due.remove_all));
  }
  if (!due.births.empty()) {
    breach(hearing, Guarantee::hard_cap, "{} births that the pack calls for are missing, the first a `{}`",
           due.births.size(), hearing.pack.kinds[due.births.back().kind].name);
  }
}

} // namespace muster::properties
