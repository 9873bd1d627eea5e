#include "burst_node.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

constexpr Millis none{-1};

/// In the rules an opportunity that falls due during a birth is spent. So a purchase is put off, as far as its own
/// births allow, until one cadence can span the gap to the next; but not if its surplus would then linger.
Millis put_off(const BurstProblem& problem, const BurstNode& node, Millis next_purchase) {
  const PlannedGroup& group = node.purchase->group;
  const Int spare = group.demand.price.bodies.count - std::ssize(node.purchase->kept);
  if (next_purchase == none || spare > 0 || node.purses.size() > 1) return node.time;
  const Millis latest = least(first_birth(problem.pack, node), group.window.time.max);
  return greatest(node.time, least(next_purchase - node.buyer->cadence.max, latest));
}

bool boss_is_in_the_way(const BurstProblem& problem) {
  const Boss& boss = *problem.stage.boss;
  return family_slots(problem.pack, boss) > boss_reserve(problem.pack, problem.stage.setting.stage) ||
         !problem.pack.kinds[boss.kind].max_alive.empty();
}

PlanStep start_step(const BurstNode& node, StagePart part, Millis at) {
  if (node.exit != nullptr) return plan::TakeExit{node.exit, at};
  return part == StagePart::fight ? PlanStep{plan::EnterBoss{at}} : PlanStep{plan::DefeatBoss{at}};
}

} // namespace

Plan plan_to(const BurstProblem& problem, const BurstNode& last, Millis opens) {
  Plan plan{.retired_at_birth = std::vector<bool>(problem.pack.kinds.size(), true),
            .births_from = opens,
            .bear_early = problem.aim != BurstAim::cautious_plans};
  std::optional<KindId> survivor;
  Millis next_purchase = none;
  Millis must_last_past = none; // the last birth of this stay in a phase
  for (const BurstNode* node = &last;; node = node->parent) {
    const StagePhase& phase = problem.stage.phases[node->phase];
    if (node->purchase != nullptr) {
      next_purchase = put_off(problem, *node, next_purchase);
      plan.steps.emplace_back(plan::Buy{*node->purchase, next_purchase, node->buyer->id});
      if (node->after_wipe) plan.steps.emplace_back(plan::Wipe{});
      if (node->survivor) survivor = node->survivor;
      if (must_last_past == none) must_last_past = last_birth(problem.pack, *node);
      continue;
    }
    if (phase.part == StagePart::fight && survivor && boss_is_in_the_way(problem))
      plan.steps.emplace_back(plan::ThinBoss{*survivor});
    const Millis at = phase.lasts && must_last_past != none
                          ? greatest(node->started, must_last_past + Millis{1} - *phase.lasts)
                          : node->started;
    if (node->parent == nullptr) {
      std::ranges::reverse(plan.steps);
      add_way_to(plan, problem.stage, node->phase, at);
      return plan;
    }
    plan.steps.push_back(start_step(*node, phase.part, at));
    next_purchase = none;
    must_last_past = none;
  }
}

} // namespace muster::solver
