// Intents: each enemy's own goal, from its role, its squad's assignment and what it knows.
#pragma once

#include "../phases/turn.hpp"

namespace muster::phases {

void form_intents(Turn& turn);

} // namespace muster::phases
