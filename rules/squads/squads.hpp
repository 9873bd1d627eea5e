// The last part of an advance: what the living enemies do.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

void run_squads(Turn& turn);

/// Whether that time has come. If not, the squads will look again when it does.
inline bool is_time(Turn& turn, Millis time) {
  if (now(turn) >= time) return true;
  turn.state.squads_due = least(turn.state.squads_due, time);
  return false;
}

} // namespace muster::rules
