#include "plan.hpp"

namespace muster::solver {

void add_way_to(Plan& plan, const StageModel& stage, std::size_t phase, Millis at) {
  if (phase == 0) plan.start_at = at;
  const std::vector<std::optional<Way>> ways = ways_in(stage);
  for (; phase != 0 && ways[phase]; phase = ways[phase]->from, at = Millis{0}) {
    PlanStep step = plan::TakeExit{ways[phase]->exit, at};
    if (ways[phase]->exit == nullptr)
      step = phase == index_of(StagePart::fight) ? PlanStep{plan::EnterBoss{at}} : PlanStep{plan::DefeatBoss{at}};
    plan.steps.insert(plan.steps.begin(), std::move(step));
  }
}

} // namespace muster::solver
