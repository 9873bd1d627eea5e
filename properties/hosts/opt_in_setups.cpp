// Setups for elites, phases, cues, encounters and side directors.
#include "setups.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Tries the first moment from `earliest`, the fewest players and the lowest stage number that `when` allows. Returns
/// that setup if `happens` holds there on some difficulty.
std::optional<Setup> moment_for(World world, StartingPoint point, const When& when, Millis earliest, auto happens) {
  const Pack& pack = *world.pack;
  const Millis at = std::max({earliest, when.time.min, when.stage_time.min, Millis{1}});
  if (when.players.min > pack.max_players || at > limits::run_time) return std::nullopt;
  world.stage_number = when.stage_number.min;
  world.party.resize(static_cast<std::size_t>(when.players.min));
  for (const DifficultyId difficulty : pack.difficulties.ids()) {
    world.difficulty = difficulty;
    const MeterValues values = pass_to(world, at);
    if (happens(world, values)) return Setup{{point, difficulty, world.stage_number, when.players.min}, at};
  }
  return std::nullopt;
}

const Kind& leader_of(const Pack& pack, const Setup& setup) { return pack.kinds[setup.group.front().kind]; }

/// Whether the kind is an elite that joins any ordinary enemy. A supporter joins only those that it can support.
bool joins_anyone(const Pack& pack, const Kind& kind) {
  const Role& role = pack.roles[kind.role];
  return kind.elite && role.cooperate && role.cooperate->partners > 0 && role.stance != Stance::support;
}

/// Combines two purchases. Only the first member of `first` is placed, and the rest expire before the second purchase.
std::optional<Setup> one_after_the_other(const Pack& pack, Setup first, const Setup& second, Millis dwell) {
  const auto key_of = [](const Conditions& facts) {
    return std::tuple{facts.difficulty, facts.stage_number, facts.players};
  };
  if (key_of(first.conditions) != key_of(second.conditions) || !second.repeat_after) return std::nullopt;
  World world = world_at(pack, first.conditions.point);
  world.difficulty = first.conditions.difficulty;
  world.party.resize(index_of(first.conditions.players));
  world.lead().bank = active_profile(world, world.lead()).ceiling;
  add_to_counts(world, first.group.front().kind, false, 1);
  if (first.conditions.players > 1) world.area_room = share_of_limit(world, world.lead()) - world.committed;
  const Millis at = std::max(first.at, second.at) + *second.repeat_after;
  const Millis end = at + longest_wait(pack, active_profile(world, world.lead())) * spare_waits + dwell;
  if (why_unfit(world, world.lead(), second.group) || at > second.open_until || end > limits::run_time)
    return std::nullopt;
  first.second = {at, second.rolls};
  first.second->rolls.area = AreaId{1};
  return first;
}

/// The first moment at which a cue or an encounter is sure to be due.
std::optional<Setup> trigger_setup(const Pack& pack, StartingPoint point, const auto& row) {
  // A phase or an encounter that begins in the same advance could reset a meter that the row reads.
  const auto is_sure = [&](const World& world, const MeterValues& values) {
    const bool may_reset = due_successor(world, values) || !pack.stages[point.stage].encounters.empty();
    return holds(world, row.when, values) && (row.when.meters.empty() || !may_reset);
  };
  std::optional<Setup> setup =
      moment_for(world_at(pack, point), point, row.when, std::max(row.at, first_arrival(pack, point)), is_sure);
  if (setup && row.anchor) setup->party_position = pack.anchors[*row.anchor].pos;
  return setup;
}

} // namespace

bool buys_as_rolled(const Pack& pack, StartingPoint point) {
  const Profile& profile = pack.profiles[point.profile];
  if (point.boss != BossStatus::alive && !pack.stages[point.stage].encounters.empty()) return false;
  return profile.alongside.empty() && pack.rations.empty() && profile.promote.empty() && !profile.too_cheap &&
         profile.repeat == 1;
}

bool is_steady(const Pack& pack, StartingPoint point) {
  const Profile& profile = pack.profiles[point.profile];
  if (point.boss != BossStatus::alive && !(profile.next.empty() && pack.stages[point.stage].cues.empty())) return false;
  if (first_arrival(pack, point) > Millis{0}) return false;
  const auto moves = [](const Meter& meter) { return meter.drift || meter.kills; };
  const MeterValues start = first_world(pack, DifficultyId{}).meters.actual;
  const auto scales = [&](const MeterScale& scale) { return value_under(scale, start) != unit_factor; };
  return std::ranges::none_of(pack.meters, moves) && std::ranges::none_of(profile.cadence_scale, scales);
}

std::optional<Setup> cooperation_setup(const Pack& pack, const std::vector<Setup>& setups) {
  for (const Setup& elite : setups) {
    const Kind& kind = leader_of(pack, elite);
    if (!joins_anyone(pack, kind)) continue;
    for (const Setup& ordinary : setups) {
      if (leader_of(pack, ordinary).elite) continue;
      if (auto setup = one_after_the_other(pack, ordinary, elite, pack.roles[kind.role].cooperate->dwell)) return setup;
    }
  }
  return std::nullopt;
}

std::optional<Setup> phase_setup(const Pack& pack, StartingPoint point) {
  if (point.boss == BossStatus::alive) return std::nullopt;
  const auto changes = [](const World& world, const MeterValues& values) {
    return due_successor(world, values).has_value();
  };
  for (const Successor& next : pack.profiles[point.profile].next) {
    if (auto setup = moment_for(world_at(pack, point), point, next.when, next.after, changes)) return setup;
  }
  return std::nullopt;
}

std::optional<Setup> cue_setup(const Pack& pack, StartingPoint point) {
  if (point.boss == BossStatus::alive) return std::nullopt;
  for (const CueId id : pack.stages[point.stage].cues) {
    if (std::optional<Setup> setup = trigger_setup(pack, point, pack.cues[id])) return setup;
  }
  return std::nullopt;
}

std::optional<Setup> encounter_setup(const Pack& pack, StartingPoint point) {
  if (point.boss == BossStatus::alive) return std::nullopt;
  for (const Encounter& encounter : pack.stages[point.stage].encounters) {
    if (std::optional<Setup> setup = trigger_setup(pack, point, encounter)) return setup;
  }
  return std::nullopt;
}

std::optional<Setup> side_director_setup(const Pack& pack, StartingPoint point) {
  const auto goes_on = [](const World& world, const MeterValues& values) { return !due_successor(world, values); };
  const World world = world_at(pack, point);
  for (const ProfileId id : pack.profiles[point.profile].alongside) {
    const Profile& side = level_of(pack.profiles[id], 1);
    const Millis due = std::max(wait_for(side, longest_cadence(side), world.meters.actual), first_arrival(pack, point));
    if (std::optional<Setup> setup = moment_for(world, point, When{}, due, goes_on)) return setup;
  }
  return std::nullopt;
}

} // namespace muster::properties
