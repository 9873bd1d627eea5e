#include "stage.hpp"

#include "intern.hpp"
#include "kills.hpp"
#include "summons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace muster::solver {
namespace {

StagePhase phase_of(const Pack& pack, const Setting& setting, StagePart part, std::optional<ProfileId> id) {
  return {model_of_director(pack, setting, part, id, lead_director)};
}

std::vector<DirectorModel> side_directors_of(const Pack& pack, const Setting& setting, const DirectorModel& owner) {
  const std::vector<ProfileId>& listed = pack.profiles[*owner.profile].alongside;
  std::vector<DirectorModel> sides;
  for (std::size_t index = 0; index < listed.size(); ++index) {
    sides.push_back(model_of_director(pack, setting, owner.part, listed[index], side_director(owner.id, index)));
    set_lifetime(pack, sides.back(), owner.lasts);
  }
  return sides;
}

/// The index of the profile's phase in that part. The phase is added if it is new.
std::size_t phase_for(const Pack& pack, StageModel& stage, StagePart part, ProfileId id) {
  const auto is_it = [&](const StagePhase& phase) { return phase.part == part && phase.profile == id; };
  const std::size_t index = index_of(std::ranges::find_if(stage.phases, is_it) - stage.phases.begin());
  if (index == stage.phases.size()) stage.phases.push_back(phase_of(pack, stage.setting, part, id));
  return index;
}

/// The first successor that is due takes over. One long advance can make several due at once, so a successor is ruled
/// out only by an earlier one that is surely due by then.
void add_exits(const Pack& pack, StageModel& stage, std::size_t from) {
  const std::vector<Successor>& successors = pack.profiles[*stage.phases[from].profile].next;
  std::optional<Millis> lasts;
  for (std::size_t listed = 0; listed < successors.size(); ++listed) {
    const Successor& next = successors[listed];
    const std::optional<Window> window = window_in(pack, next.when, stage.setting);
    if (!window || least(window->time.max, window->stage_time.max) < next.after || (lasts && *lasts <= next.after))
      continue;
    if (always_holds(pack, next.when, stage.setting)) lasts = next.after;
    const std::size_t to = phase_for(pack, stage, stage.phases[from].part, next.profile);
    stage.phases[from].exits.push_back({to, next.after, *window, listed});
  }
  stage.phases[from].lasts = lasts;
}

/// The host may go from any phase of the fight to any later one.
void add_boss_phases(const Pack& pack, StageModel& stage) {
  std::vector<std::size_t> earlier{index_of(StagePart::fight)};
  for (std::size_t listed = 0; listed < stage.boss->phases.size(); ++listed) {
    for (const std::size_t from : earlier) stage.phases[from].exits.push_back({stage.phases.size(), {}, {}, listed});
    earlier.push_back(stage.phases.size());
    stage.phases.push_back(phase_of(pack, stage.setting, StagePart::fight, stage.boss->phases[listed].profile));
    stage.phases.back().boss_phases = static_cast<Int>(listed) + 1;
  }
}

/// When a cue or an encounter can fall due. That takes an advance.
std::optional<Window> window_from(const Pack& pack, Millis at, const When& when, const Setting& setting) {
  const std::optional<Window> window = window_in(pack, when, setting);
  const Range<Millis> late{greatest(at, Millis{1}), limits::run_time};
  if (!window || window->stage_time.max < late.min) return std::nullopt;
  return overlap(*window, {.time = late});
}

void add_encounters(const Pack& pack, StageModel& stage) {
  const std::vector<Encounter>& encounters = pack.stages[stage.setting.stage].encounters;
  for (std::size_t listed = 0; listed < encounters.size(); ++listed) {
    const Encounter& encounter = encounters[listed];
    const std::optional<Window> window = window_from(pack, encounter.at, encounter.when, stage.setting);
    if (!window) continue;
    DirectorModel own =
        model_of_director(pack, stage.setting, StagePart::explore, encounter.profile, encounter_director(listed));
    set_lifetime(pack, own, encounter.lasts);
    std::vector<DirectorModel> directors = side_directors_of(pack, stage.setting, own);
    directors.insert(directors.begin(), std::move(own));
    stage.encounters.push_back({listed, *window, std::move(directors)});
  }
}

/// Whether it can matter when in the run the stage starts.
bool reads_run_time(const Pack& pack, const Stage& stage) {
  const auto scales = [&](ProfileId id) { return next_income_change(pack.profiles[id], Millis{0}).has_value(); };
  const auto moves = [](const Meter& meter) { return !meter.host && (meter.drift || meter.kills); };
  return std::ranges::any_of(profiles_of(pack, stage), scales) || std::ranges::any_of(pack.meters, moves) ||
         std::ranges::any_of(conditions_of(pack, stage), [](const When* when) { return when->time != When{}.time; });
}

void add_side_profiles(const Pack& pack, std::vector<ProfileId>& ids) {
  for (const ProfileId id : std::vector(ids)) {
    for (const ProfileId side : pack.profiles[id].alongside) intern(ids, side);
  }
}

void add_cue_windows(const Pack& pack, StageModel& stage) {
  for (const CueId id : pack.stages[stage.setting.stage].cues) {
    const Cue& cue = pack.cues[id];
    if (const auto window = window_from(pack, cue.at, cue.when, stage.setting)) stage.cues.push_back({id, *window});
  }
}

} // namespace

