#include "restated_rules.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// How many times the coefficient has risen by then.
Int steps_at(const Coefficient& coefficient, Millis time) {
  if (time < coefficient.from) return 0;
  return std::min((time - coefficient.from).value / coefficient.every.value, coefficient.steps);
}

Int with_coefficient(const World& world, const Coefficient& coefficient, Millis time, Int rate) {
  const Int players = std::ssize(world.party);
  const Int risen = row_or_last(coefficient.start, players).value +
                    row_or_last(coefficient.gain, players).value * steps_at(coefficient, time);
  const Int value = risen * row_or_last(coefficient.stage, world.stage_number).value / unit_factor.value;
  const Factor factor{std::min(unit_factor.value + scale_down(value, coefficient.weight), limits::coefficient.value)};
  return std::min(scale_down(rate, factor), limits::rate.value);
}

/// `of_time` is the factor of `scale.time` at that time.
Int rate_under(const World& world, const Profile& profile, Millis time, Factor of_time, const MeterValues& values) {
  Int rate = profile.income.value;
  for (const Factor factor : {of_time, row_or_last(profile.scale.stage, world.stage_number),
                              profile.scale.difficulty[index_of(world.difficulty)],
                              row_or_last(profile.scale.players, std::ssize(world.party))}) {
    rate = rate * factor.value / unit_factor.value;
  }
  for (const MeterScale& scale : profile.scale.meters) {
    rate = rate * value_under(scale, values).value / unit_factor.value;
  }
  return profile.scale.coefficient ? with_coefficient(world, *profile.scale.coefficient, time, rate) : rate;
}

bool within_profile(const World& world, const Director& director, Members members) {
  return cost_of(*world.pack, members) <= active_profile(world, director).ceiling &&
         slots_of(world, members) <= terms_of(world, director).limit;
}

KindCount smallest_of(const World& world, const Director& director, const PoolEntry& entry, Mode mode) {
  return {entry.kind, mode == Mode::single ? size_of(terms_of(world, director), entry).min : 1};
}

