// What fits into one stay in a phase that must end. A search lets a phase last as long as it likes, so it keeps this
// beside its own clock: the same purchases, each made as soon after the phase's start as it could be.
#pragma once

#include "catalogue.hpp"

namespace muster::solver {

/// Times are since the phase started.
struct Stay {
  Millis last_purchase;
  Millis next_birth;
  Credits spent;
};

/// Absent if a successor must have taken over before the purchase's kept members are born. In a phase that need not
/// end, the stay is left as it is.
std::optional<Stay> stay_after(const Pack& pack, const StagePhase& phase, const Stay& stay, const Purchase& purchase);

inline bool no_longer(const Stay& a, const Stay& b) {
  return a.last_purchase <= b.last_purchase && a.next_birth <= b.next_birth && a.spent <= b.spent;
}

} // namespace muster::solver