StageModel model_of_stage(const Pack& pack, Setting setting) {
  const Stage& written = pack.stages[setting.stage];
  const std::optional<Boss>& boss = written.boss;
  // If nothing reads run time, every start of the stage is like one at 0.
  const bool own_clock = has_own_clock(pack, written);
  setting.opens_run = setting.opens_run && own_clock; // otherwise a later start is never better
  setting.starts_at_zero = own_clock && (setting.opens_run || !reads_run_time(pack, written));
  StageModel stage{setting, boss, {phase_of(pack, setting, StagePart::explore, written.profile)}};
  if (boss) {
    stage.phases.push_back(phase_of(pack, setting, StagePart::fight, boss->profile));
    stage.phases.push_back(phase_of(pack, setting, StagePart::aftermath, boss->after));
    add_boss_phases(pack, stage);
  }
  for (std::size_t index = 0; index < stage.phases.size(); ++index) {
    if (!stage.phases[index].profile) continue;
    if (stage.phases[index].part != StagePart::fight) add_exits(pack, stage, index);
    StagePhase& phase = stage.phases[index];
    set_lifetime(pack, phase, phase.lasts);
    phase.sides = side_directors_of(pack, setting, phase);
  }
  add_cue_windows(pack, stage);
  add_encounters(pack, stage);
  stage.summons = summons_in(pack, stage);
  drop_what_lacks_kills(pack, stage);
  return stage;
}

StageModel without_boss(Pack pack, const Setting& setting) {
  pack.population.boss_slots = boss_reserve(pack, setting.stage); // its slots stay set aside
  pack.stages[setting.stage].boss.reset();
  return model_of_stage(pack, setting);
}

std::string name_of(const StageModel& stage) {
  const Setting& setting = stage.setting;
  const std::string name = fmt::format("stage-{}", number_of(setting.stage));
  const Int number = setting.stage_number.min;
  if (!setting.difficulty) return number == 1 ? name : fmt::format("{}-level-{}", name, number);
  return fmt::format("{}-number-{}-difficulty-{}", name, number, number_of(*setting.difficulty));
}

std::vector<const DirectorModel*> directors_in(const StageModel& stage, const StagePhase& phase) {
  std::vector<const DirectorModel*> directors;
  if (phase.profile) directors.push_back(&phase);
  for (const DirectorModel& side : phase.sides) directors.push_back(&side);
  if (phase.part == StagePart::fight) return directors;
  for (const EncounterModel& encounter : stage.encounters) {
    for (const DirectorModel& director : encounter.directors) directors.push_back(&director);
  }
  return directors;
}

