// Starting and stopping directors.
#pragma once

#include "turn.hpp"

#include <functional>

namespace muster::rules {

/// Gives the lead another profile or none, and that profile's side directors in place of the old one's. The caller must
/// have emptied the queue with `forfeit_all_pending`.
void switch_profile(Turn& turn, std::optional<ProfileId> next);

/// Starts an encounter's director, and its side directors.
void start_encounter(Turn& turn, DirectorId id, ProfileId profile);

/// Stops each director but the lead that passes the test. None of them may have a member pending.
void stop_directors(Turn& turn, const std::function<bool(DirectorId)>& stops);

/// Puts off to the entry window's end an opportunity that would fall inside it, if the director must wait for that.
void wait_out_entry_window(Turn& turn);

void forget_waits(Snapshot& state);

} // namespace muster::rules
