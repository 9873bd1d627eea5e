#include "basket.hpp"

#include "../offer.hpp"

#include <algorithm>

namespace muster::phases {
namespace {

bool keeps_rule(const Turn& turn, std::size_t rule, Int joining) {
  return keeps_max_alive(turn.state.counted[rule], joining, turn.pack.population.max_alive[rule].most);
}

} // namespace

Basket empty_basket(const Pack& pack) { return {.counted = std::vector<Int>(pack.population.max_alive.size())}; }

void add(const Pack& pack, Basket& basket, KindId kind) {
  basket.members.push_back(kind);
  basket.order = enlarged(basket.order, pack.kinds[kind], 1);
  for (const std::size_t rule : pack.kinds[kind].max_alive) ++basket.counted[rule];
}

bool keeps_every_max_alive(const Turn& turn, const Basket& basket) {
  for (std::size_t rule = 0; rule < basket.counted.size(); ++rule) {
    if (!keeps_rule(turn, rule, basket.counted[rule])) return false;
  }
  return true;
}

std::optional<SkipReason> misfit(const Turn& turn, const Basket& basket) {
  if (!has_room(turn.state.ledger, terms(turn), basket.order.bodies.slots)) return SkipReason::no_room;
  if (!keeps_every_max_alive(turn, basket)) return SkipReason::max_alive;
  if (!can_afford(turn.state.ledger, basket.order.cost)) return SkipReason::no_credits;
  return std::nullopt;
}

bool fits_one_more(const Turn& turn, const Basket& basket, KindId kind) {
  const Order<Int> order = enlarged(basket.order, turn.pack.kinds[kind], 1);
  const auto keeps = [&](std::size_t rule) { return keeps_rule(turn, rule, basket.counted[rule] + 1); };
  return has_room(turn.state.ledger, terms(turn), order.bodies.slots) && can_afford(turn.state.ledger, order.cost) &&
         std::ranges::all_of(turn.pack.kinds[kind].max_alive, keeps);
}

} // namespace muster::phases
