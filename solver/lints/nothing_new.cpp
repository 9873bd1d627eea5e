// `nothing-new`: an opt-in warning that a stage brings nothing which the earlier stages lack.
#include "passes.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

enum class Sort { enemy, premade, cue, boss };

using Novelties = std::set<std::pair<Sort, Int>>;

/// All that the stage can bring at its place in the list, with any party and difficulty.
Novelties brought_by(const Pack& pack, StageId id) {
  const Int number = number_of(id) + 1;
  const StageModel stage = model_of_stage(pack, {id, {number, number}, std::nullopt, {1, pack.max_players}});
  Novelties brought;
  std::vector<KindId> kinds;
  for (const DirectorModel* director : directors_of(stage)) {
    const Profile& profile = profile_of(pack, *director);
    for (const Offer& offer : director->offers) {
      const std::vector<KindCount> members = smallest_group(pack, profile, offer.choice);
      if (misfit(pack, director->room, demand_of(pack, members))) continue;
      if (offer.choice.mode == Mode::premade)
        brought.emplace(Sort::premade, number_of(profile.templates[offer.choice.index]));
      for (const KindCount& member : members) kinds.push_back(member.kind);
    }
  }
  for (const CueWindow& cue_window : stage.cues) {
    brought.emplace(Sort::cue, number_of(cue_window.cue));
    for (const KindCount& member : releasable(pack, pack.cues[cue_window.cue])) kinds.push_back(member.kind);
  }
  for (const SummonWindow& summon : stage.summons) {
    brought.emplace(Sort::premade, number_of(summon.premade));
    for (const KindCount& member : pack.templates[summon.premade].members) kinds.push_back(member.kind);
  }
  if (stage.boss) {
    brought.emplace(Sort::boss, number_of(stage.boss->kind));
    kinds.push_back(stage.boss->kind);
  }
  for (std::size_t next = 0; next < kinds.size(); ++next) {
    if (!brought.emplace(Sort::enemy, number_of(kinds[next])).second) continue;
    for (const KindCount& child : pack.kinds[kinds[next]].splits_into) kinds.push_back(child.kind);
  }
  return brought;
}

} // namespace

void lint_nothing_new(const Pack& pack, Findings& findings) {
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

} // namespace muster::solver
