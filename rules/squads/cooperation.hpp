// Roaming elites: joining a nearby pack, and leaving it.
#pragma once

#include "neighbours.hpp"

namespace muster::phases {

void cooperate(Turn& turn, Neighbours& neighbours);

} // namespace muster::phases
