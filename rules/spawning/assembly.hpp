// From a choice to a group, in each of the three modes.
#pragma once

#include "../fit.hpp"
#include "turn.hpp"

#include <variant>

namespace muster::rules {

/// The members of a group that fits, in order of arrival, or else why there is no such group.
using Assembled = std::variant<std::vector<KindId>, SkipReason>;

Assembled assemble(Turn& turn, Choice choice, const Room& room);

} // namespace muster::rules
