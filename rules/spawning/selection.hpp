// Which template or lead enemy an opportunity tries to buy.
#pragma once

#include "turn.hpp"

namespace muster::rules {

/// The choice that is being saved for, or else a fresh draw. Absent if nothing is on offer.
std::optional<SavedChoice> choose(Turn& turn);

} // namespace muster::rules
