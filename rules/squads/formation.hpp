// What a squad's state asks of one member. `rank` is the member's place in the squad's list.
#pragma once

#include "../spawning/turn.hpp"

namespace muster::rules {

/// The member's place in a square round `centre`. A squad that is not under command has no formation.
Position place_in_formation(const Group& group, Position centre, Int rank);

/// Absent if the squad's state leaves the member to follow its own role.
std::optional<Intent> obey_command(const Turn& turn, const Group& group, const Enemy& enemy, Int rank,
                                   const Knowledge* target);

} // namespace muster::rules
