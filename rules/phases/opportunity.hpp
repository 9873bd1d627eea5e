// An opportunity: at most one purchase, once a cadence.
#pragma once

#include "turn.hpp"

namespace muster::phases {

void try_opportunity(Turn& turn);

} // namespace muster::phases
