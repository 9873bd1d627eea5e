// Income: a profile's rate under its four scales.
#pragma once

#include "pack.hpp"

namespace muster {

/// All that income and offers may depend on. How well the players are doing is not part of it.
struct Circumstances {
  Millis time;
  Int stage_number = 1;
  DifficultyId difficulty{};
  Int players = 1; ///< connected; at least 1
};

/// `rate` times `elapsed`, or `limits::credits` if that is less. No bank holds more, so nothing is lost.
Credits earned(Rate rate, Millis elapsed);

/// The profile's income times its factors for time, stage, difficulty and players, rounded down after each.
Rate income_rate(const Profile& profile, const Circumstances& now);

/// The exact income from `start.time` to `end`, or `limits::credits` if that is less.
Credits income_until(const Profile& profile, const Circumstances& start, Millis end);

} // namespace muster
