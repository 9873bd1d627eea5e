// The bound is the time at which a search in order of time first meets the goal. A witness plays that search's plans.
#include "earliest.hpp"

#include "cap_advice.hpp"
#include "defaults.hpp"
#include "solver/bounds/peak_search.hpp"
#include "solver/model/kills.hpp"
#include "solver/witness/attempts.hpp"
#include "solver/witness/measure.hpp"
#include "solver/witness/plan_player.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::solver {
namespace {

constexpr Int earliest_budget = 1'500'000;
constexpr Int earliest_greedy_budget = 200'000;

class EarliestFinder {
public:
  EarliestFinder(const Pack& pack, const content::EarliestQuestion& question, const StageModel& stage,
                 std::optional<ProfileId> profile)
      : pack_(pack), count_(question.count), stage_(stage), profile_(profile), counts_(with_label(question.of)),
        classes_(classes_of(pack, counts_)) {}

  Bracket find() && {
    // The search for a peak ignores time and so is smaller. It tells whether this can happen at all.
    Bracket peak = peak_on(pack_, counts_, {stage_}, profile_, count_);
    if (peak.high < count_) {
      return {never,
              never,
              std::nullopt,
              {peak.high > 0 ? fmt::format("at most {} can live at once", peak.high)
                             : "no group or cue holds one, or anything that splits into one"}};
    }
    search(std::nullopt);
    const std::optional<MeterId> meter = gating_meter();
    if (meter && !is_exact(result_)) search(meter);
    if (peak.witness) consider(std::move(*peak.witness));
    if (!is_exact(result_) && has_pacing(pack_, stage_)) {
      const auto satisfies = [&](engine::Script script) {
        consider(std::move(script));
        return is_exact(result_);
      };
      attempt_crowd(pack_, stage_, classes_, profile_, count_, true, {satisfies, earliest_greedy_budget});
    }
    require_no_sooner("`earliest`", result_.low, result_.high);
    if (!is_exact(result_) && is_carried_over(meter)) {
      result_.advice.cause = fmt::format("kills in an earlier stage may count for `{}`, which `{}` does not reset",
                                         pack_.meters[*meter].name, profile_of(pack_, stage_.phases.front()).name);
    }
    return std::move(result_);
  }

private:
  /// The meter whose conditions need the most kills, if any needs some.
  [[nodiscard]] std::optional<MeterId> gating_meter() const {
    const std::vector<MeterId> meters = pack_.meters.ids();
    const auto needed = [&](MeterId meter) { return most_kills_needed(pack_, stage_, meter); };
    const auto most = std::ranges::max_element(meters, {}, needed);
    return most != meters.end() && needed(*most) > 0 ? std::optional(*most) : std::nullopt;
  }

  [[nodiscard]] bool is_carried_over(std::optional<MeterId> meter) const {
    return meter && is_inherited(pack_, stage_.setting.stage, stage_.setting.stage_number.max, *meter);
  }

  void search(std::optional<MeterId> counted_meter) {
    const PeakProblem problem = peak_problem(pack_, classes_, stage_, profile_, true, counted_meter);
    const PeakGoal goal{count_, true, std::nullopt, earliest_budget};
    const PeakResult soonest = search_peak(problem, goal);
    // The count starts at no kills, so where some are carried over it gives plans but no bound.
    if (is_carried_over(counted_meter)) return try_plans(soonest);
    result_.low = std::max(result_.low, soonest.exhaustive ? never : soonest.frontier.value);
    if (!soonest.exhaustive && (soonest.frontier == Millis{0} || soonest.best < count_))
      result_.low =
          std::max(result_.low, soonest_without_labels(pack_, stage_, counts_, profile_, goal, counted_meter).value);
    try_plans(soonest);
    if (!is_exact(result_) && !counted_meter)
      try_plans(search_peak(problem, {count_, false, std::nullopt, earliest_budget / 8}));
  }

  void try_plans(const PeakResult& searched) {
    for (const Plan& plan : searched.plans) {
      if (result_.low < result_.high) consider(play_plan(pack_, stage_, plan, Pace::hurried));
    }
  }

  void consider(engine::Script script) {
    const Achieved achieved = most_alive(pack_, script, counts_, profile_, count_);
    if (achieved.value < count_ || achieved.time.value >= result_.high) return;
    require_no_sooner("`earliest`", result_.low, achieved.time.value);
    result_.high = achieved.time.value;
    result_.witness = cut_at(std::move(script), achieved);
    const auto phase = std::ranges::find(stage_.phases, achieved.profile, &StagePhase::profile);
    result_.found = {stage_.setting, index_of(phase - stage_.phases.begin())};
  }

  const Pack& pack_;
  Int count_;
  const StageModel& stage_;
  std::optional<ProfileId> profile_;
  KindFilter counts_;
  KindClasses classes_;
  Bracket result_{0, never};
};

} // namespace

Setting setting_of(const content::Scope& settled) {
  return {*settled.stage,
          {*settled.stage_number, *settled.stage_number},
          settled.difficulty,
          {*settled.players, *settled.players},
          true};
}

bool leaves_boss_out(const Pack& pack, const content::Scope& settled) {
  const Stage& stage = pack.stages[*settled.stage];
  if (!stage.boss) return false;
  if (!settled.profile) return true;
  const StageModel model = model_of_stage(pack, setting_of(settled));
  const auto needs_boss = [&](const StagePhase& phase) {
    return phase.part != StagePart::explore && can_run_in(model, phase, *settled.profile);
  };
  return can_run_in(model, model.phases.front(), *settled.profile) || std::ranges::none_of(model.phases, needs_boss);
}

Bracket earliest_in_run(const Pack& pack, const content::EarliestQuestion& question, const content::Scope& settled,
                        BossPart boss) {
  // A later stage may start at any time, but the pack that `earliest_in_stage` asks about counts from that start.
  Setting setting = setting_of(settled);
  setting.opens_run = settled.stage_number == 1 || question.since == content::Since::stage;
  const StageModel stage = boss == BossPart::left_out ? without_boss(pack, setting) : model_of_stage(pack, setting);
  if (settled.profile && !can_run_in(stage, *settled.profile))
    return {never, never, std::nullopt, never_active(pack, *settled.profile)};
  return EarliestFinder(pack, question, stage, settled.profile).find();
}

Bracket ask(const Model& model, const content::EarliestQuestion& question, const content::Scope& scope) {
  const Pack& pack = model.pack();
  const content::Scope settled = with_defaults_of_a_run(pack, scope);
  const BossPart boss = leaves_boss_out(pack, settled) ? BossPart::left_out : BossPart::may_enter;
  return question.since == content::Since::stage ? earliest_in_stage(pack, question, settled, boss)
                                                 : earliest_in_run(pack, question, settled, boss);
}

} // namespace muster::solver
