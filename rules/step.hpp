// The director: a pure function from a snapshot and an input to the next snapshot and its events.
#pragma once

#include "snapshot.hpp"

namespace muster {

/// The version of the behaviour, as named in a trace's header.
inline constexpr Int rules_version = 1;

struct Step {
  Snapshot next;
  Events events;
};

/// The state at time 0, with no party, no stage and no enemy.
Snapshot first_snapshot(const Pack& pack, std::uint64_t seed, DifficultyId difficulty);

/// A caller that keeps the old snapshot pays for a copy; one that moves it pays only for the moves.
Step step(const Pack& pack, Snapshot snapshot, const Input& input);

/// The same step for a caller that is done with the old snapshot, which becomes the next one without being moved.
Events step_in_place(const Pack& pack, Snapshot& snapshot, const Input& input);

} // namespace muster
