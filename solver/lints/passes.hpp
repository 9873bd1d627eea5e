// One pass for each finding, in a file named after it. docs/findings.md gives each criterion.
#pragma once

#include "cores.hpp"
#include "findings.hpp"
#include "solver/model/model.hpp"

namespace muster::solver {

/// A profile at one level, with the choices that are not known to be dead there.
struct LiveChoices {
  const ProfileModel& model;
  std::vector<Choice> live;
};

/// Reports what no level of one profile can buy, and gives what each level may.
std::vector<LiveChoices> lint_dead_entries(const std::vector<ProfileModel>& levels, CoreFinder& cores,
                                           Findings& findings);

/// `dead-entry` again, for cues.
void lint_dead_cues(const Pack& pack, Findings& findings);

void lint_dead_end(const LiveChoices& level, CoreFinder& cores, Findings& findings);
void lint_cannot_arrive(const LiveChoices& level, Findings& findings);

/// These two take every level of every profile.
void lint_empty_profiles(const Pack& pack, const std::vector<std::vector<LiveChoices>>& profiles, Findings& findings);
void lint_starved_entries(const std::vector<std::vector<LiveChoices>>& profiles, Findings& findings);

/// Gives, for each exclusion, whether a template breaks it.
std::vector<bool> lint_template_conflicts(const Pack& pack, Findings& findings);

/// An exclusion that a template breaks has been reported already, and so counts as `in_use`.
void lint_unused(const Model& model, std::vector<bool> exclusions_in_use, Findings& findings);

void lint_nothing_new(const Pack& pack, Findings& findings);
void lint_falling_attackers(const Pack& pack, Findings& findings);

} // namespace muster::solver
