// Encounters: the directors that a stage starts once, at a time or a place.
#pragma once

#include "turn.hpp"

namespace muster::rules {

/// Ends the encounters whose time is up, and starts those that are due.
void run_encounters(Turn& turn);

} // namespace muster::rules
