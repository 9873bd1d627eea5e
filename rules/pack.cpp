#include "pack.hpp"

#include <algorithm>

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

} // namespace

bool has_label(const Kind& kind, LabelId label) { return std::ranges::binary_search(kind.labels, label); }

Tuning<Int> tuning_of(const Pack& pack, const Profile* active) {
  Tuning<Int> tuning{pack.population.hard_cap, pack.population.boss_slots, pack.arrival.stagger};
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

Pack derive(Pack pack) {
  for (const KindId id : children_first(pack)) {
    Kind& kind = pack.kinds[id];
    kind.elite = kind.tier == "elite";
    kind.peak = family_peak(pack, kind);
    kind.slots = pack.population.descendants == Descendants::reserve ? kind.peak : 1;
    kind.max_alive = max_alive_rules(pack, kind);
    kind.exclusions = exclusion_parts(pack, kind);
  }
  return pack;
}

} // namespace muster
