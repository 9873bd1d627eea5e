#include "postings.hpp"

#include "solver/model/kills.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

/// For each phase, the least time since the stage's start at which it can start.
std::vector<Millis> starts_in_stage(const StageModel& stage) {
  std::vector<Millis> starts(stage.phases.size(), limits::run_time);
  std::fill_n(starts.begin(), stage.boss ? 3 : 1, Millis{0});
  for (bool fell = true; std::exchange(fell, false);) {
    for (std::size_t from = 0; from < starts.size(); ++from) {
      for (const Exit& exit : stage.phases[from].exits) {
        const Millis due = greatest(starts[from] + exit.after, exit.window.stage_time.min);
        fell = fell || due < starts[exit.phase];
        starts[exit.phase] = least(starts[exit.phase], due);
      }
    }
  }
  return starts;
}

/// The times at which a successor of the posting's phase is surely due before its director has an opportunity.
std::vector<Range<Millis>> times_taken_over(const Pack& pack, const Posting& posting, Clock clock) {
  const auto& [stage, phase, director, encounter, soonest, soonest_in_stage] = posting;
  std::vector<Range<Millis>> due;
  if (encounter != nullptr || phase.part == StagePart::fight) return due;
  for (const Exit& exit : phase.exits) {
    When timeless = profile_of(pack, phase).next[exit.listed].when;
    const Range<Millis> time = times_on(clock, window_of(timeless));
    if (clock != Clock::stage) timeless.time = When{}.time;
    if (clock != Clock::run) timeless.stage_time = When{}.stage_time;
    if (exit.after <= director.first_cadence && !is_empty(time) && always_holds(pack, timeless, stage.setting))
      due.push_back(time);
  }
  // The first phase starts with the stage, so if nothing leads back to it, its end is known on the stage's clock.
  const auto leads_back = [](const StagePhase& one) { return std::ranges::count(one.exits, 0U, &Exit::phase) > 0; };
  if (clock == Clock::stage && &phase == &stage.phases.front() && phase.lasts &&
      std::ranges::none_of(stage.phases, leads_back))
    due.push_back({*phase.lasts, limits::run_time});
  return due;
}

/// The most that any use of a profile gives it.
struct Allowance {
  Int slots = 0;
  Millis lasts;         ///< `limits::run_time` for no end
  bool follows = false; ///< it is a side director or an encounter somewhere
};

std::map<ProfileId, Allowance> allowances_in(const Model& model) {
  const Pack& pack = model.pack();
  std::map<ProfileId, Allowance> allowances;
  for (const StageId stage : pack.stages.ids()) {
    for (const ProfileId id : profiles_of(pack, pack.stages[stage]))
      allowances[id].slots = std::max(allowances[id].slots, ordinary_slots(pack, stage));
  }
  for (const Posting& posting : postings_in(model)) {
    Allowance& allowance = allowances[*posting.director.profile];
    allowance.lasts = greatest(allowance.lasts, posting.director.lasts.value_or(limits::run_time));
    allowance.follows = allowance.follows || !is_lead(posting);
  }
  return allowances;
}

} // namespace

std::vector<Posting> postings_in(const Pack& pack, const StageModel& stage) {
  const std::vector<std::optional<Way>> ways = ways_in(stage);
  const std::vector<Millis> starts = starts_in_stage(stage);
  std::vector<Posting> postings;
  for (std::size_t index = 0; index < stage.phases.size(); ++index) {
    const StagePhase& phase = stage.phases[index];
    const auto soonest = ways[index] ? std::optional(ways[index]->soonest) : std::nullopt;
    if (phase.profile) postings.push_back({stage, phase, phase, nullptr, soonest, starts[index]});
    for (const DirectorModel& side : phase.sides)
      postings.push_back({stage, phase, side, nullptr, soonest, starts[index]});
  }
  for (const EncounterModel& encounter : stage.encounters) {
    const Millis at = pack.stages[stage.setting.stage].encounters[encounter.listed].at;
    for (const DirectorModel& director : encounter.directors) {
      postings.push_back({stage, stage.phases.front(), director, &encounter, encounter.window.time.min,
                          greatest(at, encounter.window.stage_time.min)});
    }
  }
  return postings;
}

