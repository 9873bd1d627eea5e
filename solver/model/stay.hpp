// What fits into one stay of a director that must stop. A search lets it last as long as it likes, so it keeps this
// beside its own clock: the same purchases, each made as soon after its start as it could be.
#pragma once

#include "restraints.hpp"

namespace muster::solver {

/// Times are since the director started.
struct Stay {
  Millis last_purchase;
  Millis next_birth;
  Credits spent;
  Taken taken{};
};

/// Absent if it must have stopped before the purchase's kept members are born. If it need not
/// stop, the stay is left as it is.
std::optional<Stay> stay_after(const Pack& pack, const DirectorModel& director, const Stay& stay,
                               const Purchase& purchase);

inline bool no_longer(const Pack& pack, const Stay& a, const Stay& b) {
  return a.last_purchase <= b.last_purchase && a.next_birth <= b.next_birth && a.spent <= b.spent &&
         holds_back_no_more(pack, a.taken, b.taken, b.last_purchase);
}

} // namespace muster::solver
