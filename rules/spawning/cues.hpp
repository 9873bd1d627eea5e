// Cues: a stage's scripted and pre-placed groups.
#pragma once

#include "turn.hpp"

namespace muster::rules {

/// Whether cues and encounters must wait: in the fight, and in an entry window that outlasts the boss.
bool cues_are_held(const Turn& turn);

/// Whether the conditions of a cue or an encounter hold.
bool is_due(const Turn& turn, Millis at, const When& when, std::optional<AnchorId> anchor, std::optional<Length> near);

/// Lists the cues of a stage that has just started, each owing all its members.
void arm_cues(Turn& turn);

/// Puts groups to sleep, fires cues, and queues the members that there is room for.
void run_cues(Turn& turn);

/// At an opportunity, tries the cues that wait for one. Returns whether one of them still waits for slots, in which
/// case nothing may be bought. A player must be reachable.
bool serve_waiting_cues(Turn& turn);

/// A pending member is being cancelled. If it is a cue's, the cue still owes it.
void owe_again(Turn& turn, const Body& body, CancelReason reason);

} // namespace muster::rules
