// The windows of a stage are split by the phase of their first purchase, and by when they open. The set with the
// highest bound is searched, its plans are played, and it is halved, again and again, until a witness reaches that
// bound.
#include "questions.hpp"

#include "late_starts.hpp"
#include "solver/bounds/burst_search.hpp"
#include "solver/smt/watch.hpp"
#include "solver/witness/attempts.hpp"
#include "solver/witness/measure.hpp"
#include "solver/witness/plan_player.hpp"

#include <algorithm>
#include <deque>
#include <map>

namespace muster::solver {
namespace {

/// Moves of the search, over all stages. No search takes more than a quarter of what is left.
constexpr Int burst_budget = 40'000'000;
constexpr Int most_halvings = 64;
constexpr Int most_plays = 400;
constexpr Int burst_greedy_budget = 100'000;

class BurstFinder {
public:
  BurstFinder(const Pack& pack, const content::BurstQuestion& question, std::optional<ProfileId> profile)
      : pack_(pack), question_(question), profile_(profile) {}

  Bracket over(const std::vector<StageModel>& stages) {
    for (const StageModel& stage : stages) {
      const BurstProblem& problem = problems_.emplace_back(burst_problem(pack_, stage, question_, profile_));
      for (const Openings& openings : all_openings(problem))
        open_.insert({rough_burst(problem, openings), {&problem, openings}});
    }
    if (open_.empty()) return {.advice = {"no such window opens in the stages asked about"}};
    const Candidate& likeliest = open_.rbegin()->second;
    result_.found = {likeliest.problem->stage.setting, likeliest.openings.phase, likeliest.openings.starts.max};
    std::map<const BurstProblem*, Int> settled; // bounds that no halving can lower, by stage
    Int highest_settled = 0;
    while (!open_.empty() && open_.rbegin()->first > result_.low) {
      auto top = open_.extract(std::prev(open_.end()));
      const BurstProblem* problem = top.mapped().problem;
      highest_ = std::max(top.key(), highest_settled);
      if (refine(top.key(), top.mapped())) continue;
      settled[problem] = std::max(settled[problem], top.key());
      highest_settled = highest_;
    }
    for (const BurstProblem& problem : problems_) {
      if (has_pacing(pack_, problem.stage)) try_greedy(problem.stage, settled[&problem]);
      result_.high = std::max({result_.high, result_.low, settled[&problem]});
    }
    return std::move(result_);
  }

private:
  struct Candidate {
    const BurstProblem* problem = nullptr;
    Openings openings;
    BurstAim next = BurstAim::quick_bound; ///< the cheap searches come first
  };

  /// Lowers the candidate's bound, or replaces it with its halves. False if neither is worth trying.
  bool refine(Int bound, Candidate candidate) {
    if (left_ < burst_budget / 64 || out_of_time()) return false;
    const auto [phase, starts] = candidate.openings;
    const BurstAim aim = candidate.next;
    if (aim < BurstAim::plans) bound = std::min(bound, evaluate(*candidate.problem, candidate.openings, aim).bound);
    Int reached = 0; // the search's own best for a single start, whether or not a plan achieved it
    for (const Millis start : {starts.max, starts.min}) {
      if (aim >= BurstAim::plans && result_.low < bound)
        reached = std::max(reached, try_start(*candidate.problem, {phase, {start, start}}, aim));
    }
    // A first witness gives the other searches a floor, which spares them most of their work.
    if (result_.low == 0) try_start(*candidate.problem, {phase, {starts.max, starts.max}}, BurstAim::cautious_plans);
    if (aim != BurstAim::plans) {
      candidate.next = aim == BurstAim::quick_bound ? BurstAim::cautious_plans
                       : aim == BurstAim::bound     ? BurstAim::plans
                                                    : BurstAim::bound;
      open_.emplace(bound, candidate);
      return true;
    }
    if (reached >= bound) try_spread_of_starts(*candidate.problem, candidate.openings, bound);
    if (reached >= bound || starts.min == starts.max || ++halvings_ > most_halvings) return false;
    const Millis middle{(starts.min.value + starts.max.value) / 2};
    open_.insert({bound, {candidate.problem, {phase, {starts.min, middle}}}});
    open_.insert({bound, {candidate.problem, {phase, {middle + Millis{1}, starts.max}}}});
    return true;
  }

