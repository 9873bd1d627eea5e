// Assignments: a squad's objective and region. The region is all that it learns of players it has not seen.
#pragma once

#include "../phases/turn.hpp"

namespace muster::phases {

void assign_squads(Turn& turn);

} // namespace muster::phases
