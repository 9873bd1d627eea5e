// The passing of time.
#pragma once

#include "turn.hpp"

namespace muster::phases {

void apply(Turn& turn, const input::Advance& advance);

} // namespace muster::phases
