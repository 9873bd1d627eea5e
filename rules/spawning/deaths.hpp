// Deaths, retirements and descendants.
#pragma once

#include "turn.hpp"

namespace muster::rules {

void apply(Turn& turn, const input::Killed& killed);
void apply(Turn& turn, const input::Retired& retired);

} // namespace muster::rules
