// Meters, and all that feeds them.
#pragma once

#include "turn.hpp"

namespace muster::rules {

void restart_meter(Turn& turn, MeterId meter);

void drift_meters(Turn& turn, Millis since);

/// Adds each meter's `per_stage`, when one stage follows another.
void score_stage(Turn& turn);

void score_kill(Turn& turn, const Enemy& enemy, const input::Killed& killed);

} // namespace muster::rules
