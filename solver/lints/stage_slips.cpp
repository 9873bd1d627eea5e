// `suspicious` for a whole stage: a boss's `slots` that do not match its family, and waves that run dry.
#include "passes.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

/// Too few slots are no slip where the profiles' limits leave the family its room.
void lint_boss_slots(const Pack& pack, const StageModel& stage, Findings& findings) {
  if (!stage.boss || !stage.boss->slots) return;
  const Int slots = *stage.boss->slots;
  const Int family = family_slots(pack, *stage.boss);
  const auto can_crowd_it = [&](const DirectorModel* director) {
    return director->part != StagePart::aftermath && !director->offers.empty() &&
           director->room.slots + family > pack.population.hard_cap;
  };
  if (slots == family || (slots < family && std::ranges::none_of(directors_of(stage), can_crowd_it))) return;
  const std::string& boss = pack.kinds[stage.boss->kind].name;
  findings.add({"suspicious",
                Severity::warning,
                findings.locations().find(stage_field(stage.setting.stage) / "boss" / "slots"),
                fmt::format("`slots` sets aside {} for boss {}, which needs {}", slots, ticked(boss), family),
                {slots < family ? "nobody is removed when it enters, so it can take the stage over the hard cap"
                                : "nobody can use the rest, not even those whom it summons"},
                fmt::format("set it to {}", family),
                {boss, pack.stages[stage.setting.stage].name}});
}

/// One phase of a circle may be meant to come only once, but not all of them.
void lint_dry_circle(const Pack& pack, const StageModel& stage, Findings& findings) {
  const auto is_rationed = [&](const DirectorModel* director) {
    return std::ranges::all_of(director->offers, [&](const Offer& offer) {
      return most_times(pack, profile_of(pack, *director), offer.choice).has_value();
    });
  };
  const StagePhase* first = nullptr;
  for (const StagePhase& phase : stage.phases) {
    if (pack.rations.empty() || !comes_again(stage, phase)) continue;
    if (!std::ranges::all_of(directors_in(stage, phase), is_rationed)) return;
    if (first == nullptr && !phase.offers.empty()) first = &phase;
  }
  if (first == nullptr) return;
  const Profile& profile = profile_of(pack, *first);
  findings.add({"suspicious",
                Severity::warning,
                findings.locations().find_key({"profiles", profile.name, "next"}),
                fmt::format("profile {} comes round for ever, but all that its circle buys has `max_times`",
                            ticked(profile.name)),
                {"`max_times` counts over the whole stage, and a new start of a profile does not renew it"},
                "for a budget in each wave, use `start_credits` with no income",
                {profile.name, pack.stages[stage.setting.stage].name}});
}

} // namespace

void lint_stage_slips(const Pack& pack, const StageModel& stage, Findings& findings) {
  lint_boss_slots(pack, stage, findings);
  lint_dry_circle(pack, stage, findings);
}

} // namespace muster::solver
