// A steward's longer tasks: to reach a leg, to fire a cue, to fill the field.
#pragma once

#include "steward.hpp"

namespace muster::solver {

class Errands {
public:
  /// The first attempts have set habits, and the rest draw theirs. No errand goes on once `done` holds or the budget
  /// is spent.
  Errands(const Venture& venture, Int attempt, Int budget, std::function<bool(const Snapshot&)> done);

  /// Starts the stage at that run time.
  void begin(Millis time);

  /// Ticks until `until` holds, or nothing has been gained for `patience` ticks.
  void pursue(const Wish& wish, Int patience, const std::function<bool()>& until);

  /// By way of the boss and successors. False if it did not get there.
  bool go_to(std::size_t leg, const Wish& wish);

  /// What it takes for the exit to be due.
  [[nodiscard]] Wish wish_for(const Exit& exit, Wish wish) const;

  /// Walks to the cue, and waits for its members.
  void fire(const Call& call);

  /// The worth of the living.
  [[nodiscard]] Int hoard() const;

  /// True at a set attempt if that bit of its number is, and otherwise by chance.
  bool has_habit(int bit);

  [[nodiscard]] bool is_over() const { return spent_ >= budget_ || done_(steward_.state()); }
  [[nodiscard]] Int spent() const { return spent_; }
  [[nodiscard]] Steward& steward() { return steward_; }
  [[nodiscard]] const Snapshot& state() const { return steward_.state(); }
  [[nodiscard]] Millis now() const { return state().now; }

private:
  const Venture& venture_;
  Int attempt_;
  Int budget_;
  Int spent_ = 1;
  std::function<bool(const Snapshot&)> done_;
  Steward steward_;
};

} // namespace muster::solver
