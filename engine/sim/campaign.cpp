// The course of a match: stages, their bosses, and what the host tells meters and squads.
#include "field.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Millis longest_fight{180'000};
constexpr Millis lingering{20'000};
constexpr Millis wander_every{10'000};

void begin_act(Field& field, Act act, Millis length) {
  field.campaign.act = act;
  field.campaign.act_ends = now(field) + length;
}

void next_stage(Field& field) {
  const Campaign& campaign = field.campaign;
  if (campaign.number == limits::stage_number) return begin_act(field, Act::leaving, limits::run_time);
  begin_stage(field, static_cast<StageId>((index_of(campaign.stage) + 1) % field.pack.stages.size()),
              campaign.number + 1);
}

void end_exploring(Field& field) {
  const std::optional<Boss>& boss = field.pack.stages[field.campaign.stage].boss;
  if (!boss) return next_stage(field);
  if (std::ranges::none_of(field.heroes, &Player::alive, &Hero::player)) return; // the boss waits for somebody
  if (bring_boss(field, *boss)) return begin_act(field, Act::boss_fight, longest_fight);
  ++field.log.counts.bosses_without_place;
  next_stage(field);
}

void move_on(Field& field) {
  const Act act = field.campaign.act;
  if (act == Act::boss_fight && field.run.snapshot().population.boss.count == 0) {
    return begin_act(field, Act::leaving, lingering);
  }
  if (now(field) < field.campaign.act_ends) return;
  if (act == Act::exploring) return end_exploring(field);
  if (act == Act::boss_fight) ++field.log.counts.fights_abandoned;
  next_stage(field);
}

void play_script(Field& field) {
  const std::vector<Scripted>& script = field.plan.script;
  std::size_t& played = field.campaign.scripted;
  while (played < script.size() && script[played].at <= now(field)) tell(field, script[played++].action);
}

bool is_scripted(const Plan& plan, const Meter& meter) {
  return std::ranges::any_of(plan.script, [&](const Scripted& scripted) {
    const auto* change = std::get_if<input::Meter>(&scripted.action);
    return change != nullptr && change->meter == meter.name;
  });
}

void let_meters_wander(Field& field) {
  if (now(field) < field.campaign.wandered_at + wander_every) return;
  field.campaign.wandered_at = now(field);
  for (const Meter& meter : field.pack.meters) {
    if (!meter.host || is_scripted(field.plan, meter)) continue;
    const Int stride = std::max<Int>((meter.bounds.max - meter.bounds.min) / 3, 1);
    tell(field, input::Meter{.meter = meter.name, .add = draw_in(field.random, {0, 2 * stride}) - stride});
  }
}

} // namespace

void begin_stage(Field& field, StageId stage, Int number) {
  field.campaign.stage = stage;
  field.campaign.number = number;
  begin_act(field, Act::exploring, field.plan.stage_time);
  gather_at_start(field);
  tell_party(field);
  tell(field, input::StartStage{field.pack.stages[stage].name, number});
}

void run_campaign(Field& field) {
  move_on(field);
  play_script(field);
  let_meters_wander(field);
}

} // namespace muster::sim
