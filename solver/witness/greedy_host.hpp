// A host with no plan, which always does the next useful thing in the real rules: it answers the queue, buys the best
// group that fits, and moves the meters towards its goal.
#pragma once

#include "rules/random.hpp"
#include "wishes.hpp"

namespace muster::solver {

/// What stays the same over many attempts on one stage.
struct SearchProblem {
  const Pack& pack;
  const StageModel& stage;
  std::vector<Int> worth; ///< for each kind; the host gets rid of enemies that are worth nothing
  bool keeps = true;      ///< if false, the host gets rid of every enemy at its birth
  std::map<const DirectorModel*, std::vector<Purchase>> purchases; ///< what the host may buy

  [[nodiscard]] const std::vector<Purchase>& purchases_of(std::size_t phase) const {
    return purchases.at(&stage.phases[phase]);
  }
};

/// How the host chooses during one attempt.
struct HostStrategy {
  bool patient = false;     ///< it waits for the group that is worth most, and does not take the soonest
  bool frugal = false;      ///< it values a group by its worth for each slot
  bool seeks_speed = true;  ///< it moves the meters to the shortest cadence and the highest income
  bool passes_over = false; ///< it fails the placement of a member that is worth nothing, if a better one waits
  Int random_percent = 0;   ///< the percentage of groups that it picks at random
};

/// What the host is trying to bring about just now.
struct SearchGoal {
  Window window{};        ///< the party size and meter values that it wants
  Millis not_before{};    ///< the host makes sure that an advance ends at this time
  Millis buys_from{};     ///< the host looks for no purchase before this
  Millis places_from{};   ///< the host answers no request before this
  bool bars_cues = false; ///< the host lets the members of cues expire
  bool may_kill = false;  ///< the host may also kill enemies that it is counting, if the kill moves a meter its way
};

class GreedyHost {
public:
  GreedyHost(const SearchProblem& problem, HostStrategy strategy, std::uint64_t seed);

  /// Answers one request or advances once. False if there is nothing to wait for.
  bool tick(const SearchGoal& goal);

  /// Enters the boss or defeats it, as far as it takes to be in that part of the stage.
  void reach_part(StagePart part);

  /// Starts that phase of the boss. False if it is past.
  bool start_boss_phase(std::size_t phase);

  /// The index of the phase that is active.
  [[nodiscard]] std::size_t phase() const;

  /// A random number from 0 up to, but not including, `count`.
  [[nodiscard]] Int below(Int count) { return draw_in(random_, {0, count - 1}); }
  [[nodiscard]] ScriptedHost& host() { return host_; }
  [[nodiscard]] const ScriptedHost& host() const { return host_; }
  [[nodiscard]] const Snapshot& state() const { return host_.state(); }

private:
  struct Pick {
    const Purchase* purchase = nullptr;
    Millis time;
  };

  [[nodiscard]] bool is_barred(const Pending& member, const SearchGoal& goal) const;
  [[nodiscard]] bool is_wanted(const Pending& member, const SearchGoal& goal) const;
  void answer(const SearchGoal& goal);

  void steer(const SearchGoal& goal);

  void summon(const SearchGoal& goal);

  [[nodiscard]] std::optional<Millis> time_for(const DirectorModel& active, const Purchase& purchase, const Room& room,
                                               const SearchGoal& goal) const;
  std::optional<Pick> pick(const DirectorModel& active, const SearchGoal& goal);
  bool advance_all(const SearchGoal& goal);
  [[nodiscard]] std::optional<Millis> next_deadline(const SearchGoal& goal) const;
  bool advance_to(Millis time, const Purchase* purchase);

  const SearchProblem* problem_;
  bool by_wishes_;
  HostStrategy strategy_;
  Pcg32 random_;
  ScriptedHost host_;
};

} // namespace muster::solver
