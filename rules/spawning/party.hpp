// The party: who is connected, who lives, and the wipe.
#pragma once

#include "turn.hpp"

namespace muster::rules {

bool anyone_lives(const Snapshot& state);

} // namespace muster::rules
