// One attempt by a greedy host, made of longer tasks: to reach a phase, to fire a cue, to buy all that it can.
#pragma once

#include "greedy_host.hpp"
#include "solver/smt/watch.hpp"

namespace muster::solver {

class GreedyRun {
public:
  /// The first few attempts have fixed strategies, and later ones draw theirs at random. Every task stops once `done`
  /// holds or the budget is spent.
  GreedyRun(const SearchProblem& problem, Int attempt, Int budget, std::function<bool(const Snapshot&)> done);

  /// Starts the stage at that run time.
  void begin(Millis time);

  /// Ticks until `until` holds, or nothing has been gained for `patience` ticks.
  void pursue(const SearchGoal& goal, Int patience, const std::function<bool()>& until);

  /// Goes to the phase by way of the boss and successors. False if it did not get there.
  bool go_to(std::size_t phase, const SearchGoal& goal);

  /// The goal, changed so that it makes the exit due.
  [[nodiscard]] SearchGoal goal_for(const Exit& exit, SearchGoal goal) const;

  /// Walks to the encounter, and waits for it to start.
  void start(const EncounterModel& encounter);

  /// Walks to the cue, and waits for its members.
  void fire(const CueWindow& cue_window);

  /// The total worth of the living enemies.
  [[nodiscard]] Int living_worth() const;

  /// Decides a yes-or-no choice of tactics: by that bit of the attempt's number for the first few attempts, so that
  /// they try each combination, and by chance after that.
  bool has_trait(int bit);

  [[nodiscard]] bool is_over() const { return spent_ >= budget_ || out_of_time() || done_(greedy_.state()); }
  [[nodiscard]] Int spent() const { return spent_; }
  [[nodiscard]] GreedyHost& greedy() { return greedy_; }
  [[nodiscard]] const Snapshot& state() const { return greedy_.state(); }
  [[nodiscard]] Millis now() const { return state().now; }

private:
  const SearchProblem& problem_;
  Int attempt_;
  Int budget_;
  Int spent_ = 1;
  std::function<bool(const Snapshot&)> done_;
  GreedyHost greedy_;
};

} // namespace muster::solver
