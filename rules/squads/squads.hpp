// The last part of an advance: what the living enemies do.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

void run_squads(Turn& turn);

// The parts of `run_squads`, in their order. Each is defined in the file that is named beside it.
void share_reports(Turn& turn);  // reports.cpp
void cooperate(Turn& turn);      // cooperation.cpp
void give_support(Turn& turn);   // support.cpp
void assign_squads(Turn& turn);  // assignments.cpp
void command_squads(Turn& turn); // command.cpp
void form_intents(Turn& turn);   // intents.cpp

/// The enemy has learnt something. Marks each squad that `share_reports` would have it tell.
void flag_news(Turn& turn, const Enemy& enemy);

/// Whether that time has come. If not, the squads will look again when it does.
inline bool is_time(Turn& turn, Millis time) {
  if (now(turn) >= time) return true;
  turn.state.squads_due = least(turn.state.squads_due, time);
  return false;
}

} // namespace muster::rules
