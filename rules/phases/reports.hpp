// Reports: copies of sightings, passed within a squad.
#pragma once

#include "turn.hpp"

namespace muster::phases {

void share_reports(Turn& turn);

} // namespace muster::phases
