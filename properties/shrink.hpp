// Shrinks a failing run to a few inputs, for both `check` and `conform`.
#pragma once

#include "hosts/monitored_run.hpp"

#include <functional>

namespace muster::properties {

/// What `shrink` may spend in all, in steps of the rules.
inline constexpr Int shrink_budget = 400'000;

/// The result of playing one candidate.
struct Attempt {
  std::optional<Recording> failing; ///< the candidate up to the input that failed; absent if the candidate passed
  Int cost = 0;                     ///< taken from the budget
};

/// Returns the last recording that `attempt` found to fail, which is the smallest. Absent if `recording` itself passes.
std::optional<Recording> shrink(const Pack& pack, const Recording& recording,
                                const std::function<Attempt(const Recording&)>& attempt);

} // namespace muster::properties
