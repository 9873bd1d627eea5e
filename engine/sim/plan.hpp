// What kind of match to play: who plays it, how well, and what the host does at stated times.
#pragma once

#include "rules/input.hpp"

#include <optional>
#include <vector>

namespace muster::sim {

struct PlayerBehaviour {
  Factor skill = unit_factor; ///< multiplies damage dealt and divides damage taken; at 0 a player never shoots
  Factor split{300};          ///< the chance that a player goes off alone, drawn about once a minute
  Factor roam{750};           ///< the chance that a player walks on after arriving somewhere, instead of resting
  Millis respawn{10'000};
  std::optional<Int> force; ///< how many fighters each player counts as, in combat and in a squad's retreat decision
};

/// A commander's waves would wipe out single players again and again, so there each player stands for a small army.
inline PlayerBehaviour usual_behaviour(const Pack& pack) {
  constexpr Int small_army = 12;
  return {.force = pack.tactics.command ? std::optional(small_army) : std::nullopt};
}

struct TimedInput {
  Millis at; ///< run time
  Action action;
};

struct Plan {
  Int players = 1;
  Millis length{600'000};
  DifficultyId difficulty{};
  StageId first_stage{}; ///< later stages follow in the pack's order, and wrap round
  Int first_number = 1;
  Millis stage_time{240'000}; ///< until the boss enters or, without one, the next stage begins
  PlayerBehaviour behaviour;
  std::vector<TimedInput> script; ///< in order of time; a host meter that the script never sets changes at random
  bool confirm_routes = false;
  bool onward = true; ///< if not, a stage with no boss never ends, and one with a boss is followed by itself
};

} // namespace muster::sim
