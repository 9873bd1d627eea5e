// Plans for elites, phases and cues.
#include "plans.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// In the least setting that the conditions allow, at their first moment from `earliest`, if `happens` then.
std::optional<Plan> moment_for(World world, Site site, const When& when, Millis earliest, auto happens) {
  const Pack& pack = *world.pack;
  const Millis at = std::max({earliest, when.time.min, Millis{1}});
  if (when.players.min > pack.max_players || at > limits::run_time) return std::nullopt;
  world.stage_number = when.stage_number.min;
  world.party.resize(static_cast<std::size_t>(when.players.min));
  for (const DifficultyId difficulty : pack.difficulties.ids()) {
    world.difficulty = difficulty;
    const Readings readings = pass_to(world, at);
    if (happens(world, readings)) return Plan{{site, difficulty, world.stage_number, when.players.min}, at};
  }
  return std::nullopt;
}

const Kind& leader_of(const Pack& pack, const Plan& plan) { return pack.kinds[plan.group.front().kind]; }

/// Any ordinary enemy will do for one that is no supporter.
bool joins_anyone(const Pack& pack, const Kind& kind) {
  const Role& role = pack.roles[kind.role];
  return kind.elite && role.cooperate && role.cooperate->partners > 0 && role.stance != Stance::support;
}

/// Only the first member of `first` is placed, and the rest have expired by the second purchase.
std::optional<Plan> one_after_the_other(const Pack& pack, Plan first, const Plan& second, Millis dwell) {
  const auto terms_of = [](const Setting& is) { return std::tuple{is.difficulty, is.stage_number, is.players}; };
  if (terms_of(first.setting) != terms_of(second.setting) || !second.round) return std::nullopt;
  World world = world_at(pack, first.setting.site);
  world.bank = active_profile(world).ceiling;
  tally(world, first.group.front().kind, false, 1);
  const Millis at = std::max(first.at, second.at) + *second.round;
  const Millis end = at + longest_wait(pack, active_profile(world)) * spare_waits + dwell;
  if (misfit(world, second.group) || at > second.open_until || end > limits::run_time) return std::nullopt;
  first.second = {at, second.rolls};
  first.second->rolls.area = AreaId{1};
  return first;
}

} // namespace

bool is_steady(const Pack& pack, Site site) {
  const Profile& profile = pack.profiles[site.profile];
  if (site.phase != Phase::fight && !(profile.next.empty() && pack.stages[site.stage].cues.empty())) return false;
  const auto moves = [](const Meter& meter) { return meter.drift || meter.kills; };
  const Readings start = first_world(pack, DifficultyId{}).meters.real;
  const auto scales = [&](const MeterScale& scale) { return value_under(scale, start) != unit_factor; };
  return std::ranges::none_of(pack.meters, moves) && std::ranges::none_of(profile.cadence_scale, scales);
}

std::optional<Plan> cooperation_plan(const Pack& pack, const std::vector<Plan>& plans) {
  for (const Plan& elite : plans) {
    const Kind& kind = leader_of(pack, elite);
    if (!joins_anyone(pack, kind)) continue;
    for (const Plan& ordinary : plans) {
      if (leader_of(pack, ordinary).elite) continue;
      if (auto plan = one_after_the_other(pack, ordinary, elite, pack.roles[kind.role].cooperate->dwell)) return plan;
    }
  }
  return std::nullopt;
}

std::optional<Plan> phase_plan(const Pack& pack, Site site) {
  if (site.phase == Phase::fight) return std::nullopt;
  const auto changes = [](const World& world, const Readings& readings) {
    return due_successor(world, readings).has_value();
  };
  for (const Successor& next : pack.profiles[site.profile].next) {
    if (auto plan = moment_for(world_at(pack, site), site, next.when, next.after, changes)) return plan;
  }
  return std::nullopt;
}

std::optional<Plan> cue_plan(const Pack& pack, Site site) {
  if (site.phase == Phase::fight) return std::nullopt;
  for (const CueId id : pack.stages[site.stage].cues) {
    const Cue& cue = pack.cues[id];
    // A phase that begins in the same advance could reset the meter.
    const auto fires = [&](const World& world, const Readings& readings) {
      return holds(world, cue.when, readings) && (cue.when.meters.empty() || !due_successor(world, readings));
    };
    std::optional<Plan> plan = moment_for(world_at(pack, site), site, cue.when, cue.at, fires);
    if (!plan) continue;
    if (cue.anchor) plan->meeting = pack.anchors[*cue.anchor].pos;
    return plan;
  }
  return std::nullopt;
}

} // namespace muster::properties