/// `row` is a cue or an encounter.
bool is_triggered(const World& world, const auto& row, const MeterValues& values) {
  if (world.now < world.stage_started_at + row.at || !holds(world, row.when, values)) return false;
  return !row.near || !row.anchor || std::ranges::any_of(world.party, [&](const Player& player) {
    const Int distance = distance_squared(player.pos, world.pack->anchors[*row.anchor].pos);
    return player.alive && distance <= squared(*row.near);
  });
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

const Profile& active_profile(const World& world, const Director& director) {
  return level_of(world.pack->profiles[director.profile.value()], world.stage_number);
}

Terms terms_of(const Profile& level, DifficultyId difficulty, Int players) {
  Terms terms{level.cadence, level.limit, level.group_size};
  const auto replace = [&](const Overrides& row) {
    terms = {row.cadence.value_or(terms.cadence), row.limit.value_or(terms.limit),
             row.group_size.value_or(terms.group_size), terms.resizes_entries || row.group_size};
  };
  for (Int row = 0; row < std::ssize(level.by_players) && (row == 0 || row < players); ++row) {
    replace(level.by_players[index_of(row)]);
  }
  for (const DifficultyOverrides& row : level.by_difficulty) {
    if (row.difficulty == difficulty) replace(row);
  }
  return terms;
}

Terms terms_of(const World& world, const Director& director) {
  return terms_of(active_profile(world, director), world.difficulty, std::ssize(world.party));
}

Range<Int> size_of(const Terms& terms, const PoolEntry& entry) {
  return terms.resizes_entries && !entry.own_size ? terms.group_size : entry.group_size;
}

bool holds(const World& world, const When& when, const MeterValues& values) {
  const auto& allowed = when.difficulties;
  const auto is_met = [&](const MeterRange& range) { return range.values.contains(values[index_of(range.meter)]); };
  return when.time.contains(world.now) && when.stage_time.contains(world.now - world.stage_started_at) &&
         when.stage_number.contains(world.stage_number) && when.players.contains(std::ssize(world.party)) &&
         std::ranges::all_of(when.meters, is_met) && (!allowed || std::ranges::count(*allowed, world.difficulty) > 0);
}

Int present_rate(const World& world, const Director& director, const MeterValues& values) {
  const Profile& profile = active_profile(world, director);
  Factor of_time;
  for (const TimeRow& row : profile.scale.time) {
    if (row.from <= world.now) of_time = row.factor;
  }
  return rate_under(world, profile, world.now, of_time, values);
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
  for (const Successor& next : active_profile(world, world.lead()).next) {
    if (world.lead().started_at + next.after <= world.now && holds(world, next.when, values)) return next.profile;
  }
  return std::nullopt;
}

bool is_due(const World& world, const Cue& cue, const MeterValues& values) { return is_triggered(world, cue, values); }

bool is_due(const World& world, const Encounter& encounter, const MeterValues& values) {
  return is_triggered(world, encounter, values);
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

Millis next_step(const std::optional<Coefficient>& coefficient, Millis time) {
  if (!coefficient || steps_at(*coefficient, time) == coefficient->steps) return limits::run_time;
  return coefficient->from + coefficient->every * (steps_at(*coefficient, time) + 1);
}

Credits earned(const World& world, const Director& director, Range<Millis> time, Credits most) {
  const Profile& profile = active_profile(world, director);
  const std::vector<TimeRow>& rows = profile.scale.time;
  Credits sum;
  for (std::size_t row = 0; row < rows.size() && rows[row].from < time.max; ++row) {
    const Millis end = std::min(row + 1 < rows.size() ? rows[row + 1].from : limits::run_time, time.max);
    for (Millis from = std::max(rows[row].from, time.min); from < end;) {
      const Millis span = std::min(next_step(profile.scale.coefficient, from), end) - from;
      const Int rate = rate_under(world, profile, from, rows[row].factor, world.meters.actual);
      if (rate > (most - sum).value / span.value) return most; // the product could overflow
      sum += Credits{rate * span.value};
      from += span;
    }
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

Int ordinary_cap(const World& world, Int family_slots) {
  const Population& population = world.pack->population;
  const Boss* boss = boss_of(world);
  const Int reserve = boss == nullptr ? population.boss_slots : boss->slots.value_or(population.boss_slots);
  return population.hard_cap - std::max(reserve, family_slots);
}

Int free_slots(const World& world, const Director& director) {
  const Int limit = std::min(terms_of(world, director).limit, ordinary_cap(world, world.family_slots));
  return std::min(limit - world.committed, world.area_room);
}

Int share_of_limit(const World& world, const Director& director) {
  const Int limit = std::clamp<Int>(ordinary_cap(world, 0), 0, terms_of(world, director).limit);
  return limit * world.pack->population.area_share.value / unit_factor.value;
}

std::size_t choices_in(const Profile& profile, Mode mode) {
  return mode == Mode::premade ? profile.templates.size() : profile.pool.size();
}

const When& when_of(const World& world, const Director& director, Choice choice) {
  const Profile& profile = active_profile(world, director);
  if (choice.mode == Mode::premade) return world.pack->templates[profile.templates[choice.index]].when;
  return profile.pool[choice.index].when;
}

std::vector<KindCount> smallest_group(const World& world, const Director& director, Choice choice) {
  const Profile& profile = active_profile(world, director);
  if (choice.mode == Mode::premade) return world.pack->templates[profile.templates[choice.index]].members;
  const PoolEntry& entry = profile.pool[choice.index];
  KindCount group = smallest_of(world, director, entry, choice.mode);
  if (choice.promotion) group.kind = entry.promotions[*choice.promotion].kind;
  return {group};
}

bool on_offer(const World& world, const Director& director, Choice choice) {
  return on_offer(world, director, choice, world.meters.actual);
}

bool on_offer(const World& world, const Director& director, Choice choice, const MeterValues& values) {
  const Profile& profile = active_profile(world, director);
  if (index_of(choice.mode) >= all_modes.size() || choice.index >= choices_in(profile, choice.mode)) return false;
  if (profile.modes[index_of(choice.mode)].value == 0) return false;
  if (!holds(world, when_of(world, director, choice), values)) return false;
  if (choice.mode == Mode::premade) {
    const Template& premade = world.pack->templates[profile.templates[choice.index]];
    return premade.weight.value > 0 && within_profile(world, director, premade.members);
  }
  const PoolEntry& entry = profile.pool[choice.index];
  if (entry.category && profile.categories[*entry.category].weight.value == 0) return false;
  return entry.weight.value > 0 &&
         within_profile(world, director, std::array{smallest_of(world, director, entry, choice.mode)});
}

bool is_barred(const World& world, const Director& director, Choice choice) {
  return world.pack->population.skip_barred &&
         !keeps_every_max_alive(world, smallest_group(world, director, {choice.mode, choice.index}));
}

std::optional<SkipReason> why_unfit(const World& world, const Director& director, Members members) {
  if (slots_of(world, members) > free_slots(world, director)) return SkipReason::no_room;
  if (!keeps_every_max_alive(world, members)) return SkipReason::max_alive;
  if (cost_of(*world.pack, members) > director.bank) return SkipReason::no_credits;
  return std::nullopt;
}

} // namespace muster::properties
