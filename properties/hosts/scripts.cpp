#include "scripts.hpp"

#include <algorithm>

namespace muster::properties::scripts {
namespace {

constexpr PlayerId first_player{1};
constexpr Int purchases_to_neglect = 9;
constexpr Int kills_at_the_cap = 8;
constexpr Int most_killing_steps = 1500;
constexpr Int rounds_after_a_concession = 6; ///< a twin run needs them to show that its opportunities have moved

input::Party party_of(const Setup& setup, Int living, Position pos = {}) {
  input::Party party;
  for (Int n = 1; n <= setup.conditions.players; ++n) {
    party.players.push_back({PlayerId{n}, LifeId{1}, n <= living, pos, AreaId{n == 1 ? 1 : 2}});
  }
  return party;
}

const Profile& profile_of(const MonitoredRun& run, const Setup& setup) {
  return level_of(run.pack().profiles[setup.conditions.point.profile], setup.conditions.stage_number);
}

void advance(MonitoredRun& run, Millis ms) { run.play(input::Advance{ms}); }

void answer(MonitoredRun& run, Position pos) {
  if (const std::optional<OpenRequest>& request = run.world().request) run.play(input::Placed{request->id, pos});
}

void place(MonitoredRun& run) {
  const World& world = run.world();
  if (!world.request) return;
  const std::optional<AnchorId> anchor = squad_to_place(world).anchor;
  answer(run, anchor ? run.pack().anchors[*anchor].pos : Position{run.pack().arrival.ring.min.value, 0, 0});
}

void send_boss(MonitoredRun& run, std::optional<Rolls> rolls) {
  const Boss* boss = boss_of(run.world());
  if (boss == nullptr) return;
  const std::vector<Position> positions(static_cast<std::size_t>(boss->count));
  run.play(input::BossEntered{run.world().stage_number, positions}, std::move(rolls));
}

void kill_family(MonitoredRun& run, const std::optional<Rolls>& rolls) {
  const std::deque<LivingEnemy>& family = run.world().family;
  for (Int kills = 0; kills < most_family_kills && !family.empty(); ++kills) {
    run.play(input::Killed{family.back().id}, rolls);
  }
}

/// The enemies that a script acts on: the setup's purchase, or else the boss's bodies.
const std::deque<LivingEnemy>& subjects(const MonitoredRun& run, const Setup& setup) {
  return setup.group.empty() ? run.world().family : run.world().ordinary;
}

void look(MonitoredRun& run, EnemyId id, std::vector<PlayerId> clear_shot) {
  run.play(input::Observe{{{id, std::nullopt, {first_player}, std::move(clear_shot)}}});
}

/// Gives the enemy a sighting that is a millisecond old when its squad next shares reports.
void look_and_share(MonitoredRun& run, EnemyId id) {
  const Millis turn = run.pack().squads.report;
  advance(run, turn);
  advance(run, std::max(turn - Millis{1}, Millis{0}));
  look(run, id, {first_player});
  advance(run, Millis{1});
}

void buy_until_no_room(MonitoredRun& run, const Setup& setup) {
  const World& world = run.world();
  // Each round brings one birth, and the rest of that group expires.
  for (Int round = 0; round <= run.pack().population.hard_cap && !world.lead().interval.after_no_room; ++round) {
    place(run);
    run.play(input::Advance{*setup.repeat_after}, setup.rolls);
  }
}

} // namespace

void play_setup(MonitoredRun& run, const Setup& setup) {
  const StartingPoint point = setup.conditions.point;
  const Terms terms = terms_of(profile_of(run, setup), setup.conditions.difficulty, setup.conditions.players);
  const auto soonest_in = [&](BossStatus boss) {
    return point.boss == boss ? std::optional{Rolls{.cadence = terms.cadence.min}} : std::nullopt;
  };
  run.play(party_of(setup, setup.conditions.players));
  run.play(input::StartStage{run.pack().stages[point.stage].name, setup.conditions.stage_number},
           soonest_in(BossStatus::not_entered));
  if (point.boss != BossStatus::not_entered) send_boss(run, soonest_in(BossStatus::alive));
  if (point.boss == BossStatus::defeated) kill_family(run, soonest_in(BossStatus::defeated));
  if (setup.group.empty()) return;
  Rolls rolls = setup.rolls;
  rolls.area = AreaId{1};
  run.play(input::Advance{setup.at}, rolls);
}

void place_and_wait(MonitoredRun& run, const Setup& setup) {
  place(run);
  advance(run, longest_cadence(profile_of(run, setup)));
}

void send_stale_inputs(MonitoredRun& run, const Setup& setup) {
  const std::string& stage = run.pack().stages[setup.conditions.point.stage].name;
  const Int number = setup.conditions.stage_number;
  run.play(input::Killed{EnemyId{0}});
  run.play(input::PlacementFailed{RequestId{0}});
  run.play(input::StartStage{stage, number});
  run.play(input::BossEntered{number + 1, {Position{}}});
  run.play(input::Advance{Millis{-1}});
  run.play(input::StartStage{stage, number + 1}, Rolls{.cadence = Millis{0}});
}

void hitch_with_a_player_down(MonitoredRun& run, const Setup& setup) {
  run.play(party_of(setup, 1));
  advance(run, longest_cadence(profile_of(run, setup)) * 3);
}

void defeat_boss(MonitoredRun& run, const Setup& /*setup*/) { kill_family(run, std::nullopt); }

void buy_and_kill(MonitoredRun& run, const Setup& /*setup*/) {
  const World& world = run.world();
  const auto has_own_wait = [&](const Director& one) {
    return one.profile && active_profile(world, one).after_purchase;
  };
  for (Int left = rounds_after_a_concession; left > 0 && run.steps() < most_killing_steps;) {
    const auto director = std::ranges::find_if(world.directors, has_own_wait);
    if (director == world.directors.end()) return;
    const Profile& profile = active_profile(world, *director);
    // The shorter of the two waits comes first, since only then can a twin have an opportunity where this run has none.
    advance(run, std::min(profile.after_purchase->max, terms_of(world, *director).cadence.max));
    if (world.queue.empty()) advance(run, longest_cadence(profile) * spare_waits);
    for (auto members = world.queue.size(); members > 0; --members) {
      if (!world.request) advance(run, run.pack().arrival.stagger);
      place(run);
    }
    for (auto living = world.ordinary.size(); living > 0 && !world.ordinary.empty(); --living)
      run.play(input::Killed{world.ordinary.front().id});
    if (run.concession_of(Guarantee::earned_space)) --left;
  }
}

void hurry_the_phases(MonitoredRun& run, const Setup& setup) {
  const Boss& boss = run.pack().stages[setup.conditions.point.stage].boss.value();
  for (const BossPhase& phase : boss.phases) run.play(input::BossPhase{setup.conditions.stage_number, phase.name});
  run.play(input::BossPhase{setup.conditions.stage_number, boss.phases.front().name});
  for (const Millis wait : {boss.entry_burst.window - Millis{1}, Millis{1}, Millis{1}}) {
    advance(run, wait);
    place(run);
  }
}

void summon_early_and_late(MonitoredRun& run, const Setup& setup) {
  const Pack& pack = run.pack();
  const Boss& boss = pack.stages[setup.conditions.point.stage].boss.value();
  if (run.world().family.empty()) return;
  const input::Summon summon{run.world().family.front().id, pack.templates[pack.kinds[boss.kind].summons.front()].name};
  run.play(input::Summon{EnemyId{0}, summon.premade});
  for (const Millis wait : {boss.entry_burst.window, Millis{1}, pack.arrival.stagger}) {
    run.play(summon);
    advance(run, wait);
    place(run);
  }
  run.play(summon);
}

void kill_the_first(MonitoredRun& run, const Setup& setup) {
  place(run);
  if (!subjects(run, setup).empty()) run.play(input::Killed{subjects(run, setup).front().id});
  advance(run, longest_cadence(profile_of(run, setup)));
}

void try_attacks(MonitoredRun& run, const Setup& setup) {
  place(run);
  if (subjects(run, setup).empty()) return;
  const input::Attack attack{subjects(run, setup).front().id, first_player};
  const Millis reaction = run.pack().kinds[subjects(run, setup).front().kind].reaction;
  look(run, attack.id, {first_player});
  run.play(attack);
  advance(run, reaction);
  run.play(input::Observe{});
  run.play(attack);
  look(run, attack.id, {});
  run.play(attack);
  look(run, attack.id, {first_player});
  run.play(attack);
  run.play(attack);
}

void exchange_reports(MonitoredRun& run, const Setup& setup) {
  if (!setup.group.empty()) {
    place(run);
    advance(run, run.pack().arrival.stagger);
    place(run);
  }
  if (subjects(run, setup).size() < 2) return;
  const EnemyId first = subjects(run, setup)[0].id;
  const EnemyId second = subjects(run, setup)[1].id;
  look_and_share(run, first);
  run.play(input::Attack{second, first_player});
  look_and_share(run, second);
}

void leave_sight(MonitoredRun& run, const Setup& setup) {
  place(run);
  if (subjects(run, setup).empty()) return;
  const EnemyId id = subjects(run, setup).front().id;
  advance(run, run.pack().kinds[subjects(run, setup).front().kind].reaction);
  look(run, id, {});
  run.play(input::Observe{});
  run.play(party_of(setup, setup.conditions.players, {1, 0, 0}));
  advance(run, Millis{1});
}

void change_region(MonitoredRun& run, const Setup& setup) {
  place(run);
  if (subjects(run, setup).empty()) return;
  const Squads& squads = run.pack().squads;
  const input::Attack attack{subjects(run, setup).front().id, first_player};
  advance(run, run.pack().kinds[subjects(run, setup).front().kind].reaction + Millis{1});
  run.play(party_of(setup, setup.conditions.players, {squads.region.value, 0, 0}));
  // One attack on either side of the refresh.
  for (const Millis wait : {std::max(squads.refresh - Millis{1}, Millis{0}), Millis{1}}) {
    advance(run, wait);
    look(run, attack.id, {first_player});
    run.play(attack);
  }
}

void join_and_leave(MonitoredRun& run, const Setup& setup) {
  const World& world = run.world();
  place(run);
  run.play(input::Advance{setup.second.value().at - world.now}, setup.second->rolls);
  place(run);
  advance(run, Millis{1});
  const auto elite = std::ranges::find_if(world.ordinary, [](const LivingEnemy& enemy) { return !enemy.ties.empty(); });
  if (elite == world.ordinary.end() || elite->ties.front().squad->members.empty()) return;
  const EnemyId member = elite->ties.front().squad->members.front();
  input::Observe apart;
  for (const auto& [id, squad] : world.squads) {
    for (const EnemyId each : squad->members) apart.enemies.push_back({.id = each, .island = IslandId{number_of(id)}});
  }
  const Millis dwell = role_of(world, *elite).cooperate.value().dwell;
  look_and_share(run, member);
  run.play(std::move(apart));
  advance(run, dwell + Millis{1});
}

void await_the_moment(MonitoredRun& run, const Setup& setup) {
  run.play(party_of(setup, setup.conditions.players, setup.party_position));
  advance(run, setup.at);
  place_and_wait(run, setup);
}

void miss_the_anchor(MonitoredRun& run, const Setup& setup) {
  const Anchor& disc = run.pack().anchors[profile_of(run, setup).anchor.value()];
  const Int beyond = disc.radius.value + 1;
  answer(run, {disc.pos.x + (disc.pos.x > 0 ? -beyond : beyond), disc.pos.y, disc.pos.z});
}

void wipe(MonitoredRun& run, const Setup& setup) { run.play(party_of(setup, 0)); }

void stall(MonitoredRun& run, const Setup& /*setup*/) {
  advance(run, run.pack().arrival.expiry);
  advance(run, Millis{1});
}

void stall_to_the_end(MonitoredRun& run, const Setup& /*setup*/) { advance(run, limits::run_time - run.world().now); }

void place_too_near(MonitoredRun& run, const Setup& /*setup*/) {
  answer(run, {0, run.pack().arrival.ring.min.value - 1, 0});
}

void place_too_far(MonitoredRun& run, const Setup& /*setup*/) {
  answer(run, {run.pack().arrival.ring.max.value, 1, 0});
}

void miss_the_footprint(MonitoredRun& run, const Setup& /*setup*/) {
  const Arrival& arrival = run.pack().arrival;
  place(run);
  advance(run, arrival.stagger - Millis{1});
  advance(run, Millis{1});
  answer(run, {arrival.ring.min.value, arrival.footprint.value, 1});
}

void enter_boss(MonitoredRun& run, const Setup& /*setup*/) {
  send_boss(run, std::nullopt);
  advance(run, run.pack().arrival.stagger);
}

void enter_boss_after_a_birth(MonitoredRun& run, const Setup& setup) {
  place(run);
  enter_boss(run, setup);
}

void fill_up(MonitoredRun& run, const Setup& setup) {
  const World& world = run.world();
  buy_until_no_room(run, setup);
  for (Int kills = 0; kills < kills_at_the_cap && !world.ordinary.empty(); ++kills) {
    run.play(input::Killed{world.ordinary.front().id});
    advance(run, Millis{1});
  }
}

void enter_boss_at_the_cap(MonitoredRun& run, const Setup& setup) {
  buy_until_no_room(run, setup);
  enter_boss(run, setup);
}

void favour_one_area(MonitoredRun& run, const Setup& setup) {
  Rolls rolls = setup.rolls;
  // Nothing is placed, so each purchase is paid for by the refund of the last.
  for (Int purchase = 2; purchase <= purchases_to_neglect; ++purchase) {
    rolls.area = AreaId{purchase < purchases_to_neglect ? 1 : 2};
    run.play(input::Advance{longest_wait(run.pack(), profile_of(run, setup))}, rolls);
  }
}

} // namespace muster::properties::scripts