  /// The model lets an encounter wait for any window. In the rules it suits only some.
  void try_spread_of_starts(const BurstProblem& problem, const Openings& openings, Int bound) {
    constexpr Int starts_tried = 24;
    const Range<Millis> starts = openings.starts;
    for (Int index = 1; index < starts_tried && !problem.stage.encounters.empty() && result_.low < bound; ++index) {
      const Millis start = starts.min + Millis{(starts.max - starts.min).value / starts_tried * index};
      if (left_ > burst_budget / 2) try_start(problem, {openings.phase, {start, start}}, BurstAim::cautious_plans);
    }
  }

  BusiestWindow evaluate(BurstProblem problem, const Openings& openings, BurstAim aim) {
    problem.aim = aim;
    BusiestWindow busiest = busiest_window(problem, openings, result_.low, left_ / 4 + 1);
    left_ = std::max<Int>(left_ - busiest.spent, 0);
    return busiest;
  }

  /// Plays the plans for one start, and gives the search's own figure for it.
  Int try_start(const BurstProblem& problem, const Openings& opening, BurstAim aim) {
    const auto [known, is_new] = tried_.try_emplace({&problem, opening.phase, opening.starts.max.value, aim});
    if (!is_new) return known->second;
    const BusiestWindow busiest = evaluate(problem, opening, aim);
    try_plans(problem, opening, busiest);
    return known->second = busiest.bound;
  }

  void try_plans(const BurstProblem& problem, const Openings& opening, const BusiestWindow& busiest) {
    for (const Plan& plan : busiest.plans) {
      if (result_.low >= busiest.bound || ++plays_ > most_plays) return;
      if (consider(problem.stage, play_plan(pack_, problem.stage, plan, Pace::hurried))) {
        result_.found->phase = opening.phase;
        result_.found->opens = opening.starts.max;
      }
    }
  }

  /// Whether the script is the best so far.
  bool consider(const StageModel& stage, engine::Script script) {
    const Achieved achieved = most_births(pack_, script, question_, profile_);
    if (achieved.value <= result_.low) return false;
    require_at_most("`burst`", highest_, achieved.value);
    result_.low = achieved.value;
    result_.witness = cut_at(std::move(script), achieved);
    const auto phase = std::ranges::find(stage.phases, achieved.profile, &StagePhase::profile);
    result_.found = {stage.setting, index_of(phase - stage.phases.begin()),
                     greatest(achieved.time - question_.window, Millis{1})};
    return true;
  }

  void try_greedy(const StageModel& stage, Int bound) {
    if (result_.low >= bound) return;
    highest_ = bound;
    const auto satisfies = [&](engine::Script script) {
      consider(stage, std::move(script));
      return result_.low >= bound;
    };
    greedy_left_ -= attempt_burst(pack_, stage, question_, profile_, {satisfies, greedy_left_ / 2});
  }

  const Pack& pack_;
  const content::BurstQuestion& question_;
  std::optional<ProfileId> profile_;
  std::deque<BurstProblem> problems_;
  std::multimap<Int, Candidate> open_; ///< by their bounds
  std::map<std::tuple<const BurstProblem*, std::size_t, Int, BurstAim>, Int> tried_;
  Int highest_ = 0; ///< no witness that is being tried may beat this
  Int left_ = burst_budget;
  Int halvings_ = 0;
  Int plays_ = 0;
  Int greedy_left_ = burst_greedy_budget;
  Bracket result_;
};

} // namespace

Bracket ask(const Model& model, const content::BurstQuestion& question, const content::Scope& scope) {
  const auto over = [&](const Pack& pack, const std::vector<StageModel>& stages) {
    return BurstFinder(pack, question, scope.profile).over(stages);
  };
  const auto measure = [&](const engine::Script& script) {
    return most_births(model.pack(), script, question, scope.profile);
  };
  return most_with_any_start(model, scope, {"`burst`", over, measure});
}

} // namespace muster::solver
