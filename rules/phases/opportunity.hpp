// An opportunity: at most one purchase, once a cadence.
#pragma once

#include "turn.hpp"

namespace muster::phases {

/// One is due.
void spend_opportunity(Turn& turn);

} // namespace muster::phases
