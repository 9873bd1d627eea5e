// What `step` assumes of a snapshot. Each invariant holds in the first snapshot, and every step keeps it.
#pragma once

#include "snapshot.hpp"

namespace muster::engine {

/// The most pressure of all groups together: the largest population, made of the costliest enemies.
inline constexpr Credits most_pressure = limits::credits * limits::population;

/// Unless the condition holds, throws `BadSnapshot` with `otherwise` as the cause.
void require(bool holds, const char* otherwise);

/// The caller must already have checked the range of every index into the pack, position, time and sum of credits.
void require_invariants(const Pack& pack, const Snapshot& state);

} // namespace muster::engine
