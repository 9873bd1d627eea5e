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

Rolls some_rolls(const World& world, Random& random) {
  const Profile& profile = active_profile(world);
  Rolls rolls;
  if (!random.one_in(3))
    rolls.cadence = Millis{near_range({profile.cadence.min.value, profile.cadence.max.value}, random)};
  if (random.one_in(2)) {
    rolls.mode = random.among(all_modes);
    if (random.one_in(2)) rolls.choice = some_index(choices_in(profile, *rolls.mode), random);
  }
  if (random.one_in(2)) rolls.size = near_range(profile.group_size, random);
  if (random.one_in(8))
    rolls.members = {some_index(profile.pool.size(), random), some_index(profile.pool.size(), random)};
  if (random.one_in(3) && !world.party.empty()) rolls.area = random.among(world.party).area;
  return rolls;
}

void add_profile_deadlines(const World& world, Random& random, std::vector<Millis>& moments) {
  const Profile& profile = active_profile(world);
  moments.push_back(random.among(profile.scale.time).from);
  if (world.saving) moments.push_back(world.saving->drawn_at + profile.patience);
  if (world.boss_entry) moments.push_back(world.boss_entry->at + boss_of(world)->entry_burst.window);
  const Mode mode = random.among(all_modes);
  if (choices_in(profile, mode) == 0) return;
  const Range<Millis> open = when_of(world, {mode, random.below(choices_in(profile, mode))}).time;
  moments.push_back(open.min);
  if (open.max < limits::run_time) moments.push_back(open.max);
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
  const bool rolled = world.profile && random.one_in(4);
  run.play(advance, rolled ? std::optional{some_rolls(world, random)} : std::nullopt);
}

void pass_a_frame(MonitoredRun& run, Random& random) {
  run.play(input::Advance{Millis{random.either<Int>({0, 1, 1, 16, 33, random.between(1, 500)})}});
}

void await_opportunity(MonitoredRun& run, Random& random) {
  const Range<Millis> due = run.world().interval.due;
  const Millis within{random.between(due.min.value, due.max.value)};
  advance_to(run, random.either({due.min - Millis{1}, due.min, within, due.max, due.max, due.max}), random);
}

void await_deadline(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const Arrival& arrival = run.pack().arrival;
  std::vector<Millis> moments;
  if (world.last_birth) moments.push_back(*world.last_birth + arrival.stagger);
  if (!world.queue.empty()) moments.push_back(world.queue.front().squad->bought_at + arrival.expiry);
  if (world.profile) add_profile_deadlines(world, random, moments);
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
  const Millis cadence = world.profile ? active_profile(world).cadence.max : Millis{1000};
  const Millis jitter{random.between(0, 999)};
  const Millis length = random.one_in(40) ? Millis{random.between(1, limits::run_time.value / 64)}
                                          : cadence * random.either<Int>({2, 3, 10, 100}) + jitter;
  advance_to(run, world.now + length, random);
}

} // namespace muster::properties
