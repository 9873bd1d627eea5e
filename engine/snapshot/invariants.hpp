// What `step` takes for granted of a snapshot. Each holds at the first snapshot, and each step keeps it.
#pragma once

#include "snapshot.hpp"

namespace muster::engine {

/// Of all groups together: a full field of the dearest enemies.
inline constexpr Credits most_pressure = limits::credits * limits::population;

/// Throws `BadSnapshot`, with what is wrong `otherwise`.
void require(bool holds, const char* otherwise);

/// Every index into the pack, and every position, time and sum of credits, must be known to be in range.
void require_invariants(const Pack& pack, const Snapshot& state);

} // namespace muster::engine