std::vector<const DirectorModel*> directors_of(const StageModel& stage) {
  std::vector<const DirectorModel*> all;
  for (const StagePhase& phase : stage.phases) {
    for (const DirectorModel* director : directors_in(stage, phase)) {
      if (!encounter_of(director->id) || &phase == &stage.phases.front()) all.push_back(director);
    }
  }
  return all;
}

bool can_run_in(const StageModel& stage, const StagePhase& phase, ProfileId profile) {
  return std::ranges::count(directors_in(stage, phase), profile, &DirectorModel::profile) > 0;
}

bool can_run_in(const StageModel& stage, ProfileId profile) {
  return std::ranges::count(directors_of(stage), profile, &DirectorModel::profile) > 0;
}

bool has_several_directors(const StageModel& stage) {
  return !stage.encounters.empty() ||
         std::ranges::any_of(stage.phases, [](const StagePhase& phase) { return !phase.sides.empty(); });
}

StageModel fight_of(const StageModel& stage, const DirectorModel& director) {
  return {stage.setting, stage.boss, {StagePhase{}, StagePhase{director}, StagePhase{{StagePart::aftermath}}}};
}

bool has_successors(const StageModel& stage) {
  return std::ranges::any_of(stage.phases, [](const StagePhase& phase) { return !phase.exits.empty(); });
}

bool has_pacing(const Pack& pack, const StageModel& stage) {
  const auto spends_oddly = [&](const DirectorModel* director) {
    const Profile& profile = profile_of(pack, *director);
    return is_choosy(profile) || profile.after_purchase || profile.repeat > 1 || !profile.by_players.empty();
  };
  return !pack.meters.empty() || !stage.cues.empty() || has_successors(stage) || has_several_directors(stage) ||
         !stage.summons.empty() || !pack.rations.empty() || std::ranges::any_of(directors_of(stage), spends_oddly);
}

std::vector<std::optional<Millis>> lags_from(const StageModel& stage, std::size_t from) {
  std::vector<std::optional<Millis>> lags(stage.phases.size());
  for (std::set<std::pair<Int, std::size_t>> open{{0, from}}; !open.empty();) {
    const auto [lag, phase] = open.extract(open.begin()).value();
    if (lags[phase]) continue;
    lags[phase] = Millis{lag};
    for (const Exit& exit : stage.phases[phase].exits)
      open.emplace(lag + std::max<Int>(exit.after.value, 1), exit.phase);
  }
  return lags;
}

bool leads_to(const StageModel& stage, std::size_t from, std::size_t to) {
  return stage.phases[from].part < stage.phases[to].part || lags_from(stage, from)[to].has_value();
}

std::vector<std::optional<Way>> ways_in(const StageModel& stage) {
  std::vector<std::optional<Way>> ways(stage.phases.size());
  std::multimap<Millis, std::pair<std::size_t, Way>> open;
  for (std::size_t part = 0; part < (stage.boss ? 3U : 1U); ++part)
    open.insert({Millis{0}, {part, {.from = part > 0 ? part - 1 : 0}}});
  while (!open.empty()) {
    const auto [phase, way] = open.extract(open.begin()).mapped();
    if (ways[phase]) continue;
    ways[phase] = way;
    for (const Exit& exit : stage.phases[phase].exits) {
      const Millis due = greatest(way.soonest + delay_of_exits(stage.phases[phase]), due_at(exit, way.soonest));
      if (due <= exit.window.time.max) open.insert({due, {exit.phase, {due, phase, &exit}}});
    }
  }
  return ways;
}

std::optional<Millis> hold_after_entry(const StageModel& stage) {
  const bool outlasts = stage.boss && stage.boss->entry_burst.outlast_boss;
  return outlasts ? std::optional(stage.boss->entry_burst.window) : std::nullopt;
}

