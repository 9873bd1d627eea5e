// Commands that pass time: slices, hitches, and the moments on either side of every deadline.
#include "commands.hpp"
#include "properties/monitors/terms.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Mostly within the range, and otherwise just outside it.
Int near_range(Range<Int> range, Dice& dice) {
  if (dice.one_in(12)) return dice.either({range.min - 1, range.max + 1});
  return dice.either({range.min, range.max, dice.between(range.min, range.max)});
}

Int some_index(std::size_t count, Dice& dice) {
  return near_range({0, std::max<Int>(static_cast<Int>(count) - 1, 0)}, dice);
}

Rolls some_rolls(const World& world, Dice& dice) {
  const Profile& profile = active_profile(world);
  Rolls rolls;
  if (!dice.one_in(3)) rolls.cadence = Millis{near_range({profile.cadence.min.value, profile.cadence.max.value}, dice)};
  if (dice.one_in(2)) {
    rolls.mode = dice.among(all_modes);
    if (dice.one_in(2)) rolls.choice = some_index(choices_in(profile, *rolls.mode), dice);
  }
  if (dice.one_in(2)) rolls.size = near_range(profile.group_size, dice);
  if (dice.one_in(8)) rolls.members = {some_index(profile.pool.size(), dice), some_index(profile.pool.size(), dice)};
  if (dice.one_in(3) && !world.party.empty()) rolls.area = dice.among(world.party).player.area;
  return rolls;
}

void add_profile_deadlines(const World& world, Dice& dice, std::vector<Millis>& moments) {
  const Profile& profile = active_profile(world);
  moments.push_back(dice.among(profile.scale.time).from);
  if (world.saving) moments.push_back(world.saving->drawn_at + profile.patience);
  if (world.boss_entry) moments.push_back(world.boss_entry->at + boss_of(world)->entry_burst.window);
  const Mode mode = dice.among(all_modes);
  if (choices_in(profile, mode) == 0) return;
  const Range<Millis> open = when_of(world, {mode, dice.below(choices_in(profile, mode))}).time;
  moments.push_back(open.min);
  if (open.max < limits::run_time) moments.push_back(open.max);
}

void add_enemy_deadlines(const World& world, const Body& body, std::vector<Millis>& moments) {
  const Pack& pack = *world.pack;
  moments.push_back(body.ready_at);
  if (body.attacked_at) moments.push_back(*body.attacked_at + pack.roles[pack.kinds[body.kind].role].cooldown);
  if (body.squad->shared_at) moments.push_back(*body.squad->shared_at + pack.squads.report);
  if (body.known.empty()) return;
  moments.push_back(world.observed_at + pack.squads.sight);
  moments.push_back(body.known.front().at + pack.squads.memory);
}

} // namespace

void advance_to_one_of(Session& session, std::vector<Millis> moments, Dice& dice) {
  std::erase_if(moments, [&](Millis moment) { return moment < session.world().now; });
  if (moments.empty()) return;
  // The nearer of two, since a far jump passes every other deadline.
  const Millis moment = std::min({dice.among(moments), dice.among(moments)});
  advance_to(session, moment + Millis{dice.between(-1, 1)}, dice);
}

void advance_to(Session& session, Millis time, Dice& dice) {
  const World& world = session.world();
  const input::Advance advance{std::max(std::min(time, limits::run_time) - world.now, Millis{1})};
  const bool rolled = world.profile && dice.one_in(4);
  session.play(advance, rolled ? std::optional{some_rolls(world, dice)} : std::nullopt);
}

void pass_a_frame(Session& session, Dice& dice) {
  session.play(input::Advance{Millis{dice.either<Int>({0, 1, 1, 16, 33, dice.between(1, 500)})}});
}

void await_opportunity(Session& session, Dice& dice) {
  const Range<Millis> due = session.world().interval.due;
  const Millis within{dice.between(due.min.value, due.max.value)};
  advance_to(session, dice.either({due.min - Millis{1}, due.min, within, due.max, due.max, due.max}), dice);
}

void await_deadline(Session& session, Dice& dice) {
  const World& world = session.world();
  const Arrival& arrival = session.pack().arrival;
  std::vector<Millis> moments;
  if (world.last_birth) moments.push_back(*world.last_birth + arrival.stagger);
  if (!world.queue.empty()) moments.push_back(world.queue.front().squad->bought_at + arrival.expiry);
  if (world.profile) add_profile_deadlines(world, dice, moments);
  advance_to_one_of(session, std::move(moments), dice);
}

void await_enemy_deadline(Session& session, Dice& dice) {
  const World& world = session.world();
  std::vector<Millis> moments;
  if (!world.ordinary.empty()) add_enemy_deadlines(world, world.ordinary.back(), moments);
  if (!world.family.empty()) add_enemy_deadlines(world, dice.among(world.family), moments);
  advance_to_one_of(session, std::move(moments), dice);
}

void hitch(Session& session, Dice& dice) {
  const World& world = session.world();
  const Millis cadence = world.profile ? active_profile(world).cadence.max : Millis{1000};
  const Millis jitter{dice.between(0, 999)};
  const Millis length = dice.one_in(40) ? Millis{dice.between(1, limits::run_time.value / 64)}
                                        : cadence * dice.either<Int>({2, 3, 10, 100}) + jitter;
  advance_to(session, world.now + length, dice);
}

} // namespace muster::properties
