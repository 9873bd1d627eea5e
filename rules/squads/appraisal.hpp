// How things stand for a squad, as far as its members know.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

struct Appraisal {
  Int size = 0;
  Position centre;                 ///< the mean of its members, rounded towards zero
  Int scattered = 0;               ///< members beyond the regrouping distance from the centre
  Int known_force = 0;             ///< of the players whom any member remembers
  std::optional<Position> contact; ///< where the nearest of them was last known to be
};

/// The squad must have a living member.
Appraisal appraise(Turn& turn, const Group& group, Length regroup);

} // namespace muster::rules
