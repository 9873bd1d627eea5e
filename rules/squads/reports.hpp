// Reports: copies of sightings, passed within a squad and to its cooperating elites.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

/// The enemy has learnt something. Marks each squad that it would tell.
void flag_news(Turn& turn, const Enemy& enemy);

void share_reports(Turn& turn);

} // namespace muster::rules
