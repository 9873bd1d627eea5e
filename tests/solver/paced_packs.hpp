// Small generated packs with meters, phases, levels, anchors and cues.
#pragma once

#include <cstdint>
#include <string>

namespace muster::testing {

/// Always well formed. Its enemies are `a`, `b` and `c`, and its profiles `p`, `q` and `r`.
std::string paced_pack(std::uint64_t seed);

} // namespace muster::testing
