#include "stay.hpp"

namespace muster::solver {

std::optional<Stay> stay_after(const Pack& pack, const StagePhase& phase, const Stay& stay, const Purchase& purchase) {
  if (!phase.lasts) return stay;
  const Credits missing = stay.spent + purchase.group.demand.price.cost - profile_of(pack, phase).start_credits;
  const std::optional<Millis> affordable = time_to_earn(top_rate(phase.earnings), missing);
  if (!affordable) return std::nullopt;
  const Millis time = greatest(stay.last_purchase + phase.cadence.min, *affordable);
  const Millis next_birth = greatest(time, stay.next_birth) + pack.arrival.stagger * std::ssize(purchase.kept);
  if (next_birth - pack.arrival.stagger >= *phase.lasts) return std::nullopt;
  return Stay{time, next_birth, stay.spent + purchase.net};
}

} // namespace muster::solver
