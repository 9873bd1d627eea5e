// Recorded frames of a match that stays at a given population, for measuring `step` alone.
#pragma once

#include "rules/step.hpp"

#include <vector>

namespace muster::testing {

struct Frames {
  Pack pack;
  Snapshot start; ///< already at the population
  std::vector<Input> inputs;
  Int count = 0;
  double mean_alive = 0;
};

/// The baseline's enemies against four players who walk in circles, at 50 frames a second. Enemies follow their
/// intents, see players within 30 m half of the time, and the oldest dies when there is one too many.
Frames record_frames(Int population, Millis length);

} // namespace muster::testing
