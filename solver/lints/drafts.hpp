// Depth-first searches over procedural groups. A budget counts the candidates looked at, so results never vary.
#pragma once

#include "market.hpp"

namespace muster::solver {

enum class Outcome { found, impossible, undecided };

/// Fills the group up to `size`, and leaves it as it was unless that is `found`. If it is `impossible`, the fields that
/// are added to `obstacles` are enough to make it so.
Outcome complete(Gathering& group, Int size, Obstacles& obstacles, Int& budget);

/// A draw that ends below the profile's minimum size.
struct Stranding {
  std::vector<const Ware*> order;
  Occasion occasion; ///< throughout which nobody can join
  Obstacles obstacles;
};

/// Short orders are tried first, and only of `members`. Absent if there is none, or if the budget runs out.
std::optional<Stranding> find_stranding(const Market& market, const std::vector<const Ware*>& members, Int budget);

} // namespace muster::solver
