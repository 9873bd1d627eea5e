// One member's passage through the ledger: pending, then born, then gone. Only a pending ticket is worth credits.
#pragma once

#include "ledger.hpp"

namespace muster {

namespace phase {
inline constexpr Int pending = 0;
inline constexpr Int born = 1;
inline constexpr Int gone = 2;
} // namespace phase

template <Number N> struct Ticket {
  N phase{};
  N start{}; ///< the ledger's count of starts when it was issued
  CreditsOf<N> cost;
  N slots{};
  N of_boss{}; ///< 1 in the boss's family

  bool operator==(const Ticket&) const = default;
};

template <Number N> struct Passage {
  TruthOf<N> allowed;
  Ledger<N> next;
  Ticket<N> ticket;
};

template <Number N> constexpr Ticket<N> purchased_ticket(const Ledger<N>& ledger, CreditsOf<N> cost, N slots) {
  return {N{phase::pending}, ledger.starts, cost, slots, N{0}};
}

/// For a boss or a descendant, which is born at once.
template <Number N> constexpr Ticket<N> unpaid_ticket(const Ledger<N>& ledger, N slots, N of_boss) {
  return {N{phase::born}, ledger.starts, {}, slots, of_boss};
}

template <Number N> constexpr TruthOf<N> is_pending(const Ledger<N>& ledger, const Ticket<N>& ticket) {
  return ticket.phase == N{phase::pending} && ticket.start == ledger.starts;
}

template <Number N> constexpr TruthOf<N> stagger_passed(const Ledger<N>& ledger) {
  return ledger.now >= ledger.next_birth;
}

template <Number N> constexpr Ledger<N> without_pending(Ledger<N> ledger, const Ticket<N>& ticket) {
  ledger.pending_cost -= ticket.cost;
  ledger.pending = ledger.pending - Bodies<N>{N{1}, ticket.slots};
  return ledger;
}

template <Number N> constexpr Passage<N> give_birth(const Ledger<N>& ledger, const Terms<N>& terms, Ticket<N> ticket) {
  const auto allowed = is_pending(ledger, ticket) && stagger_passed(ledger);
  Ledger<N> next = without_pending(ledger, ticket);
  next.living = next.living + Bodies<N>{N{1}, ticket.slots};
  next.next_birth = ledger.now + terms.stagger;
  ticket.phase = N{phase::born};
  return {allowed, next, ticket};
}

template <Number N> constexpr Passage<N> refund(const Ledger<N>& ledger, Ticket<N> ticket) {
  const auto allowed = is_pending(ledger, ticket);
  Ledger<N> next = without_pending(ledger, ticket);
  next.bank += ticket.cost;
  ticket.phase = N{phase::gone};
  return {allowed, next, ticket};
}

/// A death or a removal frees slots, and changes nothing else.
template <Number N> constexpr Passage<N> release(Ledger<N> ledger, Ticket<N> ticket) {
  const auto allowed = ticket.phase == N{phase::born};
  const Bodies<N> of_boss{ticket.of_boss, select(ticket.of_boss == N{1}, ticket.slots, N{0})};
  ledger.boss = ledger.boss - of_boss;
  ledger.living = ledger.living - (Bodies<N>{N{1}, ticket.slots} - of_boss);
  ticket.phase = N{phase::gone};
  return {allowed, ledger, ticket};
}

} // namespace muster
