#include "lints.hpp"

#include "passes.hpp"

namespace muster::solver {

std::vector<Finding> lint(const Model& model, const content::Document& document, const KeepRun& keep) {
  const Pack& pack = model.pack();
  Findings findings(document.locations);
  CoreFinder cores;
  std::vector<std::vector<LiveChoices>> profiles;
  for (const auto& [id, levels] : model.profiles()) {
    for (const LiveChoices& level : profiles.emplace_back(lint_dead_entries(levels, cores, findings))) {
      lint_dead_end(level, cores, findings);
      lint_cannot_arrive(level, findings);
    }
    lint_offer_gaps(model, profiles.back(), findings);
  }
  lint_empty_profiles(pack, profiles, findings);
  lint_starved_entries(profiles, findings);
  lint_dead_cues(pack, findings);
  lint_unused(model, lint_template_conflicts(pack, findings), findings);
  for (const StageModel& stage : model.levels()) {
    for (const StagePhase& phase : stage.phases) {
      if (phase.profile) lint_stall(pack, stage, phase, findings);
    }
    for (const auto pass : {lint_waiting_cues, lint_unsafe_cues, lint_neglect, lint_kill_credit})
      pass(pack, stage, findings);
  }
  lint_unreachable(model, findings);
  lint_vacuous(document, findings);
  lint_suspicious(document, findings);

  const auto is_asked_for = [&](const char* code) { return std::ranges::count(document.warnings, code) > 0; };
  if (is_asked_for("nothing-new")) lint_nothing_new(pack, findings);
  if (is_asked_for("falling-attackers")) lint_falling_attackers(pack, findings);
  return std::move(findings).in_order(pack, keep);
}

} // namespace muster::solver
