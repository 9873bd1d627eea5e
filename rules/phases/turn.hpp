// One step in the making. Its state is the step's own copy, so changing it in place keeps `step` pure.
#pragma once

#include "../geometry.hpp"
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

/// Needs an active profile.
inline const Profile& profile(const Turn& turn) {
  return at_level(turn.pack.profiles[*turn.state.profile], turn.state.stage->number);
}

inline Terms<Int> terms(const Turn& turn) { return terms_of(turn.pack, turn.state.profile ? &profile(turn) : nullptr); }

/// Needs a stage.
inline Circumstances circumstances(const Turn& turn) {
  return {now(turn), turn.state.stage->number, turn.state.difficulty, std::ssize(turn.state.party), turn.state.meters};
}

inline bool in_boss_fight(const Turn& turn) { return turn.state.ledger.boss.count > 0; }

/// Something has changed that the squads may act on.
inline void wake_squads(Snapshot& state) { state.squads_due = Millis{0}; }

} // namespace muster::phases
