// The passing of time.
#include "inputs.hpp"

#include "../squads/squads.hpp"
#include "arrival.hpp"
#include "cues.hpp"
#include "encounters.hpp"
#include "meters.hpp"
#include "opportunity.hpp"
#include "party.hpp"
#include "stages.hpp"

namespace muster::rules {
namespace {

void earn_income(Turn& turn, Millis since) {
  Circumstances start = circumstances(turn);
  start.time = since;
  const Profile& active = profile(turn);
  turn.director.purse =
      earn<Int>(turn.director.purse, {.ceiling = active.ceiling}, income_until(active, start, now(turn)));
}

/// Each part is entered only if it may have work to do, since in most frames none has.
void direct(Turn& turn, Millis since) {
  const Snapshot& state = turn.state;
  for_each_director(turn, [since](Turn& own) { earn_income(own, since); });
  if (!state.meters.empty()) drift_meters(turn, since);
  if (state.director.profile && !turn.pack.profiles[*state.director.profile].next.empty()) try_next_phase(turn);
  if (!turn.pack.stages[state.stage->id].encounters.empty()) run_encounters(turn);
  if (!state.queue.empty()) expire_pending(turn);
  for_each_director(turn, [](Turn& own) {
    if (opportunity_due(own.director.purse, now(own))) spend_opportunity(own);
  });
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
  set_ledger(turn.state, turn.director, passed.next);
  for (DirectorState& other : turn.state.others) other.purse = close_opportunity(other.purse);

  if (turn.state.stage && anyone_lives(turn.state)) direct(turn, before);
  if (now(turn) >= turn.state.squads_due && !turn.illegal_roll) run_squads(turn);
}

} // namespace muster::rules
