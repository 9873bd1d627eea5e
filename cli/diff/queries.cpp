#include "compare.hpp"

#include "content/text.hpp"
#include "settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace muster::cli {
namespace {

using content::ticked;

/// A query that may be asked. If there are too many candidates, those with the lowest `rank` are asked.
struct Candidate {
  Int rank = 0;
  Change change;
};

/// A peak for all enemies, and for each enemy, role, tier and `max_alive` label that does not cover all enemies.
std::vector<Candidate> peaks_of(const Packs& packs, const Touched& touched) {
  std::map<std::string, Int> ranks;
  std::map<std::string, std::size_t> holders;
  for (const Pack* pack : {packs.before, packs.after}) {
    for (const Kind& kind : pack->kinds) {
      ranks.emplace(kind.name, 3);
      ranks[kind.tier] = ranks[pack->roles[kind.role].name] = 2;
      for (const LabelId label : kind.labels) ++holders[pack->labels[label].name];
    }
    for (const MaxAlive& rule : pack->population.max_alive) ranks[pack->labels[rule.label].name] = 2;
  }
  std::vector<Candidate> peaks{{0, {Topic::peak, "all", "", "all enemies"}}};
  for (const auto& [name, rank] : ranks) {
    if (holders[name] == packs.before->kinds.size() + packs.after->kinds.size()) continue;
    peaks.push_back({touched.labels.contains(name) ? 1 : rank, {Topic::peak, "label", name, ticked(name)}});
  }
  return peaks;
}

/// If the versions have different boss entry windows, both windows are asked of both, so that the figures compare.
std::vector<Candidate> bursts_of(const Packs& packs, const Touched& touched, Millis window) {
  std::vector<Candidate> bursts;
  std::set<std::tuple<std::string_view, Setting, Int>> seen;
  const auto add = [&](Int rank, const char* kind, const char* article, const Setting& setting, Millis length) {
    if (!seen.emplace(kind, setting, length.value).second) return;
    const std::string seconds = content::format_seconds(length);
    bursts.push_back({rank, {Topic::burst, kind, seconds, fmt::format("{} {} s", article, seconds), {}, setting}});
  };
  add(0, "any", "any", {}, window);
  const bool many_stages = std::max(packs.before->stages.size(), packs.after->stages.size()) > 1;
  for (const Pack* pack : {packs.after, packs.before}) {
    for (const Stage& stage : pack->stages) {
      const Int rank = touched.stages.contains(stage.name) ? 1 : 2;
      if (many_stages) add(rank, "any", "any", {stage.name}, window);
      if (stage.boss) add(rank, "boss_entry", "the first", {stage.name, Phase::boss}, stage.boss->entry_burst.window);
    }
  }
  return bursts;
}

/// The plainest setting in which `when` holds. `place` is the stage's, in the pack's list.
Setting first_setting(const Pack& pack, Setting setting, Int place, const When& when) {
  const Int number = setting.stage_number.value_or(place);
  if (!when.stage_number.contains(number))
    setting.stage_number = number < when.stage_number.min ? when.stage_number.min : when.stage_number.max;
  if (when.players.min > 1) setting.players = when.players.min;
  if (when.difficulties && !when.difficulties->empty() && std::ranges::count(*when.difficulties, DifficultyId{0}) == 0)
    setting.difficulty = pack.difficulties[when.difficulties->front()].name;
  return setting;
}

using SettingsByEnemy = std::map<std::string, std::set<Setting>>;

void add_first_settings(const Packs& packs, const Pack& pack, StageId stage, Phase phase, SettingsByEnemy& by_enemy) {
  const Setting base{pack.stages[stage].name, phase};
  std::vector<Setting> settings = retuned_settings(packs, base);
  settings.push_back(base);
  const auto add = [&](KindId kind, const auto&... conditions) {
    for (Setting setting : settings) {
      ((setting = first_setting(pack, setting, number_of(stage) + 1, conditions)), ...);
      by_enemy[pack.kinds[kind].name].insert(std::move(setting));
    }
  };
  const auto add_all = [&](const auto& group) {
    for (const KindCount& member : group.members) add(member.kind, group.when);
  };
  for (const ProfileId active : profiles_in(pack, pack.stages[stage], phase)) {
    const Profile& profile = pack.profiles[active];
    for (const PoolEntry& entry : profile.pool) {
      add(entry.kind, entry.when);
      for (const Promotion& promotion : entry.promotions)
        add(promotion.kind, entry.when, profile.promote[promotion.rule].when);
    }
    for (const TemplateId id : profile.templates) add_all(pack.templates[id]);
  }
  for (const TemplateId id : summoned_in(pack, pack.stages[stage], phase)) add_all(pack.templates[id]);
  for (const CueId cue : pack.stages[stage].cues) {
    if (phase == Phase::before_boss) add_all(pack.cues[cue]);
  }
}

/// An earliest time for each enemy in each setting where either version lists it. Changed enemies and stages rank
/// first. Among the rest, every enemy's first setting ranks before any enemy's second.
std::vector<Candidate> earliest_times_of(const Packs& packs, const Touched& touched) {
  SettingsByEnemy by_enemy;
  for (const Pack* pack : {packs.before, packs.after}) {
    for (const StageId stage : pack->stages.ids()) {
      for (const Phase phase : all_phases) add_first_settings(packs, *pack, stage, phase, by_enemy);
    }
  }
  std::vector<Candidate> arrivals;
  for (const auto& [name, settings] : by_enemy) {
    const bool enemy_touched = touched.labels.contains(name);
    Int untouched_rank = enemy_touched ? 1 : 3;
    for (const Setting& setting : settings) {
      const Int touched_rank = enemy_touched ? 0 : 2;
      const Int rank = touched.stages.contains(*setting.stage) ? touched_rank : untouched_rank++;
      arrivals.push_back({rank, {Topic::earliest, "label", name, ticked(name), {}, setting}});
    }
  }
  return arrivals;
}

std::optional<Asked> asked_of(const Pack& pack, const Change& change) {
  std::optional<content::Scope> scope = scope_in(pack, change.setting);
  if (!scope) return std::nullopt;
  if (change.topic == Topic::burst) {
    scope->profile.reset(); // a window may span the profiles of a stage
    const Millis window{content::parse_decimal(change.name)->thousandths};
    return Asked{content::BurstQuestion{window, change.setting.phase == Phase::boss}, *scope};
  }
  if (change.kind == "all") return Asked{content::CapQuestion{}, *scope};
  const std::optional<LabelId> label = pack.labels.find(change.name);
  if (!label) return std::nullopt;
  if (change.topic == Topic::peak) return Asked{content::CapQuestion{label}, *scope};
  if (change.setting.phase == Phase::before_boss) scope->profile.reset(); // its successors count too
  return Asked{content::EarliestQuestion{*label}, *scope};
}

} // namespace

std::vector<Query> queries_for(const Packs& packs, Millis window, Int limit, Comparison& comparison) {
  std::vector<Query> queries;
  const auto take = [&](std::vector<Candidate> candidates, std::string_view what) {
    std::ranges::stable_sort(candidates, std::less{}, &Candidate::rank);
    if (std::ssize(candidates) > limit) {
      comparison.caveats.push_back(
          fmt::format("only {} of {} {} were compared; raise --limit for the rest", limit, candidates.size(), what));
      candidates.resize(index_of(limit));
    }
    for (const Candidate& candidate : candidates) {
      const Change& change = candidate.change;
      queries.push_back({change, {asked_of(*packs.before, change), asked_of(*packs.after, change)}});
    }
  };
  const Touched touched = touched_by(packs, comparison.changes);
  take(peaks_of(packs, touched), "peaks");
  take(bursts_of(packs, touched, window), "bursts");
  take(earliest_times_of(packs, touched), "earliest times");
  return queries;
}

} // namespace muster::cli
