// A host with no plan, which does the next sensible thing in the real rules: it answers the queue, buys the best that
// fits, and works the meters towards what it wishes for.
#pragma once

#include "catalogue.hpp"
#include "puppet.hpp"
#include "rules/random.hpp"

namespace muster::solver {

/// What stays the same over many attempts on one route.
struct Venture {
  const Pack& pack;
  const Route& route;
  std::vector<Int> worth;                   ///< for each kind; those worth nothing are got rid of
  bool keeps = true;                        ///< otherwise everyone is got rid of at birth
  std::vector<std::vector<Purchase>> menus; ///< for each leg
};

struct Habits {
  bool patient = false;     ///< it waits for the group that is worth most, and does not take the soonest
  bool frugal = false;      ///< it values a group by the slot
  bool brisk = true;        ///< it steers meters to the shortest cadence and the highest income
  bool passes_over = false; ///< it fails the placement of whoever is worth nothing, if another waits
  Int whim = 0;             ///< the percentage of groups that it picks at random
};

/// What the steward is after just now.
struct Wish {
  Window window{};
  Millis not_before{};    ///< it makes sure of an advance at this time
  Millis buys_from{};     ///< it looks for no purchase before this
  Millis places_from{};   ///< it answers no request before this
  bool bars_cues = false; ///< it lets their members expire
  bool may_kill = false;  ///< even those whom it keeps, where that moves a meter
};

class Steward {
public:
  Steward(const Venture& venture, Habits habits, std::uint64_t seed);

  /// Answers one request or advances once. False if there is nothing to wait for.
  bool tick(const Wish& wish);

  /// Enters the boss or defeats it, as far as it takes to be in that phase.
  void reach_phase(Phase phase);

  /// So that it scores the most that it can, or the least.
  void kill(EnemyId id, bool scoring);

  /// The leg that is active.
  [[nodiscard]] std::size_t leg() const;

  [[nodiscard]] Int below(Int count) { return draw_in(random_, {0, count - 1}); }
  [[nodiscard]] Puppet& puppet() { return puppet_; }
  [[nodiscard]] const Snapshot& state() const { return puppet_.state(); }

private:
  struct Pick {
    const Purchase* purchase = nullptr;
    Millis time;
  };

  [[nodiscard]] bool is_barred(const Pending& member, const Wish& wish) const;
  [[nodiscard]] bool is_wanted(const Pending& member, const Wish& wish) const;
  void answer(const Wish& wish);

  [[nodiscard]] bool a_kill_helps(const MeterBox& wanted) const;
  void steer(const Wish& wish);

  [[nodiscard]] std::optional<Millis> time_for(const Purchase& purchase, const Wish& wish) const;
  std::optional<Pick> pick(const Wish& wish);
  [[nodiscard]] std::optional<Millis> next_alarm(const Wish& wish) const;
  bool advance_to(Millis time, const Purchase* purchase);

  const Venture* venture_;
  Habits habits_;
  Pcg32 random_;
  Puppet puppet_;
};

} // namespace muster::solver
