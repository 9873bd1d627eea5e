// `empty-profile`: a profile that can never buy anything.
#include "passes.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

/// The profiles that may list nothing: a pause between other phases, one whose side directors buy, or a lead whose
/// stage has cues or encounters, or whose boss has phases or summons.
std::set<ProfileId> resting_profiles(const Pack& pack, const LiveProfiles& profiles) {
  std::set<ProfileId> resting;
  const auto buys = [&](ProfileId id) { return profiles.contains(id) && may_buy(profiles.at(id)); };
  for (const ProfileId id : pack.profiles.ids()) {
    for (const Successor& next : pack.profiles[id].next) resting.insert({id, next.profile});
    if (std::ranges::any_of(pack.profiles[id].alongside, buys)) resting.insert(id);
  }
  const auto summons = [&](KindId id) { return !pack.kinds[id].summons.empty(); };
  for (const Stage& stage : pack.stages) {
    const std::optional<Boss>& boss = stage.boss;
    if (!stage.cues.empty() || !stage.encounters.empty())
      resting.insert({stage.profile, boss ? boss->after.value_or(stage.profile) : stage.profile});
    if (!boss) continue;
    for (const BossPhase& phase : boss->phases) resting.insert(phase.profile);
    if (!boss->phases.empty() || std::ranges::any_of(with_families(pack, {boss->kind}), summons))
      resting.insert(boss->profile);
  }
  return resting;
}

void lint_nothing_to_buy(const std::vector<LiveChoices>& levels, bool may_rest, Findings& findings) {
  if (may_buy(levels)) return;
  const ProfileModel& model = levels.front().model;
  const Profile& profile = model.profile;
  bool has_weights = false;
  for (const Mode mode : {Mode::single, Mode::premade}) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index)
      has_weights = has_weights || has_weight(model.pack, profile, {mode, index});
  }
  if (may_rest && !has_weights) return;

  Finding finding{"empty-profile", Severity::error, findings.locations().find_key({"profiles", profile.name}),
                  fmt::format("profile {} can never buy anything", ticked(profile.name))};
  if (has_weights) {
    finding.notes = {"all that it lists with a weight is dead"};
    finding.help = "mend one of its `dead-entry` errors";
  } else if (profile.pool.empty() && profile.templates.empty()) {
    finding.notes = {"it lists no enemy and no template"};
    finding.help = "add an enemy to its `pool`";
  } else {
    finding.notes = {findings.cite("all that it lists has a weight of 0, or is in a category that has",
                                   {"profiles", profile.name, profile.pool.empty() ? "templates" : "pool"})};
    finding.help = "give one of them a `weight` above 0";
  }
  findings.add(std::move(finding));
}

/// A successor that falls due together with the first opportunity takes over before it.
void lint_ends_too_soon(const std::vector<LiveChoices>& levels, Findings& findings) {
  const auto ends_first = [](const LiveChoices& level) {
    return level.model.lasts && *level.model.lasts <= level.model.open.time.min;
  };
  const ProfileModel& last = levels.back().model;
  const Profile& profile = last.profile;
  if ((profile.pool.empty() && profile.templates.empty()) || !std::ranges::all_of(levels, ends_first)) return;
  findings.add(
      {"empty-profile",
       Severity::error,
       findings.locations().find_key({"profiles", profile.name}),
       fmt::format("profile {} always ends before its first opportunity", ticked(profile.name)),
       {findings.cite(fmt::format("a successor is due after {} s", format_seconds(*last.lasts)),
                      {"profiles", profile.name, "next"}),
        findings.cite(fmt::format("the first opportunity is no sooner than {} s", format_seconds(last.open.time.min)),
                      {"profiles", profile.name, "cadence_s"})},
       "raise `after_s` or shorten `cadence_s`; for a lull, list nothing in it"});
}

} // namespace

void lint_empty_profiles(const Pack& pack, const LiveProfiles& profiles, Findings& findings) {
  const std::set<ProfileId> resting = resting_profiles(pack, profiles);
  for (const auto& [id, levels] : profiles) {
    lint_nothing_to_buy(levels, resting.contains(id), findings);
    lint_ends_too_soon(levels, findings);
  }
}

} // namespace muster::solver
