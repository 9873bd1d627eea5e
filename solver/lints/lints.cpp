#include "lints.hpp"

#include "passes.hpp"

namespace muster::solver {

std::vector<Finding> lint(const Model& model, const content::Document& document, const KeepRun& keep) {
  const Pack& pack = model.pack();
  Findings findings(document.locations);
  CoreFinder cores;
  const std::map<ProfileId, std::vector<ProfileModel>> as_used = profiles_as_used(model);
  LiveProfiles profiles;
  for (const auto& [id, levels] : as_used) {
    for (const LiveChoices& level : profiles.emplace(id, lint_dead_entries(levels, cores, findings)).first->second) {
      lint_dead_end(level, cores, findings);
      lint_cannot_arrive(level, findings);
    }
  }
  for (const auto pass : {lint_offer_gaps, lint_idle_directors, lint_idle_spending}) pass(model, profiles, findings);
  lint_empty_profiles(pack, profiles, findings);
  lint_overrides(pack, profiles, findings);
  lint_starved_entries(profiles, findings);
  lint_dead_cues(pack, findings);
  lint_dead_summons(model, findings);
  lint_unused(model, lint_template_conflicts(pack, findings), findings);
  for (const StageModel& stage : model.levels()) {
    for (const Posting& posting : postings_in(pack, stage)) lint_stall(pack, posting, findings);
    for (const auto pass :
         {lint_waiting_cues, lint_unsafe_cues, lint_neglect, lint_kill_credit, lint_overlong_summons, lint_stage_slips})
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
