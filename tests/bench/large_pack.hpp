// A pack the size of a large game's, with the untidiness of one.
#pragma once

#include "rules/units.hpp"

#include <string>

namespace muster::testing {

/// The pack has a profile for every five enemies, and a boss stage for every two profiles. Pools hold 400 entries,
/// with repeats, costs and weights of 0, and groups larger than the cap. There are 16 difficulties.
std::string large_pack(Int enemies, Int hard_cap);

} // namespace muster::testing
