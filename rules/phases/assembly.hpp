// From a choice to a group, in each of the three modes.
#pragma once

#include "basket.hpp"

#include <variant>

namespace muster::phases {

/// A group that fits, or why there is none.
std::variant<Basket, SkipReason> assemble(Turn& turn, Choice choice);

} // namespace muster::phases
