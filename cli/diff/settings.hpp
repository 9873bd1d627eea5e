// Finds a named setting in one version of a pack.
#pragma once

#include "comparison.hpp"

namespace muster::cli {

inline std::optional<ProfileId> profile_in(const Stage& stage, Phase phase) {
  if (phase == Phase::before_boss) return stage.profile;
  if (!stage.boss) return std::nullopt;
  return phase == Phase::boss ? stage.boss->profile : stage.boss->after;
}

/// Absent if the pack has no such stage, phase, difficulty or number of players.
inline std::optional<content::Scope> scope_in(const Pack& pack, const Setting& setting) {
  content::Scope scope{.stage_number = setting.stage_number, .players = setting.players};
  if (setting.players.value_or(1) > pack.max_players) return std::nullopt;
  if (setting.difficulty) {
    scope.difficulty = pack.difficulties.find(*setting.difficulty);
    if (!scope.difficulty) return std::nullopt;
  }
  if (!setting.stage) return scope;
  scope.stage = pack.stages.find(*setting.stage);
  if (!scope.stage) return std::nullopt;
  scope.profile = profile_in(pack.stages[*scope.stage], setting.phase);
  return scope.profile ? std::optional(scope) : std::nullopt;
}

} // namespace muster::cli
