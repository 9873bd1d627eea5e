// Which template or lead enemy an opportunity tries to buy.
#pragma once

#include "../fit.hpp"
#include "turn.hpp"

#include <variant>

namespace muster::rules {

/// A choice, or else why none can be drawn.
using Chosen = std::variant<SavedChoice, SkipReason>;

/// The choice that is being saved for, or else a fresh draw.
Chosen choose(Turn& turn, const Room& room);

} // namespace muster::rules
