// When each purchase can follow the last, for one director, as the search for a burst sees it.
//
// No real host can buy sooner, because here enemies are gone at birth, each pending member is as cheap and as small as
// any on offer, and an opportunity waits until it is wanted.
#pragma once

#include "solver/model/catalogue.hpp"

namespace muster::solver {

/// Members that were bought and will not be born in the window. They hold slots and credits until they expire or the
/// party is wiped.
struct Surplus {
  Int slots = 0;
  Credits cost;
  Millis until;
  /// What it and all later surpluses hold above their `cost`, if the cheapest members are the ones born. A host can
  /// have dearer ones born instead, so this falls by any income that the ceiling would waste.
  Credits dearer{};
};

/// A quick bound forgets surpluses and `max_alive` rules, so that far fewer states differ. A search for plans is no
/// bound, and a cautious one keeps to those that are likely to work in the rules.
enum class BurstAim { quick_bound, bound, plans, cautious_plans };

/// The state after a purchase, or at a profile's start.
struct BurstState {
  Millis time;
  Millis next_birth;
  Credits bank;                     ///< with the surpluses counted as refunded
  Int pending = 0;                  ///< these are born a stagger apart, the last of them a stagger before `next_birth`
  std::vector<Surplus> surpluses{}; ///< the oldest first
  Counts counted{};                 ///< for each `max_alive` rule, the fewest of the pending that it can count
  Millis held{};                    ///< the next purchase is not before this
};

class BurstTiming {
public:
  /// It covers all windows that open within `starts`, by moving each to open at the last of those times, with the best
  /// income and every offer of any of them. The director must have a profile.
  BurstTiming(const Pack& pack, const StageModel& stage, const DirectorModel& director, Range<Millis> starts,
              BurstAim aim);

  /// The first state if the profile has been saving `since` then. It may buy before the window opens.
  [[nodiscard]] BurstState after_saving(Millis since) const;

  [[nodiscard]] BurstState at_start(Millis time, Millis next_birth) const;

  /// The purchase is made as soon as it can be, since buying later is never better.
  [[nodiscard]] std::optional<BurstState> after_buying(const BurstState& from, const Purchase& purchase,
                                                       Millis not_before) const;

  /// A wipe cancels all that is pending, so it waits for the last birth. It restarts the cadence.
  [[nodiscard]] std::optional<BurstState> after_wipe(const BurstState& from) const;

  /// Whether all that can follow `b` can follow `a` as soon.
  [[nodiscard]] bool no_worse(const BurstState& a, const BurstState& b) const;

  /// In a fight, the survivor of the boss's family that leaves the most room for this group.
  [[nodiscard]] std::optional<KindId> best_survivor(const BurstState& from, const PlannedGroup& group) const;

  /// The most slots that may be taken, the group's among them, when it is bought.
  [[nodiscard]] Int room_for(const PlannedGroup& group) const;

private:
  [[nodiscard]] Int early_births(Millis time) const;
  [[nodiscard]] std::optional<BurstState> waited(BurstState state, Millis time, Credits price) const;
  [[nodiscard]] Int most_ahead(const BurstState& from, const PlannedGroup& group, const Room& room,
                               Int slots_held) const;
  [[nodiscard]] std::size_t best_room(const BurstState& from, const PlannedGroup& group) const;
  [[nodiscard]] std::optional<BurstState> when_it_fits(const BurstState& from, const Purchase& purchase,
                                                       const Surplus& surplus, Millis time) const;

  const Pack& pack_;
  const DirectorModel& director_;
  const Profile& profile_;
  Range<Millis> starts_;
  BurstAim aim_;
  bool is_alone_; ///< otherwise surpluses are forgotten
  Millis stagger_;
  Earnings earnings_; ///< 0 before the window opens, since `after_saving` has counted that income
  Price<Int> least_;

  std::vector<KindId> survivors_; ///< empty outside a fight
  std::vector<Room> rooms_;       ///< beside each survivor, or else the director's own
};

/// A group of each size, made of the cheapest and smallest member. No purchase of the director is better.
std::vector<Purchase> best_case_purchases(const Pack& pack, const DirectorModel& director);

} // namespace muster::solver
