// Command: the seven states of a squad, chosen from what its members know, and the host's orders.
#pragma once

#include "../phases/turn.hpp"

namespace muster::phases {

void command_squads(Turn& turn);

void apply(Turn& turn, const input::Order& order);
void apply(Turn& turn, const input::Stance& stance);

} // namespace muster::phases
