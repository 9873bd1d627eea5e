// From a choice to a group, in each of the three modes.
#pragma once

#include "../fit.hpp"
#include "turn.hpp"

#include <variant>

namespace muster::rules {

struct Order {
  std::vector<KindId> members;          ///< in order of arrival
  std::vector<std::size_t> followers{}; ///< in a procedural group, the pool entry of each member after the lead
};

/// A group that fits, or else why there is no such group.
using Assembled = std::variant<Order, SkipReason>;

Assembled assemble(Turn& turn, Choice choice, const Room& room);

} // namespace muster::rules
