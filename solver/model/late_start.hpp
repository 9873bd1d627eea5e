// A pack as a stage sees it that starts late in the run: its clocks count from that start.
#pragma once

#include "rules/pack.hpp"

namespace muster::solver {

/// Whatever is on offer, due or earned at some time after any of those starts, is so at that run time of the result.
/// Meters are left as they are.
Pack seen_from(Pack pack, Range<Millis> starts);

/// 0, and each run time at which a `when` opens or an income changes. Of a coefficient only the last step is given.
std::vector<Millis> turning_points(const Pack& pack);

} // namespace muster::solver
