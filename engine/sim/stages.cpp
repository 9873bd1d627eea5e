// The course of a match: its stages and bosses, the plan's timed inputs, and random changes to host meters.
#include "host.hpp"

#include "rules/spawning/party.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Millis longest_fight{180'000};
constexpr Millis wait_after_boss{20'000};
constexpr Millis vary_meters_every{10'000};

void begin_activity(Host& host, Activity activity, Millis length) {
  host.progress.activity = activity;
  host.progress.activity_ends = now(host) + length;
}

void next_stage(Host& host) {
  const StageProgress& progress = host.progress;
  if (progress.number == limits::stage_number) return begin_activity(host, Activity::leaving, limits::run_time);
  const std::size_t next = index_of(progress.stage) + (host.plan.onward ? 1 : 0);
  begin_stage(host, static_cast<StageId>(next % host.pack.stages.size()), progress.number + 1);
}

void end_exploring(Host& host) {
  const std::optional<Boss>& boss = host.pack.stages[host.progress.stage].boss;
  if (!boss) return host.plan.onward ? next_stage(host) : begin_activity(host, Activity::leaving, limits::run_time);
  if (!rules::anyone_lives(host.run.snapshot())) return; // wait for a respawn
  host.progress.fight = {family_health(host, *boss)};
  if (host.enter_boss(*boss)) return begin_activity(host, Activity::boss_fight, longest_fight);
  ++host.progress.bosses_without_place;
  next_stage(host);
}

void update_activity(Host& host) {
  const Activity activity = host.progress.activity;
  if (activity == Activity::boss_fight && host.run.snapshot().population.boss.count == 0) {
    return begin_activity(host, Activity::leaving, wait_after_boss);
  }
  if (now(host) < host.progress.activity_ends) return;
  if (activity == Activity::exploring) return end_exploring(host);
  if (activity == Activity::boss_fight) ++host.progress.fights_abandoned;
  next_stage(host);
}

void play_script(Host& host) {
  const std::vector<TimedInput>& script = host.plan.script;
  std::size_t& played = host.progress.next_timed;
  while (played < script.size() && script[played].at <= now(host)) send_input(host, script[played++].action);
}

bool is_scripted(const Plan& plan, const Meter& meter) {
  return std::ranges::any_of(plan.script, [&](const TimedInput& timed) {
    const auto* change = std::get_if<input::Meter>(&timed.action);
    return change != nullptr && change->meter == meter.name;
  });
}

void vary_host_meters(Host& host) {
  if (now(host) < host.progress.meters_varied_at + vary_meters_every) return;
  host.progress.meters_varied_at = now(host);
  for (const Meter& meter : host.pack.meters) {
    if (!meter.host || is_scripted(host.plan, meter)) continue;
    const Int stride = std::max<Int>((meter.bounds.max - meter.bounds.min) / 3, 1);
    send_input(host, input::Meter{.meter = meter.name, .add = draw_in(host.random, {0, 2 * stride}) - stride});
  }
}

} // namespace

void begin_stage(Host& host, StageId stage, Int number) {
  host.progress.stage = stage;
  host.progress.number = number;
  begin_activity(host, Activity::exploring, host.plan.stage_time);
  host.gather_party();
  send_input(host, input::StartStage{host.pack.stages[stage].name, number});
}

void run_stages(Host& host) {
  update_activity(host);
  play_script(host);
  vary_host_meters(host);
}

Millis next_in_course(const Host& host) {
  const StageProgress& progress = host.progress;
  Millis next = progress.activity_ends;
  if (progress.next_timed < host.plan.script.size()) next = least(next, host.plan.script[progress.next_timed].at);
  const bool varies = std::ranges::any_of(host.pack.meters, &Meter::host);
  return varies ? least(next, progress.meters_varied_at + vary_meters_every) : next;
}

} // namespace muster::sim
