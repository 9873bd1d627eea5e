#include "squads.hpp"

namespace muster::rules {

void run_squads(Turn& turn) {
  turn.state.squads_due = limits::run_time;
  const std::size_t events_before = turn.events.size();

  share_reports(turn);
  cooperate(turn);
  give_support(turn);
  assign_squads(turn);
  command_squads(turn);
  form_intents(turn);

  // What one part changed, an earlier part may act on next time.
  if (turn.events.size() > events_before || turn.pack.tactics.command) wake_squads(turn.state);
}

} // namespace muster::rules
