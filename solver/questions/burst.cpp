#include "questions.hpp"

#include "burst_advice.hpp"
#include "solver/bounds/burst_search.hpp"
#include "solver/witness/attempts.hpp"
#include "solver/witness/measure.hpp"
#include "solver/witness/plan_player.hpp"

#include <map>

namespace muster::solver {
namespace {

/// Moves of the search, over all stages. No window takes more than half of what is left.
constexpr Int burst_budget = 20'000'000;
constexpr int most_halvings = 64;

std::size_t first_phase_to_buy(const Plan& plan) {
  std::size_t phase = 0;
  for (const PlanStep& step : plan.steps) {
    if (std::holds_alternative<plan::Buy>(step)) break;
    if (std::holds_alternative<plan::EnterBoss>(step) || std::holds_alternative<plan::DefeatBoss>(step)) ++phase;
  }
  return phase;
}

class BurstFinder {
public:
  BurstFinder(const Pack& pack, const content::BurstQuestion& question, std::optional<ProfileId> profile)
      : pack_(pack), question_(question), profile_(profile) {}

  /// When income or offers change over time, it matters when the window opens. So the range of starts with the
  /// highest bound is halved, again and again, until a single start reaches that bound.
  void search(const StageModel& stage) {
    if (result_.low > question_.window.value / pack_.arrival.stagger.value) return; // the stagger allows no more
    stage_best_ = 0;
    BurstProblem problem = burst_problem(pack_, stage, question_, profile_);
    std::multimap<Int, Range<Millis>> open;
    const auto consider = [&](Range<Millis> starts) { open.emplace(evaluate(problem, starts).bound, starts); };
    const Range<Millis> any_start{Millis{0}, last_distinct_start(problem)};
    const auto first_counted = index_of(std::ranges::find(problem.counted, true) - problem.counted.begin());
    if (first_counted == problem.counted.size()) return;
    if (best_.stage == nullptr) best_ = {&stage, any_start.max, first_counted};
    if (result_.low > 0 && evaluate(problem, any_start).bound <= result_.low) return;
    list_purchases(problem);
    consider(any_start);
    if (open.rbegin()->first <= result_.low) return;

    Int reached = std::max(try_start(problem, any_start.min), try_start(problem, any_start.max));
    for (int halvings = 0; halvings < most_halvings && open.rbegin()->first > std::max(reached, result_.low);
         ++halvings) {
      const Range<Millis> starts = std::prev(open.end())->second;
      const bool complete = std::ranges::all_of(problem.catalogues, &Catalogue::complete);
      if (starts.min == starts.max || !complete || left_ < burst_budget / 16) break;
      open.erase(std::prev(open.end()));
      const Millis middle{(starts.min.value + starts.max.value) / 2};
      consider({starts.min, middle});
      consider({middle + Millis{1}, starts.max});
      reached = std::max({reached, try_start(problem, middle), try_start(problem, middle + Millis{1})});
    }
    require_at_most("`burst`", open.rbegin()->first, stage_best_);
    result_.high = std::max(result_.high, open.rbegin()->first);
    if (has_pacing(pack_, stage)) paced_.emplace(open.rbegin()->first, &stage);
  }

  Bracket finish() && {
    for (const auto& [bound, stage] : paced_) try_greedy(*stage, bound);

    if (best_.stage != nullptr)
      result_.advice = burst_advice(pack_, question_, profile_, best_, paced_.empty() ? result_.low : result_.high);
    return std::move(result_);
  }

private:
  BusiestWindow evaluate(const BurstProblem& problem, Range<Millis> starts) {
    BusiestWindow busiest = busiest_window(problem, starts, left_ / 2 + 1);
    left_ = std::max<Int>(left_ - busiest.spent, 0);
    return busiest;
  }

  /// Plays the plans for one start. Gives the search's own figure for that start, whether or not a plan achieves it.
  Int try_start(const BurstProblem& problem, Millis start) {
    const BusiestWindow busiest = evaluate(problem, {start, start});
    try_plans(problem, start, busiest);
    if (result_.low < busiest.bound) {
      BurstProblem cautious = problem;
      cautious.cautious = true;
      try_plans(problem, start, evaluate(cautious, {start, start}));
    }
    return busiest.bound;
  }

  void try_plans(const BurstProblem& problem, Millis start, const BusiestWindow& busiest) {
    for (const Plan& plan : busiest.plans) {
      if (result_.low >= busiest.bound) return;
      engine::Script script = play_plan(pack_, problem.stage, plan, Pace::hurried);
      const Achieved achieved = most_births(pack_, script, question_, profile_);
      stage_best_ = std::max(stage_best_, achieved.value);
      if (achieved.value <= result_.low) continue;
      result_.low = achieved.value;
      result_.witness = cut_at(std::move(script), achieved);
      best_ = {&problem.stage, start, first_phase_to_buy(plan)};
    }
  }

  void try_greedy(const StageModel& stage, Int bound) {
    if (result_.low >= bound) return;
    const auto satisfies = [&](engine::Script script) {
      const Achieved achieved = most_births(pack_, script, question_, profile_);
      require_at_most("`burst`", bound, achieved.value);
      if (achieved.value <= result_.low) return false;
      result_.low = achieved.value;
      result_.witness = cut_at(std::move(script), achieved);
      const auto phase = std::ranges::find(stage.phases, achieved.profile, &StagePhase::profile);
      best_ = {&stage, greatest(achieved.time - question_.window, Millis{1}), index_of(phase - stage.phases.begin())};
      return result_.low >= bound;
    };
    greedy_left_ -= attempt_burst(pack_, stage, question_, profile_, {satisfies, greedy_left_ / 2});
  }

  const Pack& pack_;
  const content::BurstQuestion& question_;
  std::optional<ProfileId> profile_;
  Int left_ = burst_budget;
  Bracket result_{.advice = {"no such window opens in the stages asked about"}};
  Int stage_best_ = 0; ///< the most that a plan has achieved in the stage that is being searched
  Opening best_;
  Int greedy_left_ = 200'000;
  std::multimap<Int, const StageModel*, std::greater<>> paced_; ///< by their bounds
};

} // namespace

Bracket ask(const Model& model, const content::BurstQuestion& question, const content::Scope& scope) {
  BurstFinder finder(model.pack(), question, scope.profile);
  const std::vector<StageModel> stages = model.stages_within(scope);
  for (const StageModel& stage : stages) finder.search(stage);
  return std::move(finder).finish();
}

} // namespace muster::solver
