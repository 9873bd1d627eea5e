// Each stage gets the least of three bounds: a rough one, Z3's from `PeakConstraints`, and that of `search_peak` if it
// is exhaustive. The answer's `high` is the largest over the stages, and its `low` is the best that a witness achieves.
#include "questions.hpp"

#include "cap_advice.hpp"
#include "late_starts.hpp"
#include "solver/bounds/peak_constraints.hpp"
#include "solver/bounds/peak_search.hpp"
#include "solver/witness/attempts.hpp"
#include "solver/witness/measure.hpp"
#include "solver/witness/plan_player.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

class PeakFinder {
public:
  PeakFinder(const Pack& pack, const KindFilter& counts, std::optional<ProfileId> profile, Int enough)
      : pack_(pack), counts_(counts), profile_(profile), enough_(enough), classes_(classes_of(pack, counts)) {}

  Bracket over(const std::vector<StageModel>& stages) {
    if (stages.empty()) return {.advice = never_active(pack_, *profile_)};
    Int high = 0;
    std::multimap<Int, const StageModel*, std::greater<>> paced; // by their bounds
    for (const StageModel& stage : stages) {
      const Int rough = rough_peak(pack_, classes_, stage);
      if (found_.value >= rough) continue;
      const Int bound = found_.value >= enough_ ? rough : search(stage, rough);
      high = std::max(high, bound);
      if (has_pacing(pack_, stage)) paced.emplace(bound, &stage);
    }
    for (const auto& [bound, stage] : paced) try_greedy(*stage, bound);
    Bracket bracket{std::max<Int>(found_.value, 0), high, std::move(witness_)};
    if (best_stage_ != nullptr) {
      const auto phase = std::ranges::find(best_stage_->phases, found_.profile, &StagePhase::profile);
      bracket.found = {best_stage_->setting, index_of(phase - best_stage_->phases.begin())};
    }
    return bracket;
  }

private:
  /// Gives the stage's bound, and plays the plans that its searches find. The first search buys only what Z3's own
  /// solution buys, and so is quick. The second is exhaustive if its budget allows.
  Int search(const StageModel& stage, Int rough) {
    const PeakProblem problem = peak_problem(pack_, classes_, stage, profile_, false);
    const PeakConstraints constraints(prover_, problem);
    Int bound = std::min(rough, constraints.upper_bound(found_.value));
    for (const bool guided : {true, false}) {
      const Int goal = std::min(bound, enough_);
      if (found_.value >= goal) break;
      const PeakResult searched = search_peak(problem, {.headcount = goal,
                                                        .quota = guided ? constraints.quota_for(bound) : std::nullopt,
                                                        .budget = moves_left_ / (guided ? 8 : 2)});
      moves_left_ -= searched.spent;
      if (searched.exhaustive) bound = std::min(bound, searched.best);
      if (best_stage_ == &stage) require_at_most("`cap`", bound, found_.value);
      try_plans(stage, bound, searched.plans, std::min(searched.best, goal));
      if (guided) try_later_phases(problem, constraints, bound);
    }
    return bound;
  }

  /// A crowd from an early phase can block the way to a later one, so these searches begin there with nobody alive.
  void try_later_phases(const PeakProblem& problem, const PeakConstraints& constraints, Int bound) {
    constexpr Int moves = 10'000;
    const StageModel& stage = problem.stage;
    const Int goal = std::min(bound, enough_);
    if (found_.value >= goal || !has_successors(stage)) return;
    const std::vector<std::optional<Way>> ways = ways_in(stage);
    const std::optional<Counts> quota = constraints.quota_for(bound);
    for (std::size_t phase = ways.size(); phase-- > 1 && found_.value < goal && moves_left_ > moves;) {
      if (!ways[phase] || stage.phases[phase].part != StagePart::explore) continue;
      const PeakResult searched =
          search_peak(problem, {.headcount = goal, .quota = quota, .budget = moves, .from = phase});
      moves_left_ -= searched.spent;
      if (searched.best >= goal) try_plans(stage, bound, {searched.plans.front()}, goal);
    }
  }

  void try_plans(const StageModel& stage, Int bound, const std::vector<Plan>& plans, Int hoped_for) {
    for (const Plan& plan : plans) {
      // An easy pace makes a small witness easier to follow, but a phase may end before it is through.
      const bool may_dawdle = !has_successors(stage) && hoped_for <= 100;
      for (const Pace pace : {may_dawdle ? Pace::easy : Pace::hurried, may_dawdle ? Pace::hurried : Pace::easy}) {
        if (found_.value >= hoped_for) return;
        consider(stage, bound, play_plan(pack_, stage, plan, pace));
      }
    }
  }

  void try_greedy(const StageModel& stage, Int bound) {
    const Int goal = std::min(bound, enough_);
    if (found_.value >= goal) return;
    const auto satisfies = [&](engine::Script script) {
      consider(stage, bound, std::move(script));
      return found_.value >= goal;
    };
    greedy_left_ -= attempt_crowd(pack_, stage, classes_, profile_, goal, false, {satisfies, greedy_left_ / 2});
  }

  void consider(const StageModel& stage, Int bound, engine::Script script) {
    const Achieved achieved = most_alive(pack_, script, counts_, profile_, enough_);
    require_at_most("`cap`", bound, achieved.value);
    if (achieved.value <= found_.value) return;
    found_ = achieved;
    witness_ = cut_at(std::move(script), achieved);
    best_stage_ = &stage;
  }

  const Pack& pack_;
  const KindFilter& counts_;
  std::optional<ProfileId> profile_;
  Int enough_;
  KindClasses classes_;
  Prover prover_;
  Int moves_left_ = 3'000'000; ///< the searches' budget over all stages, of which no search takes more than half
  Int greedy_left_ = 600'000;  ///< the greedy host's budget; reaching 1,000 enemies uses about a fifth
  Achieved found_;
  std::optional<engine::Script> witness_;
  const StageModel* best_stage_ = nullptr;
};

} // namespace

Bracket peak_on(const Pack& pack, const KindFilter& counts, const std::vector<StageModel>& stages,
                std::optional<ProfileId> profile, Int enough) {
  return PeakFinder(pack, counts, profile, enough).over(stages);
}

Bracket ask(const Model& model, const content::CapQuestion& question, const content::Scope& scope) {
  const KindFilter counts = with_label(question.of);
  const auto over = [&](const Pack& pack, const std::vector<StageModel>& stages) {
    return peak_on(pack, counts, stages, scope.profile, never);
  };
  const auto measure = [&](const engine::Script& script) {
    return most_alive(model.pack(), script, counts, scope.profile, never);
  };
  return most_with_any_start(model, scope, {"`cap`", over, measure});
}

} // namespace muster::solver
