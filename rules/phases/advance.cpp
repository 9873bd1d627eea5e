#include "advance.hpp"

#include "../squads/squads.hpp"
#include "arrival.hpp"
#include "cues.hpp"
#include "meters.hpp"
#include "opportunity.hpp"
#include "party.hpp"
#include "stages.hpp"

namespace muster::phases {
namespace {

void earn_income(Turn& turn, Millis since) {
  Circumstances start = circumstances(turn);
  start.time = since;
  turn.state.ledger = earn(turn.state.ledger, terms(turn), income_until(profile(turn), start, now(turn)));
}

} // namespace

void apply(Turn& turn, const input::Advance& advance) {
  if (advance.ms == Millis{0}) return;
  const Millis before = now(turn);
  const Guarded<Int> passed = pass_time(turn.state.ledger, advance.ms);
  if (!passed.allowed) return ignore(turn, IgnoreReason::bad_time);
  turn.state.ledger = passed.next;

  if (turn.state.stage && anyone_lives(turn.state)) {
    if (turn.state.profile) earn_income(turn, before);
    drift_meters(turn, before);
    if (turn.state.profile) try_next_phase(turn);
    expire_pending(turn);
    if (turn.state.profile) try_opportunity(turn);
    run_cues(turn);
    request_placement(turn);
  }
  run_squads(turn);
}

} // namespace muster::phases
