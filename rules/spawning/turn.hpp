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
  DirectorState& director = state.director; ///< whose turn it is; see `as_director`
  bool illegal_roll = false;                ///< the step goes on with a legal result, and is then thrown away
};

/// Stores the result of a kernel operation on the whole ledger.
inline void set_ledger(Snapshot& state, DirectorState& director, const Ledger<Int>& ledger) {
  state.now = ledger.now;
  state.population = ledger.population;
  director.purse = ledger.purse;
}

/// Calls `act` with the turn of a side director or an encounter, which has rolls of its own.
void as_director(Turn& turn, DirectorState& director, auto act) {
  static const Rolls none;
  const auto rolled = std::ranges::find(turn.rolls.others, director.id, &Rolls::director);
  Turn own{turn.pack, rolled != turn.rolls.others.end() ? *rolled : none, turn.state, turn.events, director};
  act(own);
  turn.illegal_roll = turn.illegal_roll || own.illegal_roll;
}

/// Calls `act` with the turn of each director that has a profile, in order. It must not start or stop one.
void for_each_director(Turn& turn, auto act) {
  if (turn.state.director.profile) act(turn);
  for (DirectorState& other : turn.state.others) as_director(turn, other, act);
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

/// The profile of the director whose turn it is. It must have one.
inline const Profile& profile(const Turn& turn) { return profile_of(turn.pack, turn.state, turn.director); }

inline std::optional<StageId> stage_id(const Turn& turn) {
  return turn.state.stage ? std::optional(turn.state.stage->id) : std::nullopt;
}

inline Tuning<Int> tuning(const Turn& turn) {
  return tuning_of(turn.pack, turn.director.profile ? &profile(turn) : nullptr, stage_id(turn));
}

/// A stage must have started.
inline Circumstances circumstances(const Turn& turn) {
  const Snapshot& state = turn.state;
  return {state.now,    state.stage->number,    state.difficulty, std::ssize(state.party),
          state.meters, state.stage->started_at};
}

inline bool in_boss_fight(const Turn& turn) { return turn.state.population.boss.count > 0; }

inline bool in_entry_window(const Turn& turn) {
  const std::optional<StageInPlay>& stage = turn.state.stage;
  return stage && stage->window_end && now(turn) <= *stage->window_end;
}

/// Whether the entry window is open, and what is active started inside it and must wait: a boss phase, or whatever
/// follows a boss whose window outlasts it.
inline bool held_in_window(const Turn& turn) {
  if (!in_entry_window(turn)) return false;
  const StageInPlay& stage = *turn.state.stage;
  return in_boss_fight(turn) ? stage.boss_phases > 0 : turn.pack.stages[stage.id].boss->entry_burst.outlast_boss;
}

/// Whether a rationed entry or template must be left alone for now.
inline bool is_rationed(const Turn& turn, std::optional<RationId> id) {
  return id && !is_ready(turn.pack.rations[*id], turn.state.rations[index_of(*id)], now(turn));
}

inline void take_ration(Turn& turn, RationId id) {
  RationUse& use = turn.state.rations[index_of(id)];
  use = after_taking(turn.pack.rations[id], use, now(turn));
}

/// Something has changed that the squads may act on.
inline void wake_squads(Snapshot& state) { state.squads_due = Millis{0}; }

} // namespace muster::rules
