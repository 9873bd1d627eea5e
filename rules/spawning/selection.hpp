// Which template or lead enemy an opportunity tries to buy.
#pragma once

#include "../fit.hpp"
#include "turn.hpp"

#include <variant>

namespace muster::rules {

/// A choice, or else why none can be drawn.
using Chosen = std::variant<SavedChoice, SkipReason>;

/// The choice that is being saved for or repeated, or else a fresh draw; and promoted, if it can be.
Chosen choose(Turn& turn, const Room& room);

/// Whether the bank is so large that the profile would sooner draw again, in the hope of something dearer.
bool is_too_cheap(const Turn& turn, Choice choice, const Room& room);

/// A weight for each choice of the mode, with 0 for those whose ration is not ready.
std::vector<Int> without_rationed(const Turn& turn, Mode mode, std::vector<Int> weights);

} // namespace muster::rules