std::optional<Millis> hold_on(const StageModel& stage, const StagePhase& phase) {
  if (phase.boss_phases > 0) return stage.boss->entry_burst.window;
  return phase.part == StagePart::aftermath ? hold_after_entry(stage) : std::nullopt;
}

std::vector<ProfileId> leads_outside_fight(const Pack& pack, const Stage& stage) {
  std::vector<ProfileId> ids{stage.profile};
  if (stage.boss && stage.boss->after) intern(ids, *stage.boss->after);
  for (std::size_t done = 0; done < ids.size(); ++done) {
    for (const Successor& next : pack.profiles[ids[done]].next) intern(ids, next.profile);
  }
  return ids;
}

std::vector<ProfileId> profiles_outside_fight(const Pack& pack, const Stage& stage) {
  std::vector<ProfileId> ids = leads_outside_fight(pack, stage);
  for (const Encounter& encounter : stage.encounters) intern(ids, encounter.profile);
  add_side_profiles(pack, ids);
  return ids;
}

std::vector<ProfileId> profiles_in_fight(const Pack& pack, const Stage& stage) {
  if (!stage.boss) return {};
  std::vector<ProfileId> ids{stage.boss->profile};
  for (const BossPhase& phase : stage.boss->phases) intern(ids, phase.profile);
  add_side_profiles(pack, ids);
  return ids;
}

std::vector<ProfileId> profiles_of(const Pack& pack, const Stage& stage) {
  std::vector<ProfileId> ids = profiles_outside_fight(pack, stage);
  for (const ProfileId id : profiles_in_fight(pack, stage)) intern(ids, id);
  return ids;
}

std::vector<const When*> conditions_of(const Pack& pack, const Stage& stage) {
  std::vector<const When*> all;
  const auto add_each = [&](const auto& rows) {
    for (const auto& row : rows) all.push_back(&row.when);
  };
  for (const ProfileId id : profiles_of(pack, stage)) {
    const Profile& profile = pack.profiles[id];
    add_each(profile.pool);
    add_each(profile.next);
    add_each(profile.promote);
    for (const TemplateId premade : profile.templates) all.push_back(&pack.templates[premade].when);
  }
  for (const CueId cue : stage.cues) all.push_back(&pack.cues[cue].when);
  add_each(stage.encounters);
  for (const Kind& kind : pack.kinds) {
    for (const TemplateId premade : kind.summons) all.push_back(&pack.templates[premade].when);
  }
  return all;
}

bool reads_stage_time(const Pack& pack, const Stage& stage) {
  return std::ranges::any_of(conditions_of(pack, stage),
                             [](const When* when) { return when->stage_time != When{}.stage_time; });
}

bool always_holds(const Pack& pack, const When& when, const Setting& setting) {
  Window possible{.players = setting.players, .stage_number = setting.stage_number, .difficulties = {}};
  const Reach reach = reach_of(pack, setting.stage_number.max);
  for (const MeterId meter : pack.meters.ids()) possible.meters[meter] = reach[index_of(meter)];
  for (const DifficultyId id : pack.difficulties.ids()) {
    possible.difficulties[index_of(id)] = setting.difficulty.value_or(id) == id;
  }
  return covers(window_of(when), possible);
}

bool always_holds(const Pack& pack, const When& when) {
  return always_holds(pack, when, {.stage_number = {1, limits::stage_number}, .players = {1, pack.max_players}});
}

std::vector<KindCount> releasable(const Pack& pack, const Cue& cue) {
  const auto never_fits = [&](const KindCount& member) {
    return misfit_with(pack, empty_cue_room(pack), {}, pack.kinds[member.kind]).has_value();
  };
  return {cue.members.begin(), std::ranges::find_if(cue.members, never_fits)};
}

} // namespace muster::solver
