#include "advance.hpp"

#include "arrival.hpp"
#include "opportunity.hpp"
#include "party.hpp"
#include "reports.hpp"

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

  if (turn.state.profile && anyone_lives(turn.state)) {
    earn_income(turn, before);
    expire_pending(turn);
    try_opportunity(turn);
    request_placement(turn);
  }
  share_reports(turn);
}

} // namespace muster::phases
