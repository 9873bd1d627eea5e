// How a fight's budget of births may be shared among its directors. It is only a guess until each share is proved.
#pragma once

#include "solver/model/stage.hpp"

namespace muster::solver {

/// Up to the cut each director is bounded alone. After it, only the stagger bounds them.
struct BurstShares {
  Millis cut;                     ///< since the boss's entry; negative if the stagger alone is enough
  std::vector<Int> births;        ///< for each director, unless the cut is negative
  std::vector<StageModel> fights; ///< for each, its `fight_of`, with the cut and its share as the budget
};

/// A cut at which the shares and the births after it fit the budget, or else the last that was tried.
BurstShares burst_shares(const Pack& pack, const StageModel& stage);

} // namespace muster::solver
