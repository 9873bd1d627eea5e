// What kind of match to play: who plays it, how well, and what the host does at stated times.
#pragma once

#include "rules/input.hpp"

#include <optional>
#include <vector>

namespace muster::sim {

struct Habits {
  Factor skill = unit_factor; ///< multiplies the harm that a player does, and divides the harm taken; 0 never shoots
  Factor split{300};          ///< the chance that a player goes off alone, each time the party takes stock
  Factor roam{750};           ///< the chance of walking on from a place, in place of resting there
  Millis respawn{10'000};
  std::optional<Int> force; ///< how many each stands for, in a fight and to a squad that weighs a retreat
};

struct Scripted {
  Millis at; ///< run time
  Action action;
};

struct Plan {
  Int players = 1;
  Millis length{600'000};
  DifficultyId difficulty{};
  StageId first_stage{}; ///< the rest follow in the pack's order, round and round
  Int first_number = 1;
  Millis stage_time{240'000}; ///< until the boss enters or, without one, the next stage begins
  Habits habits;
  std::vector<Scripted> script; ///< in order of time. A host meter that it never sets wanders
  bool confirm_routes = false;
};

} // namespace muster::sim
