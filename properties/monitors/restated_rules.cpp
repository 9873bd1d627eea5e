#include "restated_rules.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

Int rate_under(const World& world, Factor of_time, const MeterValues& values) {
  const Profile& profile = active_profile(world);
  Int rate = profile.income.value;
  for (const Factor factor : {of_time, row_or_last(profile.scale.stage, world.stage_number),
                              profile.scale.difficulty[index_of(world.difficulty)],
                              row_or_last(profile.scale.players, std::ssize(world.party))}) {
    rate = rate * factor.value / unit_factor.value;
  }
  for (const MeterScale& scale : profile.scale.meters) {
    rate = rate * value_under(scale, values).value / unit_factor.value;
  }
  return rate;
}

bool within_profile(const World& world, Members members) {
  const Profile& profile = active_profile(world);
  return cost_of(*world.pack, members) <= profile.ceiling && slots_of(world, members) <= profile.limit;
}

KindCount smallest_of(const PoolEntry& entry, Mode mode) {
  return {entry.kind, mode == Mode::single ? entry.group_size.min : 1};
}

bool keeps(const World& world, const MaxAlive& rule, Members members) {
  Int added = 0;
  for (const KindCount& member : members) {
    if (carries_label(*world.pack, member.kind, rule.label)) added += member.count;
  }
  return added == 0 || world.by_label[index_of(rule.label)] + added <= rule.most;
}

} // namespace

const Profile& level_of(const Profile& profile, Int stage_number) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a profile is always a row of its pack
  return profile.levels.empty() ? profile : row_or_last(profile.levels, stage_number);
}

const Profile& active_profile(const World& world) {
  return level_of(world.pack->profiles[world.profile.value()], world.stage_number);
}

bool holds(const World& world, const When& when, const MeterValues& values) {
  const auto& allowed = when.difficulties;
  const auto is_met = [&](const MeterRange& range) { return range.values.contains(values[index_of(range.meter)]); };
  return when.time.contains(world.now) && when.stage_number.contains(world.stage_number) &&
         when.players.contains(std::ssize(world.party)) && std::ranges::all_of(when.meters, is_met) &&
         (!allowed || std::ranges::count(*allowed, world.difficulty) > 0);
}

Int present_rate(const World& world, const MeterValues& values) {
  Factor of_time;
  for (const TimeRow& row : active_profile(world).scale.time) {
    if (row.from <= world.now) of_time = row.factor;
  }
  return rate_under(world, of_time, values);
}

Millis wait_for(const Profile& profile, Millis drawn, const MeterValues& values) {
  for (const MeterScale& scale : profile.cadence_scale) {
    const Millis scaled{drawn.value * value_under(scale, values).value / unit_factor.value};
    drawn = std::clamp(scaled, Millis{1}, limits::run_time);
  }
  return drawn;
}

std::optional<ProfileId> due_successor(const World& world, const MeterValues& values) {
  if (!world.family.empty()) return std::nullopt;
  for (const Successor& next : active_profile(world).next) {
    if (world.profile_started_at + next.after <= world.now && holds(world, next.when, values)) return next.profile;
  }
  return std::nullopt;
}

bool is_due(const World& world, const Cue& cue, const MeterValues& values) {
  if (world.now < world.stage_started_at + cue.at || !holds(world, cue.when, values)) return false;
  return !cue.near || !cue.anchor || std::ranges::any_of(world.party, [&](const Player& player) {
    const Int distance = distance_squared(player.pos, world.pack->anchors[*cue.anchor].pos);
    return player.alive && distance <= squared(*cue.near);
  });
}

void drift(const World& world, MeterValues& values, Millis until) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Meter& meter = world.pack->meters.rows[index];
    if (!meter.drift) continue;
    const Int every = meter.drift->every.value;
    const Int ticks = (until - world.now + Millis{world.now.value % every}).value / every;
    const Int change = std::min(ticks, limits::meter) * meter.drift->by; // more ticks could overflow, and add nothing
    values[index] = std::clamp(values[index] + change, meter.bounds.min, meter.bounds.max);
  }
}

bool keeps_every_max_alive(const World& world, Members members) {
  return std::ranges::all_of(world.pack->population.max_alive,
                             [&](const MaxAlive& rule) { return keeps(world, rule, members); });
}

bool carries_label(const Pack& pack, KindId kind, LabelId label) {
  const std::vector<LabelId>& labels = pack.kinds[kind].labels;
  return std::ranges::find(labels, label) != labels.end();
}

