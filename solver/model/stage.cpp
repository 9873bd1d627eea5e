#include "stage.hpp"

#include "intern.hpp"
#include "kills.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace muster::solver {
namespace {

/// When the `when` can hold in the setting. Absent if it cannot.
std::optional<Window> window_in(const Pack& pack, const When& when, const Setting& setting) {
  const Window written = window_of(when);
  const Range<Int> numbers = common(written.stage_number, setting.stage_number);
  const bool is_played =
      setting.difficulty ? written.difficulties[index_of(*setting.difficulty)] : written.difficulties.any();
  if (is_empty(numbers) || !is_played) return std::nullopt;
  const std::optional<Millis> soonest = soonest_in(pack, written.meters, numbers.max);
  if (!soonest) return std::nullopt;
  return overlap({written.time, written.players, written.meters}, {{*soonest, limits::run_time}, setting.players});
}

std::vector<Offer> offers_in(const Pack& pack, const Profile& profile, const Setting& setting) {
  std::vector<Offer> offers;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      const Choice choice{mode, index};
      if (!offerable(pack, profile, choice)) continue;
      if (const auto window = window_in(pack, when_of(pack, profile, choice), setting))
        offers.push_back({choice, lead_of(pack, profile, choice), *window});
    }
  }
  return offers;
}

StagePhase phase_of(const Pack& pack, const Setting& setting, StagePart part, std::optional<ProfileId> id) {
  StagePhase phase{part, id, setting.stage_number.min};
  if (!id) return phase;
  const Profile& profile = profile_of(pack, phase);
  const Int highest = setting.stage_number.max;
  phase.offers = offers_in(pack, profile, setting);

  const Scale& scale = profile.scale;
  const auto richest = static_cast<DifficultyId>(richest_row(scale.difficulty, {1, std::ssize(scale.difficulty)}) - 1);
  phase.earnings = best_earnings(pack, profile,
                                 {.stage_number = richest_row(scale.stage, setting.stage_number),
                                  .difficulty = setting.difficulty.value_or(richest),
                                  .players = richest_row(scale.players, setting.players)},
                                 highest);
  phase.cadence = cadence_within(profile, reach_of(pack, highest));
  for (const Millis time : threshold_times(pack, profile.cadence_scale, highest)) {
    phase.shortest_cadences.push_back({time, cadence_within(profile, reach_of(pack, highest, time)).min});
  }
  return phase;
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
    if (!window || window->time.max < next.after || (lasts && *lasts <= next.after)) continue;
    if (always_holds(pack, next.when, stage.setting)) lasts = next.after;
    const std::size_t to = phase_for(pack, stage, stage.phases[from].part, next.profile);
    stage.phases[from].exits.push_back({to, next.after, *window, listed});
  }
  StagePhase& phase = stage.phases[from];
  phase.lasts = lasts;
  if (lasts && *lasts <= phase.cadence.min) phase.offers.clear(); // it ends before its first opportunity
}

/// A phase whose income ends, or that must end itself, may never fill its bank.
void add_room(const Pack& pack, StagePhase& phase) {
  const Profile& profile = profile_of(pack, phase);
  Credits income =
      endless(phase.earnings) ? limits::credits : earned_between(phase.earnings, Millis{0}, limits::run_time);
  // What is earned in the advance that ends a phase is forfeited in that same advance.
  if (phase.lasts) income = least(income, earned(top_rate(phase.earnings), *phase.lasts));
  phase.lifetime_credits = income == limits::credits ? std::nullopt : std::optional(profile.start_credits + income);
  phase.room = empty_room(pack, profile);
  if (phase.lifetime_credits) phase.room.credits = least(phase.room.credits, *phase.lifetime_credits);
}

void add_cue_windows(const Pack& pack, StageModel& stage) {
  for (const CueId id : pack.stages[stage.setting.stage].cues) {
    const Cue& cue = pack.cues[id];
    std::optional<Window> window = window_in(pack, cue.when, stage.setting);
    if (window) window = overlap(*window, {.time = {greatest(cue.at, Millis{1}), limits::run_time}});
    if (window) stage.cues.push_back({id, *window});
  }
}

} // namespace

StageModel model_of_stage(const Pack& pack, const Setting& setting) {
  const std::optional<Boss>& boss = pack.stages[setting.stage].boss;
  StageModel stage{setting, boss, {phase_of(pack, setting, StagePart::explore, pack.stages[setting.stage].profile)}};
  if (boss) {
    stage.phases.push_back(phase_of(pack, setting, StagePart::fight, boss->profile));
    stage.phases.push_back(phase_of(pack, setting, StagePart::aftermath, boss->after));
  }
  for (std::size_t index = 0; index < stage.phases.size(); ++index) {
    if (!stage.phases[index].profile) continue;
    if (stage.phases[index].part != StagePart::fight) add_exits(pack, stage, index);
    add_room(pack, stage.phases[index]);
  }
  add_cue_windows(pack, stage);
  drop_what_lacks_kills(pack, stage);
  return stage;
}

StageModel without_boss(Pack pack, const Setting& setting) {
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

Tuning<Int> tuning_of(const Pack& pack, const StagePhase& phase) {
  return muster::tuning_of(pack, phase.profile ? &profile_of(pack, phase) : nullptr);
}

Millis next_opportunity(const StagePhase& phase, Millis time) {
  const std::vector<CadenceRow>& rows = phase.shortest_cadences;
  Millis soonest = rows.empty() ? time : time + rows.front().cadence;
  for (const CadenceRow& row : rows) soonest = least(soonest, greatest(time, row.from) + row.cadence);
  return soonest;
}

bool has_successors(const StageModel& stage) {
  return std::ranges::any_of(stage.phases, [](const StagePhase& phase) { return !phase.exits.empty(); });
}

bool has_pacing(const Pack& pack, const StageModel& stage) {
  return !pack.meters.empty() || !stage.cues.empty() || has_successors(stage);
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
      const Millis due = greatest(way.soonest + Millis{1}, due_at(exit, way.soonest));
      if (due <= exit.window.time.max) open.insert({due, {exit.phase, {due, phase, &exit}}});
    }
  }
  return ways;
}

std::optional<Millis> hold_after_entry(const StageModel& stage) {
  const bool outlasts = stage.boss && stage.boss->entry_burst.outlast_boss;
  return outlasts ? std::optional(stage.boss->entry_burst.window) : std::nullopt;
}

std::vector<ProfileId> profiles_outside_fight(const Pack& pack, const Stage& stage) {
  std::vector<ProfileId> ids{stage.profile};
  if (stage.boss && stage.boss->after) intern(ids, *stage.boss->after);
  for (std::size_t done = 0; done < ids.size(); ++done) {
    for (const Successor& next : pack.profiles[ids[done]].next) intern(ids, next.profile);
  }
  return ids;
}

std::vector<ProfileId> profiles_of(const Pack& pack, const Stage& stage) {
  std::vector<ProfileId> ids = profiles_outside_fight(pack, stage);
  if (stage.boss) intern(ids, stage.boss->profile);
  return ids;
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
