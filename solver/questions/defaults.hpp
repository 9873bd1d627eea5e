// What a question about one moment or one run assumes where its scope is silent.
#pragma once

#include "content/question.hpp"
#include "rules/pack.hpp"

#include <algorithm>

namespace muster::solver {

inline bool uses_profile(const Stage& stage, ProfileId profile) {
  return stage.profile == profile || (stage.boss && (stage.boss->profile == profile || stage.boss->after == profile));
}

/// Fills every field: the first stage (that uses the profile, if one is named and any does), its place in the list as
/// its number, its profile, one player and the first difficulty.
inline content::Scope with_defaults(const Pack& pack, content::Scope scope) {
  const auto user = std::ranges::find_if(
      pack.stages, [&](const Stage& stage) { return !scope.profile || uses_profile(stage, *scope.profile); });
  const StageId stage = scope.stage.value_or(StageId{user == pack.stages.end() ? 0 : user - pack.stages.begin()});
  return {.profile = scope.profile.value_or(pack.stages[stage].profile),
          .stage = stage,
          .stage_number = scope.stage_number.value_or(number_of(stage) + 1),
          .players = scope.players.value_or(1),
          .difficulty = scope.difficulty.value_or(DifficultyId{0})};
}

} // namespace muster::solver
