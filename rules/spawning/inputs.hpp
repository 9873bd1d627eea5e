// What each input does. `step` calls one of these, which is defined in the file that is named beside it.
#pragma once

#include "turn.hpp"

namespace muster::rules {

void apply(Turn& turn, const input::Advance& advance);        // advance.cpp
void apply(Turn& turn, const input::Party& party);            // party.cpp
void apply(Turn& turn, const input::StartStage& start);       // stages.cpp
void apply(Turn& turn, const input::BossEntered& entered);    // stages.cpp
void apply(Turn& turn, const input::BossPhase& change);       // stages.cpp
void apply(Turn& turn, const input::Reset& reset);            // stages.cpp
void apply(Turn& turn, const input::Placed& placed);          // arrival.cpp
void apply(Turn& turn, const input::PlacementFailed& failed); // arrival.cpp
void apply(Turn& turn, const input::Killed& killed);          // deaths.cpp
void apply(Turn& turn, const input::Retired& retired);        // deaths.cpp
void apply(Turn& turn, const input::Summon& summon);          // summons.cpp
void apply(Turn& turn, const input::Meter& change);           // meters.cpp
void apply(Turn& turn, const input::Observe& observe);        // squads/sight.cpp
void apply(Turn& turn, const input::Attack& attack);          // squads/sight.cpp
void apply(Turn& turn, const input::Order& order);            // squads/command.cpp
void apply(Turn& turn, const input::Stance& stance);          // squads/command.cpp

} // namespace muster::rules
