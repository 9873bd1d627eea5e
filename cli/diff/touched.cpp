#include "compare.hpp"

#include "settings.hpp"

#include <fmt/format.h>

#include <map>

namespace muster::cli {
namespace {

/// For each name, the fields behind it that most often move a bound.
using Traits = std::map<std::string, std::string>;

std::string ration_text(const Pack& pack, std::optional<RationId> id) {
  if (!id) return "";
  return fmt::format(" every {} {}", pack.rations[*id].cooldown.value, pack.rations[*id].max_times.value_or(-1));
}

Traits label_traits(const Pack& pack) {
  Traits traits;
  for (const Kind& kind : pack.kinds)
    traits[kind.name] = fmt::format("{} {} {} {}", kind.cost.value, kind.peak, pack.roles[kind.role].name, kind.tier);
  for (const MaxAlive& rule : pack.population.max_alive)
    traits[pack.labels[rule.label].name] += fmt::format(" {}", rule.most);
  for (const Profile& profile : pack.profiles) {
    for (const PoolEntry& entry : profile.pool) {
      traits[pack.kinds[entry.kind].name] += ration_text(pack, entry.ration);
      for (const Promotion& promotion : entry.promotions) traits[pack.kinds[promotion.kind].name] += " promoted";
    }
  }
  for (const Kind& summoner : pack.kinds) {
    for (const TemplateId id : summoner.summons) {
      const Template& group = pack.templates[id];
      for (const KindCount& member : group.members)
        traits[pack.kinds[member.kind].name] += fmt::format(" {}{}", member.count, ration_text(pack, group.ration));
    }
  }
  return traits;
}

std::string coefficient_text(const Coefficient& coefficient) {
  std::string text =
      fmt::format(" {} {} {}", coefficient.weight.value, coefficient.from.value, coefficient.every.value);
  for (const std::vector<Factor>* table : {&coefficient.start, &coefficient.gain, &coefficient.stage}) {
    for (const Factor factor : *table) text += fmt::format(" {}", factor.value);
  }
  return text;
}

std::string pace_of(const Pack& pack, const Profile& profile) {
  std::string text =
      fmt::format("{} {} {} {} {} {}", profile.income.value, profile.ceiling.value, profile.start_credits.value,
                  profile.cadence.min.value, profile.limit, profile.group_size.max);
  text += fmt::format(" {} {} {} {}", profile.rest.value, profile.repeat, profile.too_cheap.value_or(0),
                      profile.after_purchase.value_or(Range<Millis>{}).min.value);
  if (profile.scale.coefficient) text += coefficient_text(*profile.scale.coefficient);
  for (const PoolEntry& entry : profile.pool) {
    text += fmt::format(" {} {} {} {}{}", pack.kinds[entry.kind].cost.value, entry.group_size.max,
                        entry.when.stage_time.min.value, entry.promotions.size(), ration_text(pack, entry.ration));
  }
  for (const TemplateId id : profile.templates) text += ration_text(pack, pack.templates[id].ration);
  for (const Profile& level : profile.levels) text += pace_of(pack, level);
  for (const Profile& variant : profile.variants) text += pace_of(pack, variant);
  for (const Successor& next : profile.next) text += fmt::format(" {}", next.after.value);
  return text + '\n';
}

std::string stage_trait(const Pack& pack, const Stage& stage) {
  std::string text;
  for (const Phase phase : all_phases) {
    for (const ProfileId profile : profiles_in(pack, stage, phase)) text += pace_of(pack, pack.profiles[profile]);
    for (const TemplateId id : summoned_in(pack, stage, phase)) {
      const Template& group = pack.templates[id];
      text += fmt::format("summon {}{}\n", one_by_one(group.members).size(), ration_text(pack, group.ration));
    }
  }
  for (const Encounter& encounter : stage.encounters)
    text += fmt::format("encounter {} {}\n", encounter.at.value, encounter.lasts.value_or(Millis{0}).value);
  if (stage.boss && stage.boss->slots) text += fmt::format("slots {}\n", *stage.boss->slots);
  return text;
}

Traits stage_traits(const Pack& pack) {
  Traits traits;
  for (const Stage& stage : pack.stages) traits[stage.name] = stage_trait(pack, stage);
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
