// A ticket follows one member through the ledger: pending, then born, then gone. Only a pending one is worth credits.
#pragma once

#include "ledger.hpp"

namespace muster {

namespace ticket_status {
inline constexpr Int pending = 0;
inline constexpr Int born = 1;
inline constexpr Int gone = 2;
} // namespace ticket_status

template <Number N> struct Ticket {
  N status{};
  N start{}; ///< the purse's count of starts when the ticket was issued
  CreditsOf<N> cost;
  N slots{};
  N of_boss{}; ///< 1 in the boss's family

  bool operator==(const Ticket&) const = default;
};

/// A `Guarded` result, with what the ticket has become.
template <Number N, class State> struct GuardedTicket {
  TruthOf<N> allowed;
  State next;
  Ticket<N> ticket;
};

template <Number N> constexpr Ticket<N> purchased_ticket(const Purse<N>& purse, CreditsOf<N> cost, N slots) {
  return {N{ticket_status::pending}, purse.starts, cost, slots, N{0}};
}

/// The ticket of a boss or a descendant, which is born at once.
template <Number N> constexpr Ticket<N> unpaid_ticket(const Purse<N>& purse, N slots, N of_boss) {
  return {N{ticket_status::born}, purse.starts, {}, slots, of_boss};
}

template <Number N> constexpr TruthOf<N> is_pending(const Purse<N>& purse, const Ticket<N>& ticket) {
  return ticket.status == N{ticket_status::pending} && ticket.start == purse.starts;
}

template <Number N> constexpr Ledger<N> without_pending(Ledger<N> ledger, const Ticket<N>& ticket) {
  ledger.purse.pending_cost -= ticket.cost;
  ledger.population.pending = ledger.population.pending - Bodies<N>{N{1}, ticket.slots};
  return ledger;
}

template <Number N>
constexpr GuardedTicket<N, Ledger<N>> give_birth(const Ledger<N>& ledger, const Tuning<N>& tuning, Ticket<N> ticket) {
  const auto allowed = is_pending(ledger.purse, ticket) && stagger_passed(ledger.population, ledger.now);
  Ledger<N> next = without_pending(ledger, ticket);
  next.population.living = next.population.living + Bodies<N>{N{1}, ticket.slots};
  next.population.next_birth = ledger.now + tuning.stagger;
  ticket.status = N{ticket_status::born};
  return {allowed, next, ticket};
}

template <Number N> constexpr GuardedTicket<N, Ledger<N>> refund(const Ledger<N>& ledger, Ticket<N> ticket) {
  const auto allowed = is_pending(ledger.purse, ticket);
  Ledger<N> next = without_pending(ledger, ticket);
  next.purse.bank += ticket.cost;
  ticket.status = N{ticket_status::gone};
  return {allowed, next, ticket};
}

/// A death or a removal frees slots. It is given no purse, so it cannot refund anything.
template <Number N>
constexpr GuardedTicket<N, PopulationState<N>> release(PopulationState<N> population, Ticket<N> ticket) {
  const auto allowed = ticket.status == N{ticket_status::born};
  const Bodies<N> of_boss{ticket.of_boss, select(ticket.of_boss == N{1}, ticket.slots, N{0})};
  population.boss = population.boss - of_boss;
  population.living = population.living - (Bodies<N>{N{1}, ticket.slots} - of_boss);
  ticket.status = N{ticket_status::gone};
  return {allowed, population, ticket};
}

} // namespace muster
