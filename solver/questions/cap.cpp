// Each stage gets the least of three bounds: a rough one, Z3's from `PeakConstraints`, and that of `search_peak` if it
// is exhaustive. The answer's `high` is the largest over the stages, and its `low` is the best that a witness achieves.
#include "questions.hpp"

#include "cap_advice.hpp"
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
    for (const auto& [bound, stage] : paced) try_greedy(*stage, bound, 2);
    Bracket bracket{std::max<Int>(found_.value, 0), high, std::move(witness_)};
    if (best_stage_ != nullptr) {
      const PeakProblem problem = peak_problem(pack_, classes_, *best_stage_, profile_, false);
      bracket.advice = cap_advice(problem, PeakConstraints(prover_, problem), bracket);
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
    // A plan never starts a successor or fires a cue. A greedy host may, and a lucky run spares the search.
    if (has_successors(stage) || !stage.cues.empty()) try_greedy(stage, bound, 32);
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
    }
    return bound;
  }

  void try_plans(const StageModel& stage, Int bound, const std::vector<Plan>& plans, Int hoped_for) {
    for (const Plan& plan : plans) {
      for (const Pace pace : {Pace::easy, Pace::hurried}) {
        if (found_.value >= hoped_for) return;
        consider(stage, bound, play_plan(pack_, stage, plan, pace));
      }
    }
  }

  /// Spends at most one part in `parts` of what is left of the greedy host's budget.
  void try_greedy(const StageModel& stage, Int bound, Int parts) {
    const Int goal = std::min(bound, enough_);
    if (found_.value >= goal) return;
    const auto satisfies = [&](engine::Script script) {
      consider(stage, bound, std::move(script));
      return found_.value >= goal;
    };
    greedy_left_ -= attempt_crowd(pack_, stage, classes_, profile_, goal, false, {satisfies, greedy_left_ / parts});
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
  return peak_on(model.pack(), with_label(question.of), model.stages_within(scope), scope.profile, never);
}

} // namespace muster::solver
