// What restoring a snapshot onto a changed pack did to it. This header is public. docs/saved-games.md explains each
// sort.
#pragma once

#include "../../rules/names.hpp"
#include "../../rules/snapshot.hpp"

#include <string>
#include <vector>

namespace muster {

enum class ChangeSort {
  // The game must act on these three. `id` is the enemy or the request.
  despawned,
  cancelled,
  request_voided,

  repriced,
  bank_cut,
  choice_dropped,
  profile_replaced,
  director_started,
  director_stopped,
  director_renumbered,
  encounter_added,
  encounter_removed,
  boss_removed,
  phase_changed,
  births_held,
  meter_added,
  meter_removed,
  meter_clamped,
  ration_cut,
  cue_added,
  cue_removed,
  cue_changed,
  anchor_changed,
  command_ended,
  patrol_restarted,
  tie_ended,
  support_ended,
  timer_cut,
  encounter_changed,
  boss_replaced,
  phase_closed,
};

constexpr auto names(ChangeSort) {
  return words("despawned", "cancelled", "request_voided", "repriced", "bank_cut", "choice_dropped", "profile_replaced",
               "director_started", "director_stopped", "director_renumbered", "encounter_added", "encounter_removed",
               "boss_removed", "phase_changed", "births_held", "meter_added", "meter_removed", "meter_clamped",
               "ration_cut", "cue_added", "cue_removed", "cue_changed", "anchor_changed", "command_ended",
               "patrol_restarted", "tie_ended", "support_ended", "timer_cut", "encounter_changed", "boss_replaced",
               "phase_closed");
}

/// A field that its sort does not use is 0 or empty. Credits are in millionths, and times in milliseconds.
struct Change {
  ChangeSort what{};
  Int id = 0;       ///< of the enemy, request, group or director
  std::string name; ///< of the row of the pack
  Int before = 0;
  Int after = 0;
  std::string text; ///< the change and its cause, for a log

  bool operator==(const Change&) const = default;
};

/// A snapshot of the new pack, and how it differs from the one that was saved, in the order in which that was done.
struct Carried {
  Snapshot snapshot;
  std::vector<Change> changes;
};

} // namespace muster
