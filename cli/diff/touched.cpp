#include "compare.hpp"

#include "settings.hpp"

#include <fmt/core.h>

#include <map>

namespace muster::cli {
namespace {

/// For each name, the fields behind it that most often move a bound.
using Traits = std::map<std::string, std::string>;

Traits label_traits(const Pack& pack) {
  Traits traits;
  for (const Kind& kind : pack.kinds)
    traits[kind.name] = fmt::format("{} {} {} {}", kind.cost.value, kind.peak, pack.roles[kind.role].name, kind.tier);
  for (const MaxAlive& rule : pack.population.max_alive)
    traits[pack.labels[rule.label].name] += fmt::format(" {}", rule.most);
  return traits;
}

std::string pace_of(const Pack& pack, const Profile& profile) {
  std::string text =
      fmt::format("{} {} {} {} {} {}", profile.income.value, profile.ceiling.value, profile.start_credits.value,
                  profile.cadence.min.value, profile.limit, profile.group_size.max);
  for (const PoolEntry& entry : profile.pool)
    text += fmt::format(" {} {}", pack.kinds[entry.kind].cost.value, entry.group_size.max);
  for (const Profile& level : profile.levels) text += pace_of(pack, level);
  for (const Successor& next : profile.next) text += fmt::format(" {}", next.after.value);
  return text + '\n';
}

Traits stage_traits(const Pack& pack) {
  Traits traits;
  for (const Stage& stage : pack.stages) {
    for (const Phase phase : all_phases) {
      for (const ProfileId profile : profiles_in(pack, stage, phase))
        traits[stage.name] += pace_of(pack, pack.profiles[profile]);
    }
  }
  return traits;
}

std::set<std::string> differing(Traits before, const Traits& after) {
  std::set<std::string> names;
  for (const auto& [name, trait] : after) {
    if (before[name] != trait) names.insert(name);
  }
  for (const auto& [name, trait] : before) {
    if (!after.contains(name)) names.insert(name);
  }
  return names;
}

} // namespace

Touched touched_by(const Packs& packs, const std::vector<Change>& odds) {
  Touched touched{differing(label_traits(*packs.before), label_traits(*packs.after)),
                  differing(stage_traits(*packs.before), stage_traits(*packs.after))};
  const Change* last = nullptr;
  for (const Change& change : odds) {
    // In each setting the first choice moved most. The others probably moved only because chances add up to 1.
    if (last == nullptr || last->setting != change.setting) touched.labels.insert(change.name);
    touched.stages.insert(*change.setting.stage);
    last = &change;
  }
  return touched;
}

} // namespace muster::cli
