// Commands that pass time: slices, hitches, and the moments on either side of every deadline.
#include "commands.hpp"
#include "properties/monitors/restated_rules.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// A value that is usually within the range, and otherwise just outside it.
Int near_range(Range<Int> range, Random& random) {
  if (random.one_in(12)) return random.either({range.min - 1, range.max + 1});
  return random.either({range.min, range.max, random.between(range.min, range.max)});
}

Int some_index(std::size_t count, Random& random) {
  return near_range({0, std::max<Int>(static_cast<Int>(count) - 1, 0)}, random);
}

Millis some_wait(Range<Millis> range, Random& random) {
  return {near_range({range.min.value, range.max.value}, random)};
}

Rolls some_rolls(const World& world, const Director& director, Random& random) {
  const Profile& profile = active_profile(world, director);
  const Terms terms = terms_of(world, director);
  Rolls rolls;
  if (!random.one_in(3)) rolls.cadence = some_wait(terms.cadence, random);
  if (random.one_in(2)) {
    rolls.mode = random.among(all_modes);
    if (random.one_in(2)) rolls.choice = some_index(choices_in(profile, *rolls.mode), random);
  }
  if (random.one_in(2)) rolls.size = near_range(terms.group_size, random);
  if (random.one_in(8))
    rolls.members = {some_index(profile.pool.size(), random), some_index(profile.pool.size(), random)};
  if (random.one_in(3) && !world.party.empty()) rolls.area = random.among(world.party).area;
  if (profile.after_purchase && !random.one_in(3)) rolls.after_purchase = some_wait(*profile.after_purchase, random);
  return rolls_of(director.id, std::move(rolls));
}

void add_profile_deadlines(const World& world, const Director& director, Random& random, std::vector<Millis>& moments) {
  const Profile& profile = active_profile(world, director);
  if (const Millis step = next_step(profile.scale.coefficient, world.now); step < limits::run_time)
    moments.push_back(step);
  moments.push_back(random.among(profile.scale.time).from);
  if (director.saving) moments.push_back(director.saving->drawn_at + profile.patience);
  if (world.boss_entry) moments.push_back(world.boss_entry->at + boss_of(world)->entry_burst.window);
  const Mode mode = random.among(all_modes);
  if (choices_in(profile, mode) == 0) return;
  const When& when = when_of(world, director, {mode, random.below(choices_in(profile, mode))});
  moments.push_back(when.time.min);
  if (when.time.max < limits::run_time) moments.push_back(when.time.max);
  add_stage_time_edges(world, when, moments);
}

void add_enemy_deadlines(const World& world, const LivingEnemy& enemy, std::vector<Millis>& moments) {
  const Pack& pack = *world.pack;
  moments.push_back(enemy.ready_at);
  if (enemy.attacked_at) moments.push_back(*enemy.attacked_at + role_of(world, enemy).cooldown);
  if (enemy.squad->shared_at) moments.push_back(*enemy.squad->shared_at + pack.squads.report);
  if (enemy.known.empty()) return;
  moments.push_back(world.observed_at + pack.squads.sight);
  moments.push_back(enemy.known.front().at + pack.squads.memory);
}

} // namespace

const Director& some_director(const World& world, Random& random) {
  if (world.directors.size() == 1) return world.lead();
  const Director& director = random.among(world.directors);
  return director.profile ? director : world.directors.back();
}

Rolls rolls_of(DirectorId id, Rolls own) {
  own.director = id;
  return id == lead_director ? own : Rolls{.others = {std::move(own)}};
}

void add_stage_time_edges(const World& world, const When& when, std::vector<Millis>& moments) {
  if (when.stage_time.min > Millis{0}) moments.push_back(world.stage_started_at + when.stage_time.min);
  if (when.stage_time.max < limits::run_time) moments.push_back(world.stage_started_at + when.stage_time.max);
}

void advance_to_one_of(MonitoredRun& run, std::vector<Millis> moments, Random& random) {
  std::erase_if(moments, [&](Millis moment) { return moment < run.world().now; });
  if (moments.empty()) return;
  // Takes the nearer of two moments, since a long jump would pass every other deadline.
  const Millis moment = std::min({random.among(moments), random.among(moments)});
  advance_to(run, moment + Millis{random.between(-1, 1)}, random);
}

void advance_to(MonitoredRun& run, Millis time, Random& random) {
  const World& world = run.world();
  const input::Advance advance{std::max(std::min(time, limits::run_time) - world.now, Millis{1})};
  const Director& director = some_director(world, random);
  const bool rolled = director.profile && random.one_in(4);
  run.play(advance, rolled ? std::optional{some_rolls(world, director, random)} : std::nullopt);
}

void pass_a_frame(MonitoredRun& run, Random& random) {
  run.play(input::Advance{Millis{random.either<Int>({0, 1, 1, 16, 33, random.between(1, 500)})}});
}

void await_opportunity(MonitoredRun& run, Random& random) {
  const Range<Millis> due = some_director(run.world(), random).interval.due;
  const Millis within{random.between(due.min.value, due.max.value)};
  advance_to(run, random.either({due.min - Millis{1}, due.min, within, due.max, due.max, due.max}), random);
}

void await_deadline(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const Arrival& arrival = run.pack().arrival;
  std::vector<Millis> moments;
  if (world.last_birth) moments.push_back(*world.last_birth + arrival.stagger);
  if (!world.queue.empty()) moments.push_back(world.queue.front().squad->bought_at + arrival.expiry);
  const Director& director = some_director(world, random);
  if (director.profile) add_profile_deadlines(world, director, random, moments);
  advance_to_one_of(run, std::move(moments), random);
}

void await_enemy_deadline(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  std::vector<Millis> moments;
  if (!world.ordinary.empty()) add_enemy_deadlines(world, world.ordinary.back(), moments);
  if (!world.family.empty()) add_enemy_deadlines(world, random.among(world.family), moments);
  advance_to_one_of(run, std::move(moments), random);
}

void hitch(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const Director& director = some_director(world, random);
  const Millis cadence = director.profile ? terms_of(world, director).cadence.max : Millis{1000};
  const Millis jitter{random.between(0, 999)};
  const Millis length = random.one_in(40) ? Millis{random.between(1, limits::run_time.value / 64)}
                                          : cadence * random.either<Int>({2, 3, 10, 100}) + jitter;
  advance_to(run, world.now + length, random);
}

} // namespace muster::properties
