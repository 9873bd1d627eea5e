// Commands of the fight: deaths, sightings and attacks.
#include "commands.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_killed = 24; ///< by one command
constexpr Int most_views = 6;   ///< in one `observe`
constexpr Int commands_in_a_fight = 12;

Position somewhere(Random& random) { return {random.between(-9999, 9999), 0, random.between(-9999, 9999)}; }

/// Usually a living enemy. Sometimes an enemy that has died or is still pending, as when the host's view lags.
EnemyId some_enemy(const World& world, Random& random) {
  if (alive(world) == 0 || random.one_in(12)) return EnemyId{random.between(0, number_of(world.last_enemy))};
  // Prefers the newest enemies, because they share a squad and their reaction windows are still open.
  if (!world.ordinary.empty() && !random.one_in(3)) {
    return world.ordinary.rbegin()[std::min<Int>(random.either<Int>({0, 0, 1, 2}), std::ssize(world.ordinary) - 1)].id;
  }
  const std::size_t index = random.below(static_cast<std::size_t>(alive(world)));
  return index < world.ordinary.size() ? world.ordinary[index].id : world.family[index - world.ordinary.size()].id;
}

PlayerId some_player(const World& world, Random& random) {
  return world.party.empty() || random.one_in(16) ? PlayerId{0} : random.among(world.party).id;
}

input::View some_view(const World& world, EnemyId id, Random& random) {
  input::View view{id};
  if (random.one_in(2)) view.pos = somewhere(random);
  for (Int looks = random.between(0, 2); looks > 0; --looks) {
    const PlayerId player = some_player(world, random);
    if (!random.one_in(8)) view.sees.push_back(player);
    if (!random.one_in(4)) view.clear_shot.push_back(player);
  }
  return view;
}

void kill_one(MonitoredRun& run, EnemyId id, Random& random) {
  input::Killed death{id, random.one_in(2) ? std::optional{somewhere(random)} : std::nullopt};
  if (has_meters(run.pack())) {
    if (random.one_in(2)) death.by = some_player(run.world(), random);
    if (random.one_in(2)) death.in_sight = random.one_in(2);
    if (random.one_in(2)) death.facing = somewhere(random);
  }
  run.play(death);
}

} // namespace

void kill(MonitoredRun& run, Random& random) {
  const std::deque<LivingEnemy>& living = run.world().ordinary;
  if (living.empty()) return;
  const EnemyId id = random.one_in(3) ? living.back().id : random.among(living).id;
  if (random.one_in(6)) {
    run.play(input::Retired{id});
  } else {
    kill_one(run, id, random);
  }
}

void kill_many(MonitoredRun& run, Random& random) {
  const std::deque<LivingEnemy>& living = run.world().ordinary;
  for (Int left = std::min<Int>(std::ssize(living), most_killed); left > 0 && !living.empty(); --left) {
    kill_one(run, living.front().id, random);
  }
}

void kill_boss_family(MonitoredRun& run, Random& random) {
  const std::deque<LivingEnemy>& family = run.world().family;
  for (Int left = random.either<Int>({1, 1, most_killed}); left > 0 && !family.empty(); --left) {
    kill_one(run, random.among(family).id, random);
  }
}

void observe(MonitoredRun& run, Random& random) {
  input::Observe observation;
  for (Int left = random.between(0, most_views); left > 0; --left) {
    const EnemyId id = some_enemy(run.world(), random);
    const bool listed = std::ranges::count(observation.enemies, id, &input::View::id) > 0;
    if (!listed) observation.enemies.push_back(some_view(run.world(), id, random));
  }
  run.play(std::move(observation));
}

void attack(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  input::Attack attempt{some_enemy(world, random), some_player(world, random)};
  const LivingEnemy* enemy = find_enemy(world, attempt.id);
  if (enemy != nullptr && !enemy->known.empty() && !random.one_in(4))
    attempt.player = random.among(enemy->known).player;
  if (random.one_in(3)) run.play(input::Observe{{{attempt.id, std::nullopt, {attempt.player}, {attempt.player}}}});
  // Between the sighting and the attack, the sight may lapse or the player may die.
  if (random.one_in(3)) random.either({await_enemy_deadline, await_enemy_deadline, change_party, wipe})(run, random);
  run.play(attempt);
}

void kill_an_observer(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  await_opportunity(run, random);
  place(run, random);
  place(run, random);
  if (world.ordinary.empty()) return;
  const EnemyId observer = world.ordinary.back().id;
  run.play(input::Observe{{{observer, std::nullopt, {some_player(world, random)}}}});
  pass_a_frame(run, random);
  kill_one(run, observer, random);
  // A member that is born into the squad now can learn of the sighting only from another member's report.
  place(run, random);
  advance_to(run, world.now + run.pack().squads.report, random);
}

void play_a_fight(MonitoredRun& run, Random& random) {
  if (random.one_in(2)) kill_many(run, random);
  place_next_group(run, random);
  for (Int done = 0; done < commands_in_a_fight; ++done) {
    random.either({observe, observe, attack, attack, pass_a_frame, await_enemy_deadline, await_enemy_deadline, kill,
                   change_party})(run, random);
  }
}

} // namespace muster::properties
