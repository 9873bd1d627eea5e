// One pass for each finding, in a file named after it or after what it looks at. docs/findings.md gives each criterion.
#pragma once

#include "content/document.hpp"
#include "cores.hpp"
#include "findings.hpp"
#include "postings.hpp"

#include <set>

namespace muster::solver {

/// A profile at one level, with the choices that are not known to be dead there.
struct LiveChoices {
  const ProfileModel& model;
  std::vector<Choice> live;
};

/// Each level and variant of each profile that a stage leads to.
using LiveProfiles = std::map<ProfileId, std::vector<LiveChoices>>;

inline bool may_buy(const std::vector<LiveChoices>& levels) {
  return std::ranges::any_of(levels, [](const LiveChoices& level) { return !level.live.empty(); });
}

/// The smallest group of a choice that fits a director, and when it is on offer.
struct Buyable {
  Choice choice;
  Demand demand;
  Window window;
};

std::vector<Buyable> buyable_in(const Pack& pack, const DirectorModel& director);

/// Whether the lead or one of its side directors has anything on offer.
inline bool has_offers(const StagePhase& phase) {
  return !phase.offers.empty() ||
         std::ranges::any_of(phase.sides, [](const auto& side) { return !side.offers.empty(); });
}

/// The choice's `max_times`, if it has one.
std::optional<Int> most_times(const Pack& pack, const Profile& profile, Choice choice);

/// The templates that some enemy's `summons` lists.
std::set<TemplateId> summoned_templates(const Pack& pack);

/// The kinds that a pool lists or promotes to, and those of the cues and of every template but these.
std::set<KindId> kinds_listed(const Pack& pack, const std::set<TemplateId>& left_out = {});

/// The kinds, and all that they split into.
std::set<KindId> with_families(const Pack& pack, std::set<KindId> kinds);

/// Whether successors can lead from the phase back to it, again and again.
bool comes_again(const StageModel& stage, const StagePhase& phase);

/// The first of the lead and its side directors that has offers and `start_credits`. Null if none has.
const Profile* first_with_credits(const Pack& pack, const StagePhase& phase);

/// Whether kills can be what opens the window.
bool kills_open(const Pack& pack, const Window& window);

/// Reports what no level of one profile can buy, and gives what each level may.
std::vector<LiveChoices> lint_dead_entries(const std::vector<ProfileModel>& levels, CoreFinder& cores,
                                           Findings& findings);

/// `dead-entry` again, for cues.
void lint_dead_cues(const Pack& pack, Findings& findings);

void lint_dead_end(const LiveChoices& level, CoreFinder& cores, Findings& findings);
void lint_cannot_arrive(const LiveChoices& level, Findings& findings);
void lint_overlong_summons(const Pack& pack, const StageModel& stage, Findings& findings);

void lint_empty_profiles(const Pack& pack, const LiveProfiles& profiles, Findings& findings);
void lint_starved_entries(const LiveProfiles& profiles, Findings& findings);
void lint_offer_gaps(const Model& model, const LiveProfiles& profiles, Findings& findings);
void lint_idle_directors(const Model& model, const LiveProfiles& profiles, Findings& findings);
void lint_idle_spending(const Model& model, const LiveProfiles& profiles, Findings& findings);
void lint_overrides(const Pack& pack, const LiveProfiles& profiles, Findings& findings);
void lint_dead_summons(const Model& model, Findings& findings);

/// Gives, for each exclusion, whether a template breaks it.
std::vector<bool> lint_template_conflicts(const Pack& pack, Findings& findings);

/// An exclusion that a template breaks has been reported already, and so counts as `in_use`.
void lint_unused(const Model& model, std::vector<bool> exclusions_in_use, Findings& findings);

void lint_stall(const Pack& pack, const Posting& posting, Findings& findings);
void lint_stage_slips(const Pack& pack, const StageModel& stage, Findings& findings);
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
