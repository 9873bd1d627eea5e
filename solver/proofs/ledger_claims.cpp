// The promises about credits and the schedule.
#include "claims.hpp"

namespace muster::solver {

void prove_bank_ceiling(Proof& proof, const System& system) {
  const auto invariant = [](const World& world) {
    const Money bank = world.ledger.purse.bank;
    return bank.value >= 0 && bank + world.owed <= world.tuning.ceiling &&
           world.credited == bank + world.owed + world.spent;
  };
  induct(proof, system, {"bank-ceiling", invariant});
}

void prove_no_kill_refund(Proof& proof, const System& system) {
  const auto invariant = [](const World& world) {
    const Watched& member = world.watched;
    return all({member.births >= 0, member.refunds >= 0, member.births + member.refunds <= 1,
                implies(member.ticket.status == ticket_status::pending, member.births + member.refunds == 0)});
  };
  const auto promise = [](const World& before, const Move& move) {
    const Ledger<Term>& was = before.ledger;
    const Ledger<Term>& is = move.after.ledger;
    switch (move.act) {
    case Act::death: // `release` is given no purse, so this guards the moves against a change to its signature
      return all({is.purse.bank == was.purse.bank, is.purse.pending_cost == was.purse.pending_cost,
                  is.population.pending.count == was.population.pending.count,
                  is.purse.next_opportunity == was.purse.next_opportunity,
                  is.population.next_birth == was.population.next_birth, is.purse.may_buy == was.purse.may_buy});
    case Act::refund: return is.purse.bank == was.purse.bank + move.cost;
    case Act::advance:
    case Act::director_start:
    case Act::profile_start: return truth(true); // income and start credits
    default: return is.purse.bank <= was.purse.bank;
    }
  };
  induct(proof, system, {"no-kill-refund", invariant, promise});

  const Ticket<Term> unpaid = unpaid_ticket(system.before.ledger.purse, variable("ticket_slots"), variable("of_boss"));
  proof.require("no-kill-refund.unpaid-birth", truth(true), !refund(system.before.ledger, unpaid).allowed);
}

void prove_no_catch_up(Proof& proof, const System& system) {
  const auto invariant = [](const World& world) {
    const Ledger<Term>& ledger = world.ledger;
    const Time earliest_purchase = world.last_purchase + world.shortest_cadence;
    return all(
        {world.last_purchase <= ledger.now, ledger.purse.next_opportunity >= earliest_purchase,
         ledger.population.next_birth >= world.last_birth + world.tuning.stagger,
         implies(ledger.purse.may_buy == 1, ledger.now >= earliest_purchase &&
                                                ledger.purse.next_opportunity >= ledger.now + world.shortest_cadence)});
  };
  const auto promise = [](const World& before, const Move& move) {
    const Time now = before.ledger.now;
    if (move.act == Act::purchase) return now - before.last_purchase >= before.shortest_cadence;
    if (move.act == Act::birth) return now - before.last_birth >= before.tuning.stagger;
    return truth(true);
  };
  induct(proof, system, {"no-catch-up", invariant, promise});
}

void prove_clean_starts(Proof& proof, const System& system) {
  const auto invariant = [](const World& world) {
    const Watched& member = world.watched;
    return member.ticket.start + member.outdated <= world.ledger.purse.starts && within(member.outdated, {0, 1});
  };
  const auto promise = [](const World& before, const Move& move) {
    const Ledger<Term>& is = move.after.ledger;
    if (move.act == Act::birth) {
      return implies(before.watched.outdated == 1, move.after.watched.births == before.watched.births);
    }
    if (move.act != Act::profile_start && move.act != Act::director_start) return truth(true);
    return all({is.purse.bank == move.after.tuning.start_credits, is.purse.pending_cost.value == 0,
                move.act == Act::profile_start ? is.population.pending.count == 0 : truth(true), is.purse.may_buy == 0,
                is.purse.next_opportunity.value == is.now.value + variable("cadence")});
  };
  induct(proof, system, {"boss-no-burst.clean-start", invariant, promise});
}

} // namespace muster::solver
