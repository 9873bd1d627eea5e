// The party: who is connected, who lives, and the wipe.
#pragma once

#include "turn.hpp"

namespace muster::phases {

bool anyone_lives(const Snapshot& state);

void apply(Turn& turn, const input::Party& party);

} // namespace muster::phases
