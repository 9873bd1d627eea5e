#include "peak_search.hpp"
#include "solver/smt/watch.hpp"

#include <deque>
#include <map>
#include <queue>
#include <tuple>

namespace muster::solver {
namespace {

struct PeakNode {
  const Occupancy* occupancy;
  Timing timing;
  const PeakNode* parent;
  PeakMove move;
  Int depth = 0;
  Int headcount = -1;
  bool outdone = false;
};

class PeakSearch {
public:
  PeakSearch(const PeakProblem& problem, const PeakGoal& goal) : problem_(problem), goal_(goal), left_(goal.budget) {
    for (const Supplier& supplier : problem.suppliers) {
      for (const Purchase& purchase : supplier.catalogue.purchases) {
        for (const auto& [kind_class, count] : purchase.gain)
          best_yield_ = std::max(best_yield_, problem.classes.yield[kind_class]);
      }
    }
    for (const auto& [index, count] : first_state(problem).occupancy.owed)
      best_yield_ = std::max(best_yield_, problem.classes.yield[index % problem.classes.all.size()]);
  }

  PeakResult run() {
    PeakResult result;
    reach(nullptr, {}, first_state(problem_, goal_.from));
    while (!open_.empty()) {
      const PeakNode& node = nodes_[std::get<std::size_t>(open_.top())];
      result.frontier = soonest_goal(node);
      if (node.headcount >= goal_.headcount || left_ <= 0 || out_of_time()) break;
      open_.pop();
      if (node.outdone) continue;
      for (const PurseTiming& purse : node.timing.purses) // for the purchases that do not fit
        left_ -= std::ssize(problem_.suppliers[purse.supplier].catalogue.purchases) / 16;
      for_each_move(problem_, {*node.occupancy, node.timing},
                    [&](PeakMove move, PeakState next) { reach(&node, move, std::move(next)); });
    }
    const bool complete = std::ranges::all_of(problem_.suppliers, &Catalogue::complete, &Supplier::catalogue);
    result.exhaustive = open_.empty() && complete && !goal_.quota && goal_.from == 0;
    result.spent = goal_.budget - left_;
    if (!complete) result.frontier = {};
    for (const PeakNode* node : best_nodes()) {
      result.best = std::max(result.best, node->headcount);
      result.plans.push_back(plan_to(*node));
    }
    return result;
  }

private:
  /// The highest rank is expanded first. Ties go to the deepest node, so that the search crosses a plateau quickly.
  using Rank = std::tuple<Int, Int, Int, Int, std::size_t>;

  /// The goal cannot be reached from the node before this, since the births that it still needs are a stagger apart.
  [[nodiscard]] Millis soonest_goal(const PeakNode& node) const {
    const Int missing = goal_.headcount - potential(problem_, *node.occupancy);
    if (missing <= 0 || !goal_.soonest) return settled_at(problem_, node.timing);
    const Int births = std::min((missing + best_yield_ - 1) / best_yield_,
                                limits::run_time.value / problem_.pack.arrival.stagger.value + 1);
    return greatest(node.timing.time, node.timing.next_birth) + problem_.pack.arrival.stagger * (births - 1);
  }

  [[nodiscard]] const Purchase& purchase_of(PeakMove move) const {
    return problem_.suppliers[move.supplier].catalogue.purchases[move.index];
  }

  /// A quota leaves out the one who may be needed to summon others.
  [[nodiscard]] bool over_quota(PeakMove move, const Occupancy& occupancy) const {
    if (!goal_.quota || move.verb != PeakMove::Verb::buy) return false;
    return std::ranges::any_of(purchase_of(move).gain, [&](const auto& gain) {
      const Int spare = problem_.classes.all[gain.first].kind->summons.empty() ? 0 : 1;
      return count_of(occupancy.ordinary, gain.first) > count_of(*goal_.quota, gain.first) + spare;
    });
  }

  void reach(const PeakNode* parent, PeakMove move, PeakState state) {
    left_ -= 1 + std::ssize(state.occupancy.ordinary) / 8; // a state with many classes takes more memory
    if (parent != nullptr && over_quota(move, state.occupancy)) return;
    auto& [occupancy, rivals] = *seen_.try_emplace(std::move(state.occupancy)).first;
    // With several directors there can be very many rivals.
    if (state.timing.purses.size() > 1 || !state.timing.taken.empty()) left_ -= std::ssize(rivals) / 32;
    const auto beats_it = [&](const PeakNode* rival) { return no_worse(problem_, rival->timing, state.timing); };
    if (std::ranges::any_of(rivals, beats_it)) return;
    for (PeakNode* rival : rivals) rival->outdone = no_worse(problem_, state.timing, rival->timing);
    std::erase_if(rivals, [](const PeakNode* rival) { return rival->outdone; });

    const Int depth = parent != nullptr ? parent->depth + 1 : 0;
    PeakNode& node =
        nodes_.emplace_back(PeakNode{&occupancy, state.timing, parent, move, depth, headcount(problem_, occupancy)});
    rivals.push_back(&node);
    const Int lateness = goal_.soonest ? soonest_goal(node).value : 0;
    open_.emplace(-lateness, std::min(potential(problem_, occupancy), goal_.headcount), node.headcount, depth,
                  nodes_.size() - 1);
  }

