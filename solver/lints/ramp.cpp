// `nothing-new` and `falling-attackers`: opt-in warnings for a game that means each stage to go beyond the last.
#include "content/text.hpp"
#include "passes.hpp"
#include "solver/search/pool.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

using content::Severity;
using content::ticked;

enum class Sort { enemy, premade, cue, boss };

using Novelties = std::set<std::pair<Sort, Int>>;

/// All that the stage can bring at its place in the list, with any party and difficulty.
Novelties brought_by(const Pack& pack, StageId stage) {
  const Int number = number_of(stage) + 1;
  const Route route = route_of(pack, {stage, {number, number}, std::nullopt, {1, pack.max_players}});
  Novelties brought;
  std::vector<KindId> kinds;
  for (const Leg& leg : route.legs) {
    if (!leg.profile) continue;
    const Profile& profile = profile_of(pack, leg);
    for (const Offer& offer : leg.offers) {
      const std::vector<KindCount> members = smallest_group(pack, profile, offer.choice);
      if (!fits_empty_field(pack, leg, members)) continue;
      if (offer.choice.mode == Mode::premade)
        brought.emplace(Sort::premade, number_of(profile.templates[offer.choice.index]));
      for (const KindCount& member : members) kinds.push_back(member.kind);
    }
  }
  for (const Call& call : route.calls) {
    brought.emplace(Sort::cue, number_of(call.cue));
    for (const KindCount& member : releasable(pack, pack.cues[call.cue])) kinds.push_back(member.kind);
  }
  if (route.boss) {
    brought.emplace(Sort::boss, number_of(route.boss->kind));
    kinds.push_back(route.boss->kind);
  }
  for (std::size_t next = 0; next < kinds.size(); ++next) {
    if (!brought.emplace(Sort::enemy, number_of(kinds[next])).second) continue;
    for (const KindCount& child : pack.kinds[kinds[next]].splits_into) kinds.push_back(child.kind);
  }
  return brought;
}

void lint_novelty(const Pack& pack, Findings& findings) {
  Novelties met;
  for (const StageId stage : pack.stages.ids()) {
    const std::size_t before = met.size();
    met.merge(brought_by(pack, stage));
    if (met.size() > before || stage == StageId{0}) continue;
    findings.add({"nothing-new",
                  Severity::warning,
                  findings.locations().find({"stages", std::to_string(number_of(stage)), "name"}),
                  fmt::format("stage {} brings nothing new", ticked(pack.stages[stage].name)),
                  {fmt::format("as number {}, it has no enemy, template, cue or boss that an earlier stage lacks",
                               number_of(stage) + 1)},
                  fmt::format("give it one, or hold one back with `min_stage`: {}", number_of(stage) + 1)});
  }
}

void lint_attackers(const Pack& pack, Findings& findings) {
  const std::vector<Int>& caps = pack.population.max_attackers;
  for (std::size_t row = 1; row < caps.size(); ++row) {
    if (caps[row] >= caps[row - 1]) continue;
    findings.add(
        {"falling-attackers",
         Severity::warning,
         findings.locations().find({"population", "max_attackers", std::to_string(row)}),
         fmt::format("`max_attackers` falls from {} to {} at stage number {}", caps[row - 1], caps[row], row + 1),
         {},
         fmt::format("raise it to {}, or waive `falling-attackers` if the respite is meant", caps[row - 1])});
  }
}

} // namespace

void lint_ramp(const Pack& pack, const std::vector<std::string>& warnings, Findings& findings) {
  if (std::ranges::count(warnings, "nothing-new") > 0) lint_novelty(pack, findings);
  if (std::ranges::count(warnings, "falling-attackers") > 0) lint_attackers(pack, findings);
}

} // namespace muster::solver
