// Generated packs with meters, phases, levels, anchors, cues and several directors.
#pragma once

#include <cstdint>
#include <string>

namespace muster::testing {

/// Small, and always well formed. Its enemies are `a`, `b` and `c`, and its profiles `p`, `q` and `r`.
std::string paced_pack(std::uint64_t seed);

/// As small, with side directors, encounters, boss phases, summons, rations, overrides and the rules of spending.
std::string directed_pack(std::uint64_t seed);

/// As large as a real game, and always well formed. Its waves are the profiles `w0`, `w1` and so on.
std::string real_size_pack(std::uint64_t seed);

} // namespace muster::testing
