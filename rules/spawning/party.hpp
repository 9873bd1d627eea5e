// The party: who is connected, who lives, and the wipe.
#pragma once

#include "turn.hpp"

namespace muster::rules {

bool anyone_lives(const Snapshot& state);

void apply(Turn& turn, const input::Party& party);

} // namespace muster::rules
