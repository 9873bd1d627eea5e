// Some enemies can come only so often in a stage: those of a one-off budget, and those of an entry with `max_times`. A
// proof cannot count purchases over a whole stage, but it does count a cue's members. So it can take these for cues.
#pragma once

#include "model.hpp"

namespace muster::solver {

struct ScarceAsCues {
  Pack pack; ///< it can bring any population that the real pack can
  std::map<CueId, Int>
      cue_limits; ///< for each cue that was added, the most slots that it may fill, as a purchase could
};

/// Absent if nothing is scarce. What a fight can buy is left as it is, since cues wait during a fight.
std::optional<ScarceAsCues> with_scarce_as_cues(const Model& model);

} // namespace muster::solver
