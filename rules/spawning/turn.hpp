// A turn is one call of `step` in progress. Its state is the step's own copy, so changing it in place keeps `step`
// pure.
#pragma once

#include "../geometry.hpp"
#include "../income.hpp"
#include "../snapshot.hpp"

#include <cstdio>
#include <cstdlib>

namespace muster::rules {

struct Turn {
  const Pack& pack;
  const Rolls& rolls;
  Snapshot& state;
  Events& events;
  bool illegal_roll = false; ///< the step goes on with a legal result, and is then thrown away
};

/// Stores the result of a kernel operation on the whole ledger.
inline void set_ledger(Snapshot& state, const Ledger<Int>& ledger) {
  state.now = ledger.now;
  state.population = ledger.population;
  state.director.purse = ledger.purse;
}

/// The next state of a kernel operation whose guard the caller has made sure of. No input and no restored snapshot can
/// fail such a guard, so a failure is a fault in the rules. It stops the program, in a release build too.
auto asserted(const auto& result, const char* operation) {
  if (result.allowed) return result.next;
  std::fprintf(stderr, "muster: internal error: the guard of `%s` does not hold\n", operation);
  std::abort();
}

inline Millis now(const Turn& turn) { return turn.state.now; }

/// Rejects the input. The caller must not have changed anything yet.
inline void ignore(Turn& turn, IgnoreReason reason) { turn.events.emplace_back(event::Ignored{reason}); }

/// The active profile at the stage's level. There must be one.
inline const Profile& profile(const Turn& turn) {
  return at_level(turn.pack.profiles[*turn.state.director.profile], turn.state.stage->number);
}

inline Tuning<Int> tuning(const Turn& turn) {
  return tuning_of(turn.pack, turn.state.director.profile ? &profile(turn) : nullptr);
}

/// A stage must have started.
inline Circumstances circumstances(const Turn& turn) {
  return {now(turn), turn.state.stage->number, turn.state.difficulty, std::ssize(turn.state.party), turn.state.meters};
}

inline bool in_boss_fight(const Turn& turn) { return turn.state.population.boss.count > 0; }

/// Whether the boss has died inside an entry window that outlasts it, and that window is still open.
inline bool after_boss_in_window(const Turn& turn) {
  const std::optional<StageInPlay>& stage = turn.state.stage;
  return stage && stage->window_end && now(turn) <= *stage->window_end && !in_boss_fight(turn);
}

/// Something has changed that the squads may act on.
inline void wake_squads(Snapshot& state) { state.squads_due = Millis{0}; }

} // namespace muster::rules
