// The ledger: a purse together with the population that it buys into, at one moment.
// Only the kernel changes a credit, a slot or a deadline. An operation that needs one half alone is given only that
// half.
#pragma once

#include "../limits.hpp"
#include "population.hpp"
#include "purse.hpp"

namespace muster {

template <Number N> struct Ledger {
  MillisOf<N> now;
  PopulationState<N> population;
  Purse<N> purse;
};

/// What a group takes from the ledger.
template <Number N> struct Price {
  Bodies<N> bodies;
  CreditsOf<N> cost;
};

template <Number N> constexpr Guarded<N, Ledger<N>> pass_time(Ledger<N> ledger, MillisOf<N> elapsed) {
  const auto allowed = elapsed.value > N{0} && elapsed.value <= N{limits::run_time.value} - ledger.now.value;
  ledger.now += select(allowed, elapsed, MillisOf<N>{});
  ledger.purse = close_opportunity(ledger.purse);
  return {allowed, ledger};
}

/// Forfeits everything pending, and voids its tickets. Only the living and the stagger carry over.
template <Number N> constexpr Ledger<N> start_profile(Ledger<N> ledger, const Tuning<N>& tuning, MillisOf<N> cadence) {
  ledger.purse = fresh_purse(ledger.purse.starts + N{1}, tuning, ledger.now, cadence);
  ledger.population.pending = {};
  return ledger;
}

/// Goes back to time 0 with nothing. The count of starts goes on, so that older tickets stay void.
template <Number N> constexpr Guarded<N, Ledger<N>> rewind(const Ledger<N>& ledger) {
  Ledger<N> next{};
  next.purse.starts = ledger.purse.starts + N{1};
  return {ledger.population.living.count + ledger.population.boss.count == N{0}, next};
}

template <Number N>
constexpr Guarded<N, Ledger<N>> purchase(Ledger<N> ledger, const Tuning<N>& tuning, const Price<N>& price) {
  const auto allowed = ledger.purse.may_buy == N{1} && price.cost <= ledger.purse.bank &&
                       price.bodies.slots <= slots_for_purchase(ledger.population, tuning);
  ledger.purse.may_buy = N{0};
  ledger.purse.bank -= price.cost;
  ledger.purse.pending_cost += price.cost;
  ledger.population.pending = ledger.population.pending + price.bodies;
  return {allowed, ledger};
}

} // namespace muster
