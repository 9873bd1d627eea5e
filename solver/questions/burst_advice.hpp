// Says what binds a burst, by lifting one limit at a time and seeing whether the burst grows.
#pragma once

#include "answer.hpp"
#include "solver/model/stage.hpp"

namespace muster::solver {

/// Where and when the busiest window opens.
struct Opening {
  const StageModel* stage = nullptr;
  Millis start;
  std::size_t phase = 0; ///< the first that buys
};

Advice burst_advice(const Pack& pack, const content::BurstQuestion& question, std::optional<ProfileId> profile,
                    Opening opening, Int births);

} // namespace muster::solver
