#include "plan.hpp"

#include <algorithm>

namespace muster::solver {

namespace {

/// Whether a later start of the stage would put off something that the model has at a fixed time.
bool counts_from_its_start(const StageModel& stage) {
  return stage.setting.starts_at_zero || std::ranges::any_of(stage.encounters, [](const EncounterModel& one) {
           return one.window.time.min > Millis{1};
         });
}

/// The phase and its exit by which the first phase can start again at `at`.
std::optional<Way> way_back(const StageModel& stage, const std::vector<std::optional<Way>>& ways, Millis at) {
  for (std::size_t from = 0; from < ways.size(); ++from) {
    for (const Exit& exit : stage.phases[from].exits) {
      if (exit.phase == 0 && ways[from] && due_at(exit, ways[from]->soonest) <= at) return Way{at, from, &exit};
    }
  }
  return std::nullopt;
}

} // namespace

void add_way_to(Plan& plan, const StageModel& stage, std::size_t phase, Millis at) {
  const std::vector<std::optional<Way>> ways = ways_in(stage);
  if (phase == 0 && at > Millis{0} && counts_from_its_start(stage)) {
    if (const std::optional<Way> back = way_back(stage, ways, at)) {
      plan.steps.insert(plan.steps.begin(), plan::TakeExit{back->exit, at});
      return add_way_to(plan, stage, back->from, Millis{0});
    }
  }
  if (phase == 0 && !stage.setting.opens_run) plan.start_at = at;
  for (; phase != 0 && ways[phase]; phase = ways[phase]->from, at = Millis{0}) {
    PlanStep step = plan::TakeExit{ways[phase]->exit, at};
    if (ways[phase]->exit == nullptr)
      step = phase == index_of(StagePart::fight) ? PlanStep{plan::EnterBoss{at}} : PlanStep{plan::DefeatBoss{at}};
    plan.steps.insert(plan.steps.begin(), std::move(step));
  }
}

} // namespace muster::solver
