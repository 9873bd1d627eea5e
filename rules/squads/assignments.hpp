// Assignments: a squad's objective and region. The region is all that it learns of players it has not seen.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

void assign_squads(Turn& turn);

} // namespace muster::rules
