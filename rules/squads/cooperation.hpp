// Roaming elites: joining a nearby squad, and leaving it.
#pragma once

#include "neighbours.hpp"

namespace muster::rules {

void cooperate(Turn& turn, Neighbours& neighbours);

} // namespace muster::rules
