// A purse: one director's bank, and the timer that says when it may buy.
#pragma once

#include "operation.hpp"

namespace muster {

template <Number N> struct Purse {
  MillisOf<N> next_opportunity;
  N may_buy{}; ///< 1 from an opportunity until it buys or time moves on
  N starts{};  ///< how many times a profile has started since the run began
  CreditsOf<N> bank;
  CreditsOf<N> pending_cost; ///< what it has paid for members that are not yet born

  bool operator==(const Purse&) const = default;
};

template <Number N> constexpr TruthOf<N> opportunity_due(const Purse<N>& purse, MillisOf<N> now) {
  return now >= purse.next_opportunity;
}

/// An opportunity that has not bought is lost when time moves on.
template <Number N> constexpr Purse<N> close_opportunity(Purse<N> purse) {
  purse.may_buy = N{0};
  return purse;
}

/// The timer counts from now, never from the missed deadline, so opportunities that have passed are dropped.
template <Number N> constexpr Purse<N> schedule(Purse<N> purse, MillisOf<N> now, MillisOf<N> cadence) {
  purse.next_opportunity = now + cadence;
  purse.may_buy = N{0};
  return purse;
}

/// A purse as a profile's start leaves it. Nothing of it may be pending, and the new count voids its older tickets.
template <Number N>
constexpr Purse<N> fresh_purse(N starts, const Tuning<N>& tuning, MillisOf<N> now, MillisOf<N> cadence) {
  return schedule<N>({.starts = starts, .bank = tuning.start_credits}, now, cadence);
}

/// Puts the next opportunity off until that time, if it would come sooner.
template <Number N> constexpr Purse<N> postpone(Purse<N> purse, MillisOf<N> until) {
  purse.next_opportunity = greatest(purse.next_opportunity, until);
  return purse;
}

/// The timer restarts whether or not anything can be bought. Otherwise a slot that a kill frees at the cap would be
/// filled again at once.
template <Number N>
constexpr Guarded<N, Purse<N>> take_opportunity(const Purse<N>& purse, MillisOf<N> now, MillisOf<N> cadence) {
  Purse<N> next = schedule(purse, now, cadence);
  next.may_buy = N{1};
  return {opportunity_due(purse, now), next};
}

/// The ceiling covers pending members too. Otherwise a blocked queue would be a second bank.
template <Number N> constexpr Purse<N> earn(Purse<N> purse, const Tuning<N>& tuning, CreditsOf<N> gain) {
  purse.bank = least(purse.bank + gain, tuning.ceiling - purse.pending_cost);
  return purse;
}

} // namespace muster
