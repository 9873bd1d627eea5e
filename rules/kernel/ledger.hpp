// The ledger: the bank, the slots and the schedule. Nothing else changes a credit, a slot or a deadline.
// An operation gives its guard and the next ledger; the next ledger means nothing unless the guard holds.
#pragma once

#include "../limits.hpp"
#include "number.hpp"

namespace muster {

enum class Descendants { reserve, if_room, ignore_cap };

/// What the ledger needs of the pack and the active profile. Without a profile the last three are 0.
template <Number N> struct Terms {
  N hard_cap{};
  N boss_slots{};
  MillisOf<N> stagger;
  CreditsOf<N> start_credits;
  CreditsOf<N> ceiling;
  N limit{};
};

/// Some enemies: how many, and the slots they take.
template <Number N> struct Bodies {
  N count{};
  N slots{};

  friend constexpr Bodies operator+(Bodies a, Bodies b) { return {a.count + b.count, a.slots + b.slots}; }
  friend constexpr Bodies operator-(Bodies a, Bodies b) { return {a.count - b.count, a.slots - b.slots}; }
  bool operator==(const Bodies&) const = default;
};

template <Number N> struct Ledger {
  MillisOf<N> now;
  MillisOf<N> next_opportunity;
  MillisOf<N> next_birth; ///< the earliest that a pending member may be born
  N may_buy{};            ///< 1 from an opportunity until it buys or time moves on
  N starts{};             ///< of profiles, since the run began
  CreditsOf<N> bank;
  CreditsOf<N> pending_cost;
  Bodies<N> pending;
  Bodies<N> living; ///< outside the boss's family
  Bodies<N> boss;   ///< the boss's living family

  bool operator==(const Ledger&) const = default;
};

template <Number N> struct Guarded {
  TruthOf<N> allowed;
  Ledger<N> next;
};

/// A group as the ledger sees it.
template <Number N> struct Order {
  Bodies<N> bodies;
  CreditsOf<N> cost;
};

// Time and the schedule

template <Number N> constexpr Guarded<N> pass_time(Ledger<N> ledger, MillisOf<N> elapsed) {
  const auto allowed = elapsed.value > N{0} && elapsed.value <= N{limits::run_time.value} - ledger.now.value;
  ledger.now += select(allowed, elapsed, MillisOf<N>{});
  ledger.may_buy = N{0};
  return {allowed, ledger};
}

template <Number N> constexpr TruthOf<N> opportunity_due(const Ledger<N>& ledger) {
  return ledger.now >= ledger.next_opportunity;
}

/// Counts from now, never from the missed deadline: opportunities that passed are dropped.
template <Number N> constexpr Ledger<N> schedule(Ledger<N> ledger, MillisOf<N> cadence) {
  ledger.next_opportunity = ledger.now + cadence;
  ledger.may_buy = N{0};
  return ledger;
}

/// The timer restarts whether or not anything can be bought; left expired at the cap, it would refill on a kill.
template <Number N> constexpr Guarded<N> take_opportunity(const Ledger<N>& ledger, MillisOf<N> cadence) {
  Ledger<N> next = schedule(ledger, cadence);
  next.may_buy = N{1};
  return {opportunity_due(ledger), next};
}

/// Forfeits everything pending, and voids its tickets. Only the living and the stagger carry over.
template <Number N> constexpr Ledger<N> start_profile(Ledger<N> ledger, const Terms<N>& terms, MillisOf<N> cadence) {
  ledger.starts = ledger.starts + N{1};
  ledger.bank = terms.start_credits;
  ledger.pending_cost = {};
  ledger.pending = {};
  return schedule(ledger, cadence);
}

/// Back to time 0 with nothing. The count of starts goes on, so that older tickets stay void.
template <Number N> constexpr Guarded<N> rewind(const Ledger<N>& ledger) {
  Ledger<N> next{};
  next.starts = ledger.starts + N{1};
  return {ledger.living.count + ledger.boss.count == N{0}, next};
}

// Credits and room

/// The ceiling covers pending members too, or a blocked queue would be a second bank.
template <Number N> constexpr Ledger<N> earn(Ledger<N> ledger, const Terms<N>& terms, CreditsOf<N> gain) {
  ledger.bank = least(ledger.bank + gain, terms.ceiling - ledger.pending_cost);
  return ledger;
}

template <Number N> constexpr N committed(const Ledger<N>& ledger) {
  return ledger.pending.slots + ledger.living.slots;
}

template <Number N> constexpr N slots_beside_boss(const Ledger<N>& ledger, const Terms<N>& terms) {
  return terms.hard_cap - greatest(terms.boss_slots, ledger.boss.slots);
}

template <Number N> constexpr TruthOf<N> has_room(const Ledger<N>& ledger, const Terms<N>& terms, N slots) {
  return committed(ledger) + slots <= least(terms.limit, slots_beside_boss(ledger, terms));
}

template <Number N> constexpr TruthOf<N> can_afford(const Ledger<N>& ledger, CreditsOf<N> cost) {
  return cost <= ledger.bank;
}

/// One `max_alive` rule, which binds only a group with a member that it counts.
template <Number N> constexpr TruthOf<N> keeps_max_alive(N living_or_pending, N joining, N most) {
  return joining == N{0} || living_or_pending + joining <= most;
}

template <Number N> constexpr Guarded<N> purchase(Ledger<N> ledger, const Terms<N>& terms, const Order<N>& order) {
  const auto allowed =
      ledger.may_buy == N{1} && can_afford(ledger, order.cost) && has_room(ledger, terms, order.bodies.slots);
  ledger.may_buy = N{0};
  ledger.bank -= order.cost;
  ledger.pending_cost += order.cost;
  ledger.pending = ledger.pending + order.bodies;
  return {allowed, ledger};
}

// Births that nobody paid for

/// A cue's members join the queue at no cost. They pass over the profile's limit, but not the hard cap or the boss.
template <Number N> constexpr Guarded<N> queue_unpaid(Ledger<N> ledger, const Terms<N>& terms, Bodies<N> bodies) {
  const auto allowed =
      ledger.boss.count == N{0} && committed(ledger) + bodies.slots <= slots_beside_boss(ledger, terms);
  ledger.pending = ledger.pending + bodies;
  return {allowed, ledger};
}

template <Number N> constexpr Ledger<N> add_to_boss_family(Ledger<N> ledger, Bodies<N> bodies) {
  ledger.boss = ledger.boss + bodies;
  return ledger;
}

template <Number N> constexpr Ledger<N> add_descendants(Ledger<N> ledger, Bodies<N> bodies) {
  ledger.living = ledger.living + bodies;
  return ledger;
}

/// How many of `wanted` descendants outside the boss's family are born. Under `if_room` each takes one slot.
template <Number N>
constexpr N descendants_born(const Ledger<N>& ledger, const Terms<N>& terms, Descendants policy, N wanted) {
  if (policy != Descendants::if_room) return wanted;
  return least(wanted, greatest(N{0}, slots_beside_boss(ledger, terms) - committed(ledger)));
}

} // namespace muster
