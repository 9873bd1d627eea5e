#include "stay.hpp"

namespace muster::solver {

std::optional<Stay> stay_after(const Pack& pack, const DirectorModel& director, const Stay& stay,
                               const Purchase& purchase) {
  if (!director.lasts) return stay;
  const Credits missing = stay.spent + purchase.group.demand.price.cost - profile_of(pack, director).start_credits;
  const std::optional<Millis> affordable = time_to_earn(top_rate(director.earnings), missing);
  const std::optional<Millis> ready = rations_ready_at(pack, stay.taken, purchase.group);
  if (!affordable || !ready) return std::nullopt;
  const Millis due = greatest(stay.last_purchase + director.cadence.min, director.first_cadence);
  const Millis time = greatest(due, greatest(*affordable, *ready));
  const Millis next_birth = greatest(time, stay.next_birth) + pack.arrival.stagger * std::ssize(purchase.kept);
  if (next_birth - pack.arrival.stagger >= *director.lasts) return std::nullopt;
  return Stay{time, next_birth, stay.spent + purchase.net, after_taking(pack, stay.taken, purchase.group, time)};
}

} // namespace muster::solver