  [[nodiscard]] std::vector<const PeakNode*> best_nodes() const {
    std::vector<const PeakNode*> best;
    for (const PeakNode& node : nodes_) {
      if (node.headcount >= 0) best.push_back(&node);
    }
    const auto rank = [&](const PeakNode* node) {
      return std::tuple(-std::min(node->headcount, goal_.headcount), settled_at(problem_, node->timing).value,
                        node->depth);
    };
    std::ranges::stable_sort(best, std::less{}, rank);
    if (best.size() > most_plans) best.resize(most_plans);
    return best;
  }

  [[nodiscard]] std::vector<KindId> kinds_of(ClassId kind_class) const {
    std::vector<KindId> kinds = problem_.pack.kinds.ids();
    std::erase_if(kinds, [&](KindId kind) { return problem_.classes.of_kind[index_of(kind)] != kind_class; });
    return kinds;
  }

  [[nodiscard]] Plan plan_to(const PeakNode& last) const {
    using Verb = PeakMove::Verb;
    Plan plan;
    for (const ClassId kind_class : problem_.classes.of_kind)
      plan.retired_at_birth.push_back(!problem_.matters[kind_class]);
    // The search lets a phase last for ever. In the plan it starts late enough for all that is done in it.
    Millis last_birth = settled_at(problem_, last.timing);
    Millis last_opening;
    const auto start_of = [&](const PeakNode& node) {
      const std::optional<Millis> lasts = problem_.stage.phases[node.occupancy->phase].lasts;
      const Millis wanted =
          node.timing.time < problem_.horizon ? last_birth + Millis{1} - lasts.value_or(Millis{0}) : last_opening;
      last_opening = {};
      if (node.parent != nullptr) last_birth = settled_at(problem_, node.parent->timing);
      return lasts ? greatest(node.timing.time, wanted) : Millis{0};
    };
    const PeakNode* node = &last;
    for (; node->parent != nullptr; node = node->parent) {
      const auto [verb, index, from] = node->move;
      const std::size_t classes = problem_.classes.all.size();
      if (verb == Verb::buy || verb == Verb::summon) {
        const Supplier& supplier = problem_.suppliers[from];
        const Purchase& purchase = purchase_of(node->move);
        const Millis at = node->timing.time < problem_.horizon ? node->timing.time : Millis{0};
        plan.steps.push_back(verb == Verb::buy ? PlanStep{plan::Buy{purchase, at, supplier.director->id}}
                                               : PlanStep{plan::Summon{supplier.summon->premade, purchase, at}});
        last_opening = greatest(last_opening, purchase.group.window.time.min);
      } else if (verb == Verb::take_exit) {
        const Exit& exit = problem_.stage.phases[node->parent->occupancy->phase].exits[index];
        plan.steps.emplace_back(plan::TakeExit{&exit, start_of(*node)});
      } else if (verb == Verb::release) {
        const CueWindow& cue = problem_.stage.cues[index / classes];
        plan.steps.emplace_back(plan::Release{&cue, kinds_of(index % classes)});
        last_opening = greatest(last_opening, cue.window.time.min);
      } else if (verb == Verb::enter_boss) {
        plan.steps.emplace_back(plan::EnterBoss{start_of(*node)});
      } else if (verb == Verb::kill_boss && node->occupancy->boss.empty()) {
        plan.steps.emplace_back(plan::DefeatBoss{start_of(*node)});
      } else if (verb != Verb::split_asleep) {
        plan.steps.emplace_back(plan::Remove{kinds_of(index), verb == Verb::kill_boss, verb == Verb::retire});
      }
    }
    std::ranges::reverse(plan.steps);
    add_way_to(plan, problem_.stage, goal_.from, start_of(*node));
    return plan;
  }

  const PeakProblem& problem_;
  const PeakGoal& goal_;
  Int left_;
  Int best_yield_ = 1; ///< of one purchased member
  std::deque<PeakNode> nodes_;
  std::map<Occupancy, std::vector<PeakNode*>> seen_;
  std::priority_queue<Rank> open_;
};

} // namespace

PeakResult search_peak(const PeakProblem& problem, const PeakGoal& goal) { return PeakSearch(problem, goal).run(); }

Millis soonest_without_labels(Pack pack, const StageModel& stage, const KindFilter& counts,
                              std::optional<ProfileId> profile, const PeakGoal& goal,
                              std::optional<MeterId> counted_meter) {
  pack.exclude.clear();
  pack.population.max_alive.clear();
  pack = derive(std::move(pack));
  const KindClasses classes = classes_of(pack, counts);
  return search_peak(peak_problem(pack, classes, stage, profile, true, counted_meter), goal).frontier;
}

} // namespace muster::solver
