// A state of the search for a burst, and the plan that leads to it.
#pragma once

#include "burst_search.hpp"
#include "burst_timing.hpp"
#include "solver/model/stay.hpp"

namespace muster::solver {

/// How one director stands. Its state is as if it were alone, which can only be kinder: its members are then born
/// sooner.
struct BurstPurse {
  const DirectorModel* director = nullptr;
  BurstState state;
  bool may_overstay = false; ///< it may have to stop within the window, so `stay` is kept
  Stay stay{};
  Latest latest{};
  bool has_bought = false; ///< an encounter that has bought before the boss cannot run after it
  bool is_idle = false;    ///< an encounter, during the fight or when it is over

  /// When its timer was last set. The births of others make it take each opportunity as that falls due, so a cautious
  /// plan keeps in step with this.
  std::optional<Millis> in_step_from{};
};

struct BurstNode {
  std::size_t phase = 0;
  Int births = 0;
  Millis time; ///< of the last purchase, or the phase's start
  Millis next_birth;
  Millis started;                   ///< the soonest that the phase can have started
  Millis entered{};                 ///< the same for the fight, while that can matter
  std::vector<BurstPurse> purses{}; ///< those of the encounters, and then the phase's own
  Taken taken{};
  const BurstNode* parent = nullptr;
  const Purchase* purchase = nullptr; ///< null at a phase's start
  const DirectorModel* buyer = nullptr;
  const Exit* exit = nullptr; ///< that started the phase, at its start
  bool after_wipe = false;
  std::optional<KindId> survivor{}; ///< in a fight, the one of the boss's family that leaves room for the purchase
  bool outdone = false;
};

inline Millis last_birth(const Pack& pack, const BurstNode& node) { return node.next_birth - pack.arrival.stagger; }

/// The first birth of the node's own purchase.
inline Millis first_birth(const Pack& pack, const BurstNode& node) {
  return node.next_birth - pack.arrival.stagger * std::ssize(node.purchase->kept);
}

/// `last` is a purchase, in the window that opens at `opens`.
Plan plan_to(const BurstProblem& problem, const BurstNode& last, Millis opens);

} // namespace muster::solver
