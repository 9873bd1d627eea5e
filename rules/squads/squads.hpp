// The last phase of an advance: what the living do.
#pragma once

#include "../phases/turn.hpp"

namespace muster::phases {

void run_squads(Turn& turn);

/// Whether that time has come. If not, the squads will look again when it does.
inline bool has_come(Turn& turn, Millis time) {
  if (now(turn) >= time) return true;
  turn.state.squads_due = least(turn.state.squads_due, time);
  return false;
}

} // namespace muster::phases
