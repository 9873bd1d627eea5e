// Whatever switches the profile: a stage's start, a phase's end, the boss's entry, phases and defeat, and a reset.
#pragma once

#include "turn.hpp"

namespace muster::rules {

/// Starts the first of the active profile's successors that is due, unless the boss lives.
void try_next_phase(Turn& turn);

/// Starts the `after` profile, if there is one. The last of the boss's family must have died.
void end_fight(Turn& turn);

} // namespace muster::rules
