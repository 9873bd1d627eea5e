// Income: a profile's rate under its scales, and the scales on its cadence.
#pragma once

#include "pack.hpp"

#include <span>

namespace muster {

/// All that income and offers may depend on. Only a meter can tell how well the players are doing.
struct Circumstances {
  Millis time;
  Int stage_number = 1;
  DifficultyId difficulty{};
  Int players = 1;               ///< connected; at least 1
  std::span<const Int> meters{}; ///< one value for each of the pack's
  Millis stage_started{};        ///< the run time at which the stage started
};

/// `rate` times `elapsed`, or `limits::credits` if that is less. No bank holds more, so nothing is lost.
Credits earned(Rate rate, Millis elapsed);

/// The profile's income times its factors for time, stage, difficulty, players, meters and its coefficient,
/// rounded down after each.
Rate income_rate(const Profile& profile, const Circumstances& now);

/// The next run time after `time` at which the profile's tables may change its income. Absent if none will.
std::optional<Millis> next_income_change(const Profile& profile, Millis time);

/// The exact income from `now.time` to `end`, or `limits::credits` if that is less.
Credits income_until(const Profile& profile, Circumstances now, Millis end);

/// A drawn cadence times the profile's factors for meters, rounded down after each but never below 1 ms.
Millis scaled_cadence(const Profile& profile, Millis drawn, std::span<const Int> meters);

} // namespace muster
