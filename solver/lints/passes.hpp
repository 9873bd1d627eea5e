// One pass for each finding, in a file named after it or after what it looks at. docs/findings.md gives each criterion.
#pragma once

#include "content/document.hpp"
#include "cores.hpp"
#include "findings.hpp"
#include "solver/model/model.hpp"

#include <set>

namespace muster::solver {

/// A profile at one level, with the choices that are not known to be dead there.
struct LiveChoices {
  const ProfileModel& model;
  std::vector<Choice> live;
};

/// The smallest group of a choice that fits a phase, and when it is on offer.
struct Buyable {
  Choice choice;
  Demand demand;
  Window window;
};

std::vector<Buyable> buyable_in(const Pack& pack, const StagePhase& phase);

/// The longest stretch of `times` in which the phase can have opportunities: it can have started by `soonest`, and no
/// successor is surely due. It may be empty.
Range<Millis> longest_active(const Pack& pack, const StageModel& stage, const StagePhase& phase, Millis soonest,
                             Range<Millis> times);

/// The kinds that a pool, a template or a cue lists.
std::set<KindId> kinds_listed(const Pack& pack);

/// The kinds, and all that they split into.
std::set<KindId> with_families(const Pack& pack, std::set<KindId> kinds);

/// Whether successors can lead from the phase back to it, again and again.
bool comes_again(const StageModel& stage, const StagePhase& phase);

/// Whether kills can be what opens the window.
bool kills_open(const Pack& pack, const Window& window);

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

void lint_stall(const Pack& pack, const StageModel& stage, const StagePhase& phase, Findings& findings);
void lint_offer_gaps(const Model& model, const std::vector<LiveChoices>& levels, Findings& findings);
void lint_waiting_cues(const Pack& pack, const StageModel& stage, Findings& findings);
void lint_unsafe_cues(const Pack& pack, const StageModel& stage, Findings& findings);
void lint_neglect(const Pack& pack, const StageModel& stage, Findings& findings);
void lint_kill_credit(const Pack& pack, const StageModel& stage, Findings& findings);
void lint_unreachable(const Model& model, Findings& findings);
void lint_vacuous(const content::Document& document, Findings& findings);
void lint_suspicious(const content::Document& document, Findings& findings);

void lint_nothing_new(const Pack& pack, Findings& findings);
void lint_falling_attackers(const Pack& pack, Findings& findings);

} // namespace muster::solver
