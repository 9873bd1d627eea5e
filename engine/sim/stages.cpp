// The course of a match: its stages and bosses, the plan's timed inputs, and random changes to host meters.
#include "world.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Millis longest_fight{180'000};
constexpr Millis wait_after_boss{20'000};
constexpr Millis vary_meters_every{10'000};

void begin_activity(World& world, Activity activity, Millis length) {
  world.progress.activity = activity;
  world.progress.activity_ends = now(world) + length;
}

void next_stage(World& world) {
  const StageProgress& progress = world.progress;
  if (progress.number == limits::stage_number) return begin_activity(world, Activity::leaving, limits::run_time);
  begin_stage(world, static_cast<StageId>((index_of(progress.stage) + 1) % world.pack.stages.size()),
              progress.number + 1);
}

void end_exploring(World& world) {
  const std::optional<Boss>& boss = world.pack.stages[world.progress.stage].boss;
  if (!boss) return next_stage(world);
  if (std::ranges::none_of(world.bots, &Player::alive, &Bot::player)) return; // wait for a respawn
  world.progress.fight = {family_health(world, *boss)};
  if (enter_boss(world, *boss)) return begin_activity(world, Activity::boss_fight, longest_fight);
  ++world.log.counts.bosses_without_place;
  next_stage(world);
}

void update_activity(World& world) {
  const Activity activity = world.progress.activity;
  if (activity == Activity::boss_fight && world.run.snapshot().population.boss.count == 0) {
    return begin_activity(world, Activity::leaving, wait_after_boss);
  }
  if (now(world) < world.progress.activity_ends) return;
  if (activity == Activity::exploring) return end_exploring(world);
  if (activity == Activity::boss_fight) ++world.log.counts.fights_abandoned;
  next_stage(world);
}

void play_script(World& world) {
  const std::vector<TimedInput>& script = world.plan.script;
  std::size_t& played = world.progress.next_timed;
  while (played < script.size() && script[played].at <= now(world)) send_input(world, script[played++].action);
}

bool is_scripted(const Plan& plan, const Meter& meter) {
  return std::ranges::any_of(plan.script, [&](const TimedInput& timed) {
    const auto* change = std::get_if<input::Meter>(&timed.action);
    return change != nullptr && change->meter == meter.name;
  });
}

void vary_host_meters(World& world) {
  if (now(world) < world.progress.meters_varied_at + vary_meters_every) return;
  world.progress.meters_varied_at = now(world);
  for (const Meter& meter : world.pack.meters) {
    if (!meter.host || is_scripted(world.plan, meter)) continue;
    const Int stride = std::max<Int>((meter.bounds.max - meter.bounds.min) / 3, 1);
    send_input(world, input::Meter{.meter = meter.name, .add = draw_in(world.random, {0, 2 * stride}) - stride});
  }
}

} // namespace

void begin_stage(World& world, StageId stage, Int number) {
  world.progress.stage = stage;
  world.progress.number = number;
  begin_activity(world, Activity::exploring, world.plan.stage_time);
  place_bots_at_start(world);
  send_party(world);
  send_input(world, input::StartStage{world.pack.stages[stage].name, number});
}

void run_stages(World& world) {
  update_activity(world);
  play_script(world);
  vary_host_meters(world);
}

} // namespace muster::sim
