// Intents: each enemy's own goal, from its role, its squad's assignment and what it knows.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

void form_intents(Turn& turn);

} // namespace muster::rules
