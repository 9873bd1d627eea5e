#include "legend.hpp"

#include "cast.hpp"
#include "digests.hpp"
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

void name_boss(const Pack& pack, const Snapshot& state, const Boss& boss, Legend& legend) {
  const StageInPlay& played = *state.stage;
  const bool in_fight = state.population.boss.count > 0;
  legend.boss = pack.kinds[boss.kind].name;
  legend.phases = phase_names(boss);
  // A boss without `window_end` has no phases, so during its fight the lead's profile started at its entry.
  legend.boss_entered_at = in_fight ? state.director.started_at : played.started_at;
  if (played.window_end) legend.boss_entered_at = *played.window_end - boss.entry_burst.window;
  if (state.now <= legend.boss_entered_at + boss.entry_burst.window) legend.window = window_digest(pack, state);
  // After a patch that reordered the phases, the present one need not be the last that is passed.
  for (const BossPhase& phase :
       std::span(boss.phases).first(std::min(index_of(played.boss_phases), boss.phases.size()))) {
    if (in_fight && phase.profile == state.director.profile) legend.phase = phase.name;
  }
}

void name_stage(const Pack& pack, const Snapshot& state, Legend& legend) {
  const Stage& stage = pack.stages[state.stage->id];
  legend.stage = stage.name;
  legend.room = room_digest(pack, state);
  legend.encounters = encounter_legends(pack, state);
  if (state.population.boss.count == 0) legend.chain = chain_names(pack, *state.stage);
  if (state.stage->boss_entered) name_boss(pack, state, *stage.boss, legend);
}

std::vector<KindLegend> kind_legends(const Pack& pack, const Snapshot& state) {
  std::vector<KindLegend> kinds;
  for (const KindId id : kinds_in(state)) {
    kinds.push_back({id, pack.kinds[id].name, {}, fits_cue(pack, state.stage->id, id)});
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

bool fits_cue(const Pack& pack, StageId stage, KindId kind) {
  return !misfit_with(pack, empty_cue_room(pack, stage), {}, pack.kinds[kind]);
}

std::vector<std::string> phase_names(const Boss& boss) {
  std::vector<std::string> names(boss.phases.size());
  std::ranges::transform(boss.phases, names.begin(), &BossPhase::name);
  return names;
}

std::vector<std::string> chain_names(const Pack& pack, const StageInPlay& played) {
  const Stage& stage = pack.stages[played.id];
  const std::vector<ProfileId> chain = chain_from(pack, played.boss_entered ? stage.boss->after : stage.profile);
  std::vector<std::string> names(chain.size());
  std::ranges::transform(chain, names.begin(), [&](ProfileId id) { return pack.profiles[id].name; });
  return names;
}

std::vector<EncounterLegend> encounter_legends(const Pack& pack, const Snapshot& state) {
  const std::vector<Encounter>& encounters = pack.stages[state.stage->id].encounters;
  std::vector<EncounterLegend> all;
  all.reserve(encounters.size());
  for (const Encounter& one : encounters) {
    all.push_back({pack.profiles[one.profile].name, name_in(pack.anchors, one.anchor), one.at,
                   digest_of(pack, state.difficulty, one.when), one.near, one.lasts});
  }
  return all;
}

std::vector<RationLegend> ration_legends(const Pack& pack, DifficultyId difficulty) {
  std::vector<RationLegend> all;
  const auto add = [&](const auto& row, const std::string& profile, const NthName& name) {
    all.push_back({index_of(row.ration.value_or(RationId{})), profile, name, digest_of(pack, difficulty, row.when),
                   digest_of(pack, row.ration)});
  };
  for (const Template& group : pack.templates) add(group, "", {group.name});
  for (const Profile& profile : pack.profiles) {
    NameCounter counter;
    for (const PoolEntry& entry : profile.pool) add(entry, profile.name, counter.next(pack.kinds[entry.kind].name));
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
    legend.rations = ration_legends(pack, state.difficulty);
    std::erase_if(legend.rations,
                  [&](const RationLegend& one) { return one.terms == 0 || state.rations[one.ration] == RationUse{}; });
  }
  return legend;
}

} // namespace muster::engine
