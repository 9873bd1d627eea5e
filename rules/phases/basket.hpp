// A group being put together, and whether one more member fits.
#pragma once

#include "turn.hpp"

#include <vector>

namespace muster::phases {

struct Basket {
  std::vector<KindId> members;
  Order<Int> order;
  std::vector<Int> counted; ///< for each `max_alive` rule, the members that it matches
};

Basket empty_basket(const Pack& pack);

void add(const Pack& pack, Basket& basket, KindId kind);

bool keeps_every_max_alive(const Turn& turn, const Basket& basket);

/// Why the basket does not fit as it stands, if it does not.
std::optional<SkipReason> misfit(const Turn& turn, const Basket& basket);

/// Whether a basket that fits would still fit with one more.
bool fits_one_more(const Turn& turn, const Basket& basket, KindId kind);

} // namespace muster::phases
