#include "questions.hpp"

#include "cap_advice.hpp"
#include "content/text.hpp"
#include "defaults.hpp"
#include "rules/offer.hpp"
#include "solver/bounds/peak_search.hpp"
#include "solver/witness/attempts.hpp"
#include "solver/witness/measure.hpp"
#include "solver/witness/plan_player.hpp"
#include "solver/witness/scripted_host.hpp"

#include <fmt/core.h>

namespace muster::solver {
namespace {

using content::format_seconds;
using content::ticked;

constexpr Int earliest_budget = 1'500'000;
constexpr Int earliest_greedy_budget = 200'000;

/// What led up to the end of a witness.
struct History {
  std::optional<event::Purchased> last; ///< the last purchase; the next four are as they were then
  engine::Totals then;
  Int purchases = 0; ///< in the stage or, if it has successors, since the profile started
  std::vector<Int> meters;
  Millis started_at;
  std::optional<CueId> last_cue;       ///< of the last birth
  std::optional<ProfileId> giving_way; ///< to a successor, at the last input
};

History history_of(const Pack& pack, const StageModel& stage, const engine::Script& witness) {
  engine::Run run(pack, witness.seed, witness.difficulty);
  const Snapshot& state = run.snapshot();
  History history;
  for (const Input& input : witness.inputs) {
    const std::optional<ProfileId> before = state.director.profile;
    const engine::Line line = run.play(input);
    const bool handed_over =
        std::holds_alternative<input::Advance>(input.action) && find_event<event::ProfileStarted>(line.out) != nullptr;
    history.giving_way = handed_over ? before : std::nullopt;
    if (const auto* born = find_event<event::Born>(line.out)) {
      const auto group = std::ranges::find(state.groups, born->group, &Group::id);
      history.last_cue = group != state.groups.end() ? group->cue : std::nullopt;
    }
    if (const auto* bought = find_event<event::Purchased>(line.out)) {
      const bool afresh = has_successors(stage) && state.director.started_at != history.started_at;
      history = {
          *bought,         line.totals, afresh ? 1 : history.purchases + 1, state.meters, state.director.started_at,
          history.last_cue};
    }
  }
  return history;
}

/// The witness's last purchase is what the answer waited for, unless it ends with a successor or a cue.
Advice what_it_waits_for(const Pack& pack, const StageModel& stage, const engine::Script& witness, Millis reached_at) {
  const auto [last, then, purchases, meters, started_at, last_cue, giving_way] = history_of(pack, stage, witness);
  if (giving_way) {
    const std::string& name = pack.profiles[*giving_way].name;
    return {fmt::format("a successor binds: {} gives way at {} s", ticked(name), format_seconds(reached_at)),
            fmt::format("change `next` of {}", ticked(name)),
            {"profiles", name, "next"}};
  }
  if (last_cue) {
    const std::string& name = pack.cues[*last_cue].name;
    return {fmt::format("cue {} brings it, as soon as its conditions and the stagger allow", ticked(name)),
            "change its `at_s`, `when` or `members`",
            {"cues", name}};
  }
  if (!last) return {"the boss's family is there from the start of the fight"};

  const Profile& profile = at_level(pack.profiles[last->profile], stage.setting.stage_number.min);
  const std::string name = ticked(profile.name);
  const std::string at = format_seconds(then.t);
  const Circumstances just_before{then.t - Millis{1}, stage.setting.stage_number.min, witness.difficulty,
                                  stage.setting.players.max, meters};
  const auto opens_then = [time = then.t, &members = last->members](const PoolEntry& entry) {
    return entry.when.time.min == time && std::ranges::count(members, entry.kind, &event::Member::kind) > 0;
  };
  const auto entry =
      last->choice.mode == Mode::premade ? profile.pool.end() : std::ranges::find_if(profile.pool, opens_then);

  Advice advice{
      fmt::format("the cadence binds: it takes {} of {}, each at least {} s after the last",
                  purchases == 1 ? "1 opportunity" : fmt::format("{} opportunities", purchases), name,
                  format_seconds(cadence_within(profile, reach_of(pack, stage.setting.stage_number.min, then.t)).min)),
      fmt::format("change `cadence_s` or `group_size` of {}", name),
      {"profiles", profile.name, "cadence_s"}};
  if (entry != profile.pool.end()) {
    advice = {fmt::format("a `when` binds: {} is not on offer before {} s", ticked(pack.kinds[entry->kind].name), at),
              "change its `from_s`",
              {"profiles", profile.name, "pool", std::to_string(entry - profile.pool.begin()), "when", "from_s"}};
  } else if (when_of(pack, profile, last->choice).time.min == then.t) {
    const std::string& premade = name_of_choice(pack, profile, last->choice);
    advice = {fmt::format("a `when` binds: {} is not on offer before {} s", ticked(premade), at),
              "change its `from_s`",
              {"templates", premade, "when", "from_s"}};
  } else if (then.bank < Credits{income_rate(profile, just_before).value}) {
    advice = {fmt::format("credits bind: the bank of {} covers the last purchase only at {} s", name, at),
              fmt::format("change `start_credits` or `income_per_s` of {}, or the `cost`", name),
              {"profiles", profile.name, "income_per_s"}};
  }
  if (started_at > Millis{0} && has_successors(stage))
    advice.cause += fmt::format("; {} takes over at {} s", name, format_seconds(started_at));
  if (reached_at > then.t) advice.cause += fmt::format("; the stagger adds {} s", format_seconds(reached_at - then.t));
  return advice;
}

} // namespace

Bracket ask(const Model& model, const content::EarliestQuestion& question, const content::Scope& scope) {
  const Pack& pack = model.pack();
  const content::Scope settled = with_defaults_of_a_run(pack, scope);
  std::vector<StageModel> stages = model.stages_within(settled);
  if (stages.empty()) return {never, never, std::nullopt, never_active(pack, *settled.profile)};
  StageModel& stage = stages.front();
  const auto needs_boss = [&](const StagePhase& phase) {
    return phase.part != StagePart::explore && phase.profile == settled.profile;
  };
  if (!settled.profile || stage.phases.front().profile == settled.profile ||
      std::ranges::none_of(stage.phases, needs_boss))
    stage = without_boss(pack, stage.setting);

  // The search for a peak ignores time and so is smaller. It tells whether this can happen at all.
  const KindFilter counts = with_label(question.of);
  Bracket peak = peak_on(pack, counts, stages, settled.profile, question.count);
  if (peak.high < question.count) {
    if (peak.high > 0) peak.advice.cause = fmt::format("at most {} can live at once: {}", peak.high, peak.advice.cause);
    return {never, never, std::nullopt, std::move(peak.advice)};
  }

  Bracket result{0, never};
  const auto consider = [&](engine::Script script) {
    const Achieved achieved = most_alive(pack, script, counts, settled.profile, question.count);
    if (achieved.value < question.count || achieved.time.value >= result.high) return;
    require_no_sooner("`earliest`", result.low, achieved.time.value);
    result.high = achieved.time.value;
    result.witness = cut_at(std::move(script), achieved);
  };
  const KindClasses classes = classes_of(pack, counts);
  const PeakProblem problem = peak_problem(pack, classes, stage, settled.profile, true);
  const auto try_plans = [&](const PeakResult& searched) {
    for (const Plan& plan : searched.plans) {
      if (result.low < result.high) consider(play_plan(pack, stage, plan, Pace::hurried));
    }
  };
  const PeakGoal goal{question.count, true, std::nullopt, earliest_budget};
  const PeakResult soonest = search_peak(problem, goal);
  result.low = soonest.exhaustive ? never : soonest.frontier.value;
  if (!soonest.exhaustive && (result.low == 0 || soonest.best < question.count)) {
    result.low = std::max(result.low, soonest_without_labels(pack, stage, counts, settled.profile, goal).value);
  }
  try_plans(soonest);
  if (!is_exact(result)) try_plans(search_peak(problem, {question.count, false, std::nullopt, earliest_budget / 8}));
  if (peak.witness) consider(std::move(*peak.witness));
  if (!is_exact(result) && has_pacing(pack, stage)) {
    const auto satisfies = [&](engine::Script script) {
      consider(std::move(script));
      return is_exact(result);
    };
    attempt_crowd(pack, stage, classes, settled.profile, question.count, true, {satisfies, earliest_greedy_budget});
  }
  result.advice = result.witness ? what_it_waits_for(pack, stage, *result.witness, Millis{result.high}) : peak.advice;
  return result;
}

} // namespace muster::solver
