// A state of the search for a burst, and the plan that leads to it.
#pragma once

#include "burst_search.hpp"
#include "burst_timing.hpp"
#include "solver/model/stay.hpp"

namespace muster::solver {

struct BurstNode {
  std::size_t phase = 0;
  Int births = 0;
  BurstState state;
  Millis started; ///< the soonest that the phase can have started
  const BurstNode* parent = nullptr;
  const Purchase* purchase = nullptr; ///< null at a phase's start
  const Exit* exit = nullptr;         ///< that started the phase, at its start
  bool after_wipe = false;
  Stay stay{};
  bool may_overstay = false;        ///< the phase may have to end within the window, so `stay` is kept
  std::optional<KindId> survivor{}; ///< in a fight, the one of the boss's family that leaves room for the purchase
  bool outdone = false;
};

inline Millis last_birth(const Pack& pack, const BurstNode& node) {
  return node.state.next_birth - pack.arrival.stagger;
}

/// The first birth of the node's own purchase.
inline Millis first_birth(const Pack& pack, const BurstNode& node) {
  return node.state.next_birth - pack.arrival.stagger * std::ssize(node.purchase->kept);
}

/// `last` is a purchase, in the window that opens at `opens`.
Plan plan_to(const BurstProblem& problem, const BurstNode& last, Millis opens);

} // namespace muster::solver
