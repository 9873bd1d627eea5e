#include "terms.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

Factor row_or_last(const std::vector<Factor>& rows, Int from_one) {
  return rows[static_cast<std::size_t>(std::clamp<Int>(from_one, 1, std::ssize(rows)) - 1)];
}

Int rate_under(const World& world, Factor of_time) {
  const Profile& profile = active_profile(world);
  Int rate = profile.income.value;
  for (const Factor factor : {of_time, row_or_last(profile.scale.stage, world.stage_number),
                              profile.scale.difficulty[index_of(world.difficulty)],
                              row_or_last(profile.scale.players, std::ssize(world.party))}) {
    rate = rate * factor.value / unit_factor.value;
  }
  return rate;
}

bool holds(const World& world, const When& when) {
  const auto& allowed = when.difficulties;
  return when.time.contains(world.now) && when.stage_number.contains(world.stage_number) &&
         when.players.contains(std::ssize(world.party)) &&
         (!allowed || std::find(allowed->begin(), allowed->end(), world.difficulty) != allowed->end());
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
    if (answers_to(*world.pack, member.kind, rule.label)) added += member.count;
  }
  return added == 0 || world.by_label[index_of(rule.label)] + added <= rule.most;
}

} // namespace

const Profile& active_profile(const World& world) { return world.pack->profiles[world.profile.value()]; }

bool answers_to(const Pack& pack, KindId kind, LabelId label) {
  const std::vector<LabelId>& labels = pack.kinds[kind].labels;
  return std::find(labels.begin(), labels.end(), label) != labels.end();
}

bool excluded_pair(const Pack& pack, KindId first, KindId second) {
  return std::any_of(pack.exclude.begin(), pack.exclude.end(), [&](const Exclusion& rule) {
    return (answers_to(pack, first, rule.first) && answers_to(pack, second, rule.second)) ||
           (answers_to(pack, first, rule.second) && answers_to(pack, second, rule.first));
  });
}

Credits earned(const World& world, Range<Millis> time, Credits most) {
  const std::vector<TimeRow>& rows = active_profile(world).scale.time;
  Credits sum;
  for (std::size_t row = 0; row < rows.size() && rows[row].from < time.max; ++row) {
    const Millis end = row + 1 < rows.size() ? std::min(rows[row + 1].from, time.max) : time.max;
    const Int ms = (end - std::max(rows[row].from, time.min)).value;
    if (ms <= 0) continue;
    const Int rate = rate_under(world, rows[row].factor);
    if (rate > (most - sum).value / ms) return most; // the product could overflow
    sum += Credits{rate * ms};
  }
  return sum;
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

Int ordinary_cap(const World& world) {
  const Population& population = world.pack->population;
  return population.hard_cap - std::max(population.boss_slots, world.family_slots);
}

Int free_slots(const World& world) {
  return std::min(active_profile(world).limit, ordinary_cap(world)) - world.committed;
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

bool on_offer(const World& world, Choice choice) {
  const Profile& profile = active_profile(world);
  if (index_of(choice.mode) >= all_modes.size() || choice.index >= choices_in(profile, choice.mode)) return false;
  if (profile.modes[index_of(choice.mode)].value == 0 || !holds(world, when_of(world, choice))) return false;
  if (choice.mode == Mode::premade) {
    const Template& premade = world.pack->templates[profile.templates[choice.index]];
    return premade.weight.value > 0 && within_profile(world, premade.members);
  }
  const PoolEntry& entry = profile.pool[choice.index];
  if (entry.category && profile.categories[*entry.category].weight.value == 0) return false;
  return entry.weight.value > 0 && within_profile(world, std::array{smallest_of(entry, choice.mode)});
}

std::optional<SkipReason> misfit(const World& world, Members members) {
  if (slots_of(world, members) > free_slots(world)) return SkipReason::no_room;
  for (const MaxAlive& rule : world.pack->population.max_alive) {
    if (!keeps(world, rule, members)) return SkipReason::max_alive;
  }
  if (cost_of(*world.pack, members) > world.bank) return SkipReason::no_credits;
  return std::nullopt;
}

} // namespace muster::properties
