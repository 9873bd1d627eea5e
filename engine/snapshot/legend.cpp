#include "legend.hpp"

#include "rules/offer.hpp"

#include <map>
#include <set>

namespace muster::engine {
namespace {

/// Counts the names of one list as they come.
class NameCounter {
public:
  NthName next(const std::string& name) { return {name, seen_[name]++}; }

private:
  std::map<std::string_view, Int> seen_;
};

DirectorLegend director_legend(const Pack& pack, const DirectorState& director) {
  if (!director.profile) return {};
  const Profile& profile = pack.profiles[*director.profile];
  DirectorLegend legend{profile.name, uses_mode(profile, Mode::procedural)};
  if (!director.saved) return legend;
  const Choice choice = director.saved->choice;
  legend.choice = choice_names(pack, profile, choice.mode)[choice.index];
  if (choice.promotion) legend.promotion = promotion_names(pack, profile.pool[choice.index])[*choice.promotion];
  return legend;
}

void name_stage(const Pack& pack, const Snapshot& state, Legend& legend) {
  const StageInPlay& played = *state.stage;
  const Stage& stage = pack.stages[played.id];
  legend.stage = stage.name;
  legend.encounters = encounter_legends(pack, stage);
  if (!played.boss_entered) return;
  // A boss without `window_end` has no phases, so during its fight the lead's profile started at its entry.
  legend.boss_entered_at =
      played.window_end ? *played.window_end - stage.boss->entry_burst.window : state.director.started_at;
  for (const BossPhase& phase : std::span(stage.boss->phases).first(index_of(played.boss_phases))) {
    legend.phases.push_back(phase.name);
  }
}

std::vector<KindLegend> kind_legends(const Pack& pack, const Snapshot& state) {
  std::set<KindId> used;
  for (const Pending& member : state.queue) used.insert(member.body.kind);
  for (const Enemy& enemy : state.enemies) used.insert(enemy.body.kind);
  for (const CueInPlay& cue : state.cues) used.insert(cue.owed.begin(), cue.owed.end());
  std::vector<KindLegend> kinds;
  for (const KindId id : used) {
    kinds.push_back({id, pack.kinds[id].name});
    if (!state.queue.empty()) kinds.back().exclusions = pack.kinds[id].exclusions;
  }
  return kinds;
}

std::vector<AnchorLegend> anchor_legends(const Pack& pack, const Snapshot& state) {
  std::set<AnchorId> used;
  for (const Group& group : state.groups) {
    if (group.anchor) used.insert(*group.anchor);
  }
  std::vector<AnchorLegend> anchors;
  anchors.reserve(used.size());
  for (const AnchorId id : used) anchors.push_back({id, pack.anchors[id].name});
  return anchors;
}

} // namespace

std::vector<NthName> choice_names(const Pack& pack, const Profile& profile, Mode mode) {
  std::vector<NthName> names(choice_count(profile, mode));
  NameCounter counter;
  for (std::size_t index = 0; index < names.size(); ++index) {
    names[index] = counter.next(name_of_choice(pack, profile, {mode, index}));
  }
  return names;
}

std::vector<NthName> promotion_names(const Pack& pack, const PoolEntry& entry) {
  std::vector<NthName> names;
  names.reserve(entry.promotions.size());
  NameCounter counter;
  for (const Promotion& promotion : entry.promotions) names.push_back(counter.next(pack.kinds[promotion.kind].name));
  return names;
}

std::vector<EncounterLegend> encounter_legends(const Pack& pack, const Stage& stage) {
  std::vector<EncounterLegend> all;
  all.reserve(stage.encounters.size());
  for (const Encounter& encounter : stage.encounters) {
    all.push_back({pack.profiles[encounter.profile].name, name_in(pack.anchors, encounter.anchor), encounter.at});
  }
  return all;
}

std::vector<RationLegend> ration_legends(const Pack& pack) {
  std::vector<RationLegend> all;
  for (const Template& group : pack.templates) {
    if (group.ration) all.push_back({index_of(*group.ration), "", {group.name}});
  }
  for (const Profile& profile : pack.profiles) {
    NameCounter counter;
    for (const PoolEntry& entry : profile.pool) {
      if (!entry.ration) continue;
      all.push_back({index_of(*entry.ration), profile.name, counter.next(pack.kinds[entry.kind].name)});
    }
  }
  return all;
}

Legend legend_of(const Pack& pack, const Snapshot& state) {
  Legend legend{.difficulty = pack.difficulties[state.difficulty].name,
                .kinds = kind_legends(pack, state),
                .anchors = anchor_legends(pack, state)};
  if (state.stage) name_stage(pack, state, legend);
  legend.directors.push_back(director_legend(pack, state.director));
  for (const DirectorState& other : state.others) legend.directors.push_back(director_legend(pack, other));
  for (const CueInPlay& cue : state.cues) {
    const Cue& row = pack.cues[cue.id];
    legend.cues.push_back({row.name, !cue.fired && cue.owed == one_by_one(row.members)});
  }
  for (const Meter& meter : pack.meters) legend.meters.push_back(meter.name);
  if (std::ranges::any_of(state.rations, [](const RationUse& use) { return use != RationUse{}; })) {
    legend.rations = ration_legends(pack);
    std::erase_if(legend.rations, [&](const RationLegend& one) { return state.rations[one.ration] == RationUse{}; });
  }
  return legend;
}

} // namespace muster::engine
