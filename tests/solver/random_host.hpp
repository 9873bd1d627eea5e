// A host that plays at random, with a bias towards crowds and bursts, to beat the solver's bounds. It knows nothing of
// the solver.
#pragma once

#include "engine/trace/run.hpp"

namespace muster::testing {

enum class Freedom {
  any,         ///< any stage, stage number, difficulty and party, and the boss
  first_stage, ///< the first stage from time 0 as number 1, one player, the first difficulty, and no boss
};

engine::Script random_play(const Pack& pack, std::uint64_t seed, Freedom freedom);

} // namespace muster::testing