bool excluded_pair(const Pack& pack, KindId first, KindId second) {
  return std::ranges::any_of(pack.exclude, [&](const Exclusion& rule) {
    return (carries_label(pack, first, rule.first) && carries_label(pack, second, rule.second)) ||
           (carries_label(pack, first, rule.second) && carries_label(pack, second, rule.first));
  });
}

Credits earned(const World& world, Range<Millis> time, Credits most) {
  const std::vector<TimeRow>& rows = active_profile(world).scale.time;
  Credits sum;
  for (std::size_t row = 0; row < rows.size() && rows[row].from < time.max; ++row) {
    const Millis end = row + 1 < rows.size() ? std::min(rows[row + 1].from, time.max) : time.max;
    const Int ms = (end - std::max(rows[row].from, time.min)).value;
    if (ms <= 0) continue;
    const Int rate = rate_under(world, rows[row].factor, world.meters.actual);
    if (rate > (most - sum).value / ms) return most; // the product could overflow
    sum += Credits{rate * ms};
  }
  return sum;
}

std::vector<KindId> kinds_in(Members members) {
  std::vector<KindId> kinds;
  for (const KindCount& member : members) kinds.insert(kinds.end(), index_of(member.count), member.kind);
  return kinds;
}

Credits cost_of(const Pack& pack, Members members) {
  Credits sum;
  for (const KindCount& member : members) sum += pack.kinds[member.kind].cost * member.count;
  return sum;
}

Int slots_of(const World& world, Members members) {
  Int sum = 0;
  for (const KindCount& member : members) sum += slots_of(world, member.kind) * member.count;
  return sum;
}

Int ordinary_cap(const Pack& pack, Int family_slots) {
  return pack.population.hard_cap - std::max(pack.population.boss_slots, family_slots);
}

Int free_slots(const World& world) {
  const Int limit = std::min(active_profile(world).limit, ordinary_cap(*world.pack, world.family_slots));
  return std::min(limit - world.committed, world.area_room);
}

Int share_of_limit(const World& world) {
  const Int limit = std::clamp<Int>(ordinary_cap(*world.pack, 0), 0, active_profile(world).limit);
  return limit * world.pack->population.area_share.value / unit_factor.value;
}

std::size_t choices_in(const Profile& profile, Mode mode) {
  return mode == Mode::premade ? profile.templates.size() : profile.pool.size();
}

const When& when_of(const World& world, Choice choice) {
  const Profile& profile = active_profile(world);
  if (choice.mode == Mode::premade) return world.pack->templates[profile.templates[choice.index]].when;
  return profile.pool[choice.index].when;
}

std::vector<KindCount> smallest_group(const World& world, Choice choice) {
  const Profile& profile = active_profile(world);
  if (choice.mode == Mode::premade) return world.pack->templates[profile.templates[choice.index]].members;
  return {smallest_of(profile.pool[choice.index], choice.mode)};
}

bool on_offer(const World& world, Choice choice) { return on_offer(world, choice, world.meters.actual); }

bool on_offer(const World& world, Choice choice, const MeterValues& values) {
  const Profile& profile = active_profile(world);
  if (index_of(choice.mode) >= all_modes.size() || choice.index >= choices_in(profile, choice.mode)) return false;
  if (profile.modes[index_of(choice.mode)].value == 0) return false;
  if (!holds(world, when_of(world, choice), values)) return false;
  if (choice.mode == Mode::premade) {
    const Template& premade = world.pack->templates[profile.templates[choice.index]];
    return premade.weight.value > 0 && within_profile(world, premade.members);
  }
  const PoolEntry& entry = profile.pool[choice.index];
  if (entry.category && profile.categories[*entry.category].weight.value == 0) return false;
  return entry.weight.value > 0 && within_profile(world, std::array{smallest_of(entry, choice.mode)});
}

bool is_barred(const World& world, Choice choice) {
  return world.pack->population.skip_barred && !keeps_every_max_alive(world, smallest_group(world, choice));
}

std::optional<SkipReason> why_unfit(const World& world, Members members) {
  if (slots_of(world, members) > free_slots(world)) return SkipReason::no_room;
  if (!keeps_every_max_alive(world, members)) return SkipReason::max_alive;
  if (cost_of(*world.pack, members) > world.bank) return SkipReason::no_credits;
  return std::nullopt;
}

} // namespace muster::properties
