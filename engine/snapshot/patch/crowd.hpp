// How large the population can grow in a stage whose cap rests on what is bought: one whose descendants ignore the cap,
// or whose boss is still to come and is larger than its reserve.
#pragma once

#include "../cast.hpp"

#include <map>

namespace muster::engine::patch {

/// Some of a snapshot's enemies, and an upper bound on all that they and later arrivals can grow to. At first it holds
/// only the boss's family and what the cues have still to bring.
class Crowd {
public:
  /// `boss_slots` is what the boss's family takes, or will take.
  Crowd(const Pack& pack, const Snapshot& state, Int boss_slots);

  /// Whether no play can take it over the cap.
  [[nodiscard]] bool keeps_cap() const;

  /// Adds one, if the cap is then still kept. It `returns` if its cue can put it to sleep and bring it back.
  bool admit(KindId kind, bool returns);

private:
  /// Some parts of the stage that are still to come.
  struct Outlook {
    Int boss_slots = 0;
    Int limit = 0;                ///< the most slots that are taken just after a purchase or a summon
    std::map<KindId, Int> most{}; ///< of each kind that splits, how many bodies of its families can then be there
  };

  void add_outlook(const Snapshot& state, Parts parts, Int boss_slots);
  void count(KindId kind, bool is_cued, Int change);
  [[nodiscard]] Int growth_after_purchase(const Outlook& outlook) const;

  /// The sum of some enemies' peaks, and how much of that is still to come from splitting.
  struct Size {
    Int peaks = 0;
    Int growth = 0;
  };

  const Pack& pack_;
  Int ordinary_slots_;
  bool boss_entered_;
  std::vector<Outlook> outlooks_;
  Size cued_;
  Size others_;
  std::map<KindId, Int> splitters_; ///< among the others
};

/// Plays a fresh run of the snapshot's stage, and keeps its enemies alive. True only if that run can break the cap.
bool fresh_run_breaks_cap(const Pack& pack, const Snapshot& saved);

} // namespace muster::engine::patch
