// An opportunity: at most one purchase, once a cadence.
#pragma once

#include "turn.hpp"

namespace muster::rules {

/// An opportunity must be due.
void spend_opportunity(Turn& turn);

} // namespace muster::rules
