// A quick match: the real `step` with no geometry, played from one due moment to the next.
#pragma once

#include "engine/sim/host.hpp"

namespace muster::quick {

/// Called with each line and the snapshot after it. Returning false ends the match.
using Observer = std::function<bool(const engine::Line&, const Snapshot&)>;

/// Follows the same course of stages as `sim::play_match`. The same arguments give the same lines. Returns how many.
Int play_match(const Pack& pack, const sim::Plan& plan, std::uint64_t seed, const Observer& observer);

} // namespace muster::quick
