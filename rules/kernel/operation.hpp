// What the operations of the population, the purse and the ledger take and give.
#pragma once

#include "number.hpp"

namespace muster {

/// The figures that the kernel needs from the pack and the active profile. Without a profile the last three are 0.
template <Number N> struct Tuning {
  N hard_cap{};
  N boss_slots{};
  MillisOf<N> stagger;
  CreditsOf<N> start_credits;
  CreditsOf<N> ceiling;
  N limit{};
};

/// The result of an operation that has a guard. `next` means nothing unless `allowed` holds.
template <Number N, class State> struct Guarded {
  TruthOf<N> allowed;
  State next;
};

} // namespace muster
