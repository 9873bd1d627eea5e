// The passing of time.
#pragma once

#include "turn.hpp"

namespace muster::rules {

void apply(Turn& turn, const input::Advance& advance);

} // namespace muster::rules
