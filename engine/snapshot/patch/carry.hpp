// A snapshot on its way from the pack that saved it to another. docs/saved-games.md says what each step does.
//
// The old pack is not here to check the snapshot against, so the steps trust only what `carry_onto` has required of it.
// They leave the counts stale. `recount` works those out again, and the result must then pass the invariants.
#pragma once

#include "../invariants.hpp"
#include "../legend.hpp"

#include <functional>
#include <map>
#include <set>

namespace muster::engine::patch {

struct Carry {
  const Pack& pack; ///< the new one
  const Legend& legend;
  Snapshot& state;
  std::vector<Change>& changes;
  bool in_fight = false;
  bool was_held = false;                           ///< an earlier patch marked the boss, to hold its entry window
  std::optional<std::size_t> phase{};              ///< the new boss's phase in which the fight goes on
  std::map<KindId, const KindLegend*> old_kinds{}; ///< by the new pack's id

  /// For each of the new stage's encounters, the index of the one that it was.
  std::vector<std::optional<std::size_t>> old_encounters{};
};

/// Throws `BadSnapshot` with the cause, if the snapshot cannot be carried.
Carried carry_onto(const Pack& pack, const Legend& legend, Snapshot state);

// The steps, in their order. Each is defined in the file that is named beside it.
void carry_run(Carry& carry);         // run.cpp
void carry_stage(Carry& carry);       // stage.cpp
void carry_boss(Carry& carry);        // boss.cpp
void carry_encounters(Carry& carry);  // stage.cpp
void carry_kinds(Carry& carry);       // enemies.cpp
void keep_exclusions(Carry& carry);   // enemies.cpp
void carry_cues(Carry& carry);        // stage.cpp
void carry_directors(Carry& carry);   // directors.cpp
void keep_cap(Carry& carry);          // enemies.cpp
void keep_ceilings(Carry& carry);     // directors.cpp
void keep_entry_window(Carry& carry); // boss.cpp
void keep_timers(Carry& carry);       // directors.cpp
void recount(Carry& carry);           // carry.cpp
void carry_squads(Carry& carry);      // squads.cpp

[[noreturn]] void refuse(const std::string& why);

/// Cancels each pending member that `leaves`, asking in the queue's order, and refunds it to its director.
void cancel_where(Carry& carry, const std::string& why, const std::function<bool(const Body&)>& leaves);

/// Reports one such member, and refunds it. The caller takes it off the queue.
void cancel(Carry& carry, const Body& body, const std::string& name, const std::string& why);

/// Closes the open placement request, if there is one.
void void_request(Carry& carry, const std::string& why);

/// The end of the new pack's entry window, if the run is inside it and it still guards the players.
std::optional<Millis> open_window_end(const Carry& carry);

/// Reports a deadline, if it has been brought forward.
void report_timer(Carry& carry, Int id, const std::string& name, const std::string& subject, Millis before,
                  Millis after);

/// Where a name of an old list is in the new one. A name that is gone was renamed if the list is as long as it was, and
/// has a new name in its place.
std::optional<std::size_t> heir_of(const std::string& name, const std::vector<std::string>& before,
                                   const std::vector<std::string>& now);

std::string ticked(const std::string& name);
std::string numbered(const char* noun, auto id) { return noun + (" " + std::to_string(number_of(id))); }
std::string credits_text(Credits credits);

/// The index of the first row that equals `wanted`.
template <class Row> std::optional<std::size_t> place_in(const std::vector<Row>& rows, const Row& wanted) {
  const auto found = std::ranges::find(rows, wanted);
  return found != rows.end() ? std::optional(index_of(found - rows.begin())) : std::nullopt;
}

/// For each new row, the old one that it was. The most alike are paired first, and equals in order. `likeness` gives a
/// number up to `best`, and 0 for rows that are never paired.
template <class Row>
std::vector<std::optional<std::size_t>> pair_rows(const std::vector<Row>& before, const std::vector<Row>& now, Int best,
                                                  auto likeness) {
  std::vector<std::optional<std::size_t>> was(now.size());
  std::vector<bool> paired(before.size());
  for (Int wanted = best; wanted > 0; --wanted) {
    for (std::size_t old = 0; old < before.size(); ++old) {
      for (std::size_t index = 0; index < now.size() && !paired[old]; ++index) {
        if (was[index] || likeness(before[old], now[index]) != wanted) continue;
        was[index] = old;
        paired[old] = true;
      }
    }
  }
  return was;
}

/// The legend's row for one of the old pack's ids.
template <class Row> const Row& row_for(const std::vector<Row>& rows, decltype(Row::id) id) {
  const auto found = std::ranges::find(rows, id, &Row::id);
  require(found != rows.end(), legend_mismatch);
  return *found;
}

} // namespace muster::engine::patch
