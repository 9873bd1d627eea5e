// One step in the making. Its state is the step's own copy, so changing it in place keeps `step` pure.
#pragma once

#include "../income.hpp"
#include "../snapshot.hpp"

namespace muster::phases {

struct Turn {
  const Pack& pack;
  const Rolls& rolls;
  Snapshot& state;
  Events& events;
  bool illegal_roll = false; ///< the step goes on with a legal result, and is then thrown away
};

inline Millis now(const Turn& turn) { return turn.state.ledger.now; }

/// Call it before anything has changed.
inline void ignore(Turn& turn, IgnoreReason reason) { turn.events.emplace_back(event::Ignored{reason}); }

inline Terms<Int> terms(const Turn& turn) { return terms_of(turn.pack, turn.state.profile); }

// These two need an active profile, and so a stage.

inline const Profile& profile(const Turn& turn) { return turn.pack.profiles[*turn.state.profile]; }

inline Circumstances circumstances(const Turn& turn) {
  return {now(turn), turn.state.stage->number, turn.state.difficulty, std::ssize(turn.state.party)};
}

constexpr bool in_bounds(Position pos) {
  constexpr Range<Int> bounds{-limits::coordinate.value, limits::coordinate.value};
  return bounds.contains(pos.x) && bounds.contains(pos.y) && bounds.contains(pos.z);
}

} // namespace muster::phases
