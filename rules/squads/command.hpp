// Command: the seven states of a squad, chosen from what its members know, and the host's orders.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

void command_squads(Turn& turn);

void apply(Turn& turn, const input::Order& order);
void apply(Turn& turn, const input::Stance& stance);

} // namespace muster::rules
