// The passing of time.
#include "inputs.hpp"

#include "../squads/squads.hpp"
#include "arrival.hpp"
#include "cues.hpp"
#include "meters.hpp"
#include "opportunity.hpp"
#include "party.hpp"
#include "stages.hpp"

namespace muster::rules {
namespace {

void earn_income(Turn& turn, const Profile& active, Millis since) {
  Circumstances start = circumstances(turn);
  start.time = since;
  Purse<Int>& purse = turn.state.director.purse;
  purse = earn(purse, tuning_of(turn.pack, &active), income_until(active, start, now(turn)));
}

/// Each part is entered only if it may have work to do, since in most frames none has.
void direct(Turn& turn, Millis since) {
  const Snapshot& state = turn.state;
  const Profile* active = state.director.profile ? &profile(turn) : nullptr;
  if (active != nullptr) earn_income(turn, *active, since);
  if (!state.meters.empty()) drift_meters(turn, since);
  if (active != nullptr && !active->next.empty()) try_next_phase(turn);
  if (!state.queue.empty()) expire_pending(turn);
  if (active != nullptr && opportunity_due(state.director.purse, state.now)) spend_opportunity(turn);
  if (turn.illegal_roll) return; // `step` relies on this
  if (!state.cues.empty()) run_cues(turn);
  if (!state.queue.empty()) request_placement(turn);
}

} // namespace

void apply(Turn& turn, const input::Advance& advance) {
  if (advance.ms == Millis{0}) return;
  const Millis before = now(turn);
  const auto passed = pass_time(ledger_of(turn.state), advance.ms);
  if (!passed.allowed) return ignore(turn, IgnoreReason::bad_time);
  set_ledger(turn.state, passed.next);

  if (turn.state.stage && anyone_lives(turn.state)) direct(turn, before);
  if (now(turn) >= turn.state.squads_due && !turn.illegal_roll) run_squads(turn);
}

} // namespace muster::rules
