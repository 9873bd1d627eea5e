// A best-first search over the fields of an arena.
#pragma once

#include "field.hpp"
#include "plan.hpp"

namespace muster::solver {

struct Quest {
  Int goal = 0;                  ///< it stops at the first field with this headcount
  bool soonest = false;          ///< it takes fields in order of time, and not of promise
  std::optional<Counts> quota{}; ///< it buys no more of each breed than this at once, and so is not exhaustive
  Int budget = 0;                ///< moves
};

struct Exploration {
  Int best = -1;           ///< the highest headcount met
  bool exhaustive = false; ///< no field has a higher one
  Millis frontier;         ///< with `soonest`, the goal is not reached before this
  Int spent = 0;           ///< of the budget
  std::vector<Plan> plans; ///< to some of the best fields, the best first
};

Exploration explore(const Arena& arena, const Quest& quest);

} // namespace muster::solver
