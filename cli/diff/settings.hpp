// Finds a named setting in one version of a pack.
#pragma once

#include "comparison.hpp"
#include "solver/model/intern.hpp"

namespace muster::cli {

inline std::optional<ProfileId> profile_in(const Stage& stage, Phase phase) {
  if (phase == Phase::before_boss) return stage.profile;
  if (!stage.boss) return std::nullopt;
  return phase == Phase::boss ? stage.boss->profile : stage.boss->after;
}

/// The phase's own profile, and then all that can take over from it.
inline std::vector<ProfileId> profiles_in(const Pack& pack, const Stage& stage, Phase phase) {
  std::vector<ProfileId> ids;
  if (const std::optional<ProfileId> first = profile_in(stage, phase)) ids.push_back(*first);
  for (std::size_t done = 0; phase != Phase::boss && done < ids.size(); ++done) {
    for (const Successor& next : pack.profiles[ids[done]].next) solver::intern(ids, next.profile);
  }
  return ids;
}

/// Absent if the pack has no such stage, phase, successor, difficulty or number of players.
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
  if (setting.successor) {
    scope.profile = pack.profiles.find(*setting.successor);
    if (std::ranges::count(profiles_in(pack, pack.stages[*scope.stage], setting.phase), scope.profile) == 0)
      return std::nullopt;
  }
  return scope.profile ? std::optional(scope) : std::nullopt;
}

} // namespace muster::cli