std::vector<Posting> postings_in(const Model& model) {
  std::vector<Posting> all;
  for (const StageModel& stage : model.levels())
    std::ranges::copy(postings_in(model.pack(), stage), std::back_inserter(all));
  return all;
}

Range<Millis> times_on(Clock clock, const Window& window) {
  if (clock == Clock::both) return common(window.time, window.stage_time);
  return clock == Clock::run ? window.time : window.stage_time;
}

Millis first_chance(const Posting& posting, Clock clock) {
  return (clock == Clock::stage ? posting.soonest_in_stage : *posting.soonest) + posting.director.first_cadence;
}

Range<Millis> longest_active(const Pack& pack, const Posting& posting, Clock clock, Millis soonest,
                             Range<Millis> times) {
  std::vector<Range<Millis>> due = times_taken_over(pack, posting, clock);
  due.push_back({limits::run_time + Millis{1}, limits::run_time + Millis{1}});
  std::ranges::sort(due, {}, [](const Range<Millis>& time) { return time.min.value; });
  Range<Millis> longest{Millis{1}, Millis{0}};
  for (const Range<Millis>& time : due) {
    const Range<Millis> part = common(times, {soonest, time.min - Millis{1}});
    if (part.max - part.min > longest.max - longest.min) longest = part;
    soonest = greatest(soonest, time.max + Millis{1});
  }
  return longest;
}

// A director that always stops before its first opportunity keeps its time, since `lint_idle_directors` says so once.
std::map<ProfileId, std::vector<ProfileModel>> profiles_as_used(const Model& model) {
  const std::map<ProfileId, Allowance> allowances = allowances_in(model);
  std::map<ProfileId, std::vector<ProfileModel>> profiles = model.profiles();
  for (auto& [id, levels] : profiles) {
    const Allowance& allowance = allowances.at(id);
    for (ProfileModel& level : levels) {
      level.room.slots = std::min(level.room.slots, allowance.slots);
      if (allowance.follows && level.open.time.min < allowance.lasts && allowance.lasts < limits::run_time)
        level.lasts = allowance.lasts;
      level.open.stage_time.min = level.open.time.min;
      for (Offer& entry : level.entries) entry = offer_of(level, entry.choice);
    }
  }
  return profiles;
}

// The model counts kills for successors. So this asks it about one that has the window and leads to an empty phase.
std::optional<ShortOfKills> lack_of_kills(const Pack& pack, StageModel stage, std::optional<std::size_t> phase,
                                          const Window& window, bool opens_the_run) {
  const std::size_t end = stage.phases.size();
  constexpr std::size_t probe = std::numeric_limits<std::size_t>::max();
  for (std::size_t index = 0; index < end; ++index) {
    if (phase.value_or(index) == index) stage.phases[index].exits.push_back({end, {}, window, probe});
  }
  stage.phases.push_back(StagePhase{{StagePart::aftermath}});
  drop_what_lacks_kills(pack, stage, opens_the_run);
  const auto keeps_it = [&](const StagePhase& one) { return std::ranges::count(one.exits, probe, &Exit::listed) > 0; };
  if (std::ranges::any_of(stage.phases, keeps_it)) return std::nullopt;
  std::optional<ShortOfKills> nearest;
  for (const ShortOfKills& lack : stage.short_of_kills) {
    const auto* listed = std::get_if<std::size_t>(&lack.what);
    if (listed != nullptr && *listed == probe && (!nearest || lack.possible > nearest->possible)) nearest = lack;
  }
  return nearest;
}

} // namespace muster::solver
