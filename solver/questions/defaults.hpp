// What a question about one moment or one run assumes where its scope is silent.
#pragma once

#include "content/question.hpp"
#include "solver/model/stage.hpp"

#include <algorithm>

namespace muster::solver {

/// Fills every field: the first stage (that uses the profile, if one is named and any does), its place in the list as
/// its number, its profile, one player and the first difficulty.
inline content::Scope with_defaults(const Pack& pack, content::Scope scope) {
  const auto user = std::ranges::find_if(pack.stages, [&](const Stage& stage) {
    return !scope.profile || std::ranges::count(profiles_of(pack, stage), *scope.profile) > 0;
  });
  const StageId stage = scope.stage.value_or(StageId{user == pack.stages.end() ? 0 : user - pack.stages.begin()});
  return {.profile = scope.profile.value_or(pack.stages[stage].profile),
          .stage = stage,
          .stage_number = scope.stage_number.value_or(number_of(stage) + 1),
          .players = scope.players.value_or(1),
          .difficulty = scope.difficulty.value_or(DifficultyId{0})};
}

/// As `with_defaults`, but a run goes on through the successors of a profile that nobody named.
inline content::Scope with_defaults_of_a_run(const Pack& pack, const content::Scope& scope) {
  content::Scope settled = with_defaults(pack, scope);
  if (!scope.profile && !pack.profiles[*settled.profile].next.empty()) settled.profile.reset();
  return settled;
}

/// The scope with each stage, difficulty and party size that it does not name, less those that no field tells apart. A
/// named profile keeps it to the stages that have it.
std::vector<content::Scope> settings_left_open(const Pack& pack, const content::Scope& scope);

} // namespace muster::solver
