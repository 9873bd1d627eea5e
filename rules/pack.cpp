#include "pack.hpp"

#include <algorithm>
#include <limits>

namespace muster {
namespace {

Int family_peak(const Pack& pack, const Kind& kind) {
  Int children = 0;
  for (const KindCount& child : kind.splits_into) {
    children = std::min(children + child.count * pack.kinds[child.kind].peak, limits::population + 1);
  }
  return std::max<Int>(children, 1);
}

std::vector<std::size_t> max_alive_rules(const Pack& pack, const Kind& kind) {
  std::vector<std::size_t> rules;
  for (std::size_t rule = 0; rule < pack.population.max_alive.size(); ++rule) {
    if (has_label(kind, pack.population.max_alive[rule].label)) rules.push_back(rule);
  }
  return rules;
}

std::vector<ExclusionPart> exclusion_parts(const Pack& pack, const Kind& kind) {
  std::vector<ExclusionPart> parts;
  for (std::size_t rule = 0; rule < pack.exclude.size(); ++rule) {
    const bool first = has_label(kind, pack.exclude[rule].first);
    const bool second = has_label(kind, pack.exclude[rule].second);
    if (first || second) parts.push_back({rule, {first ? 1 : 0, second ? 1 : 0}});
  }
  return parts;
}

void apply(const Overrides& overrides, Profile& profile) {
  profile.cadence = overrides.cadence.value_or(profile.cadence);
  profile.limit = overrides.limit.value_or(profile.limit);
  if (!overrides.group_size) return;
  profile.group_size = *overrides.group_size;
  for (PoolEntry& entry : profile.pool) {
    if (!entry.own_size) entry.group_size = profile.group_size;
  }
}

/// For each row of `by_players`: a copy for the difficulties that have no overrides, and then one for each that has.
void make_variants(Profile& level) {
  level.variants.clear();
  if (!has_overrides(level)) return;
  Profile for_party = level;
  for (std::size_t row = 0; row < std::max<std::size_t>(level.by_players.size(), 1); ++row) {
    if (!level.by_players.empty()) apply(level.by_players[row], for_party);
    level.variants.push_back(for_party);
    for (const Overrides& overrides : level.by_difficulty) apply(overrides, level.variants.emplace_back(for_party));
  }
}

} // namespace

const Profile& variant_for(const Profile& level, DifficultyId difficulty, Int players) {
  const Int row = std::max<Int>(std::min<Int>(players, std::ssize(level.by_players)) - 1, 0);
  const auto named = std::ranges::find(level.by_difficulty, difficulty, &DifficultyOverrides::difficulty);
  const Int column = named != level.by_difficulty.end() ? named - level.by_difficulty.begin() + 1 : 0;
  return level.variants[index_of(row * (std::ssize(level.by_difficulty) + 1) + column)];
}

std::vector<const Profile*> forms_of(const Profile& profile) {
  std::vector<const Profile*> forms;
  for (const Profile& level : profile.levels.empty() ? std::span(&profile, 1) : std::span(profile.levels)) {
    if (level.variants.empty()) forms.push_back(&level);
    for (const Profile& variant : level.variants) forms.push_back(&variant);
  }
  return forms;
}

bool reads_entry_window(const Pack& pack, const Boss& boss) {
  return boss.entry_burst.outlast_boss || !boss.phases.empty() ||
         std::ranges::any_of(pack.kinds, [](const Kind& kind) { return !kind.summons.empty(); });
}

bool has_label(const Kind& kind, LabelId label) { return std::ranges::binary_search(kind.labels, label); }

Tuning<Int> tuning_of(const Pack& pack, const Profile* active, std::optional<StageId> stage) {
  Tuning<Int> tuning{pack.population.hard_cap, boss_reserve(pack, stage), pack.arrival.stagger};
  if (active != nullptr) {
    tuning.start_credits = active->start_credits;
    tuning.ceiling = active->ceiling;
    tuning.limit = active->limit;
  }
  return tuning;
}

std::vector<KindId> one_by_one(std::span<const KindCount> members) {
  std::vector<KindId> kinds;
  for (const KindCount& member : members) kinds.insert(kinds.end(), index_of(member.count), member.kind);
  return kinds;
}

// Not recursive: a family may be as deep as the pack has kinds.
std::vector<KindId> children_first(const Pack& pack) {
  std::vector<std::vector<KindId>> parents(pack.kinds.size());
  std::vector<std::size_t> children_left(pack.kinds.size());
  std::vector<KindId> order;
  for (const KindId id : pack.kinds.ids()) {
    for (const KindCount& child : pack.kinds[id].splits_into) parents[index_of(child.kind)].push_back(id);
    children_left[index_of(id)] = pack.kinds[id].splits_into.size();
    if (pack.kinds[id].splits_into.empty()) order.push_back(id);
  }
  for (std::size_t done = 0; done < order.size(); ++done) {
    for (const KindId parent : parents[index_of(order[done])]) {
      if (--children_left[index_of(parent)] == 0) order.push_back(parent);
    }
  }
  return order;
}

void derive_kinds(Pack& pack) {
  for (const KindId id : children_first(pack)) {
    Kind& kind = pack.kinds[id];
    kind.elite = kind.tier == "elite";
    kind.peak = family_peak(pack, kind);
    kind.slots = pack.population.descendants == Descendants::reserve ? kind.peak : 1;
    kind.max_alive = max_alive_rules(pack, kind);
    kind.exclusions = exclusion_parts(pack, kind);
  }
}

Pack derive(Pack pack) {
  derive_kinds(pack);
  for (Profile& profile : pack.profiles.rows) {
    if (profile.levels.empty()) make_variants(profile);
    std::ranges::for_each(profile.levels, make_variants);
  }
  Int& fewest = pack.population.least_reserve = std::numeric_limits<Int>::max();
  for (const StageId stage : pack.stages.ids()) fewest = std::min(fewest, boss_reserve(pack, stage));
  return pack;
}

} // namespace muster
