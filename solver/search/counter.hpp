// One leg as the search for a burst sees it: when each purchase can follow the last.
//
// It is generous to the host, so that nothing the rules can reach is out of its reach: enemies are gone at birth, each
// pending member is as cheap and small as any, and an opportunity waits until it is wanted.
#pragma once

#include "catalogue.hpp"

namespace muster::solver {

/// Members that were bought and will be born neither in the window nor before it. They hold slots and credits until
/// they expire, or a wipe.
struct Surplus {
  Int slots = 0;
  Credits cost;
  Millis until;
};

/// The state after a purchase, or at a profile's start.
struct Mark {
  Millis time;
  Millis next_birth;
  Credits bank;      ///< with the surplus counted as refunded
  Int pending = 0;   ///< born a stagger apart, the last a stagger before `next_birth`
  Surplus surplus{}; ///< of the latest purchase that had one
  Counts counted{};  ///< for each `max_alive` rule, the fewest of the pending that it can match
};

class Counter {
public:
  /// For windows that open within `starts`, all moved to open at the last of them. The leg has a profile.
  Counter(const Pack& pack, const Route& route, std::size_t leg, Range<Millis> starts);

  /// The profile has been saving since time 0, and may buy before the window opens.
  [[nodiscard]] Mark after_saving() const;

  [[nodiscard]] Mark at_start(Millis time, Millis next_birth) const;

  /// How many that are bought at `time` can be born, and so gone, before the window opens.
  [[nodiscard]] Int early_births(Millis time) const;

  /// Buying as soon as possible is never worse than buying later. With `bear_early`, those not kept go that way if they
  /// can.
  [[nodiscard]] std::optional<Mark> after_buying(const Mark& from, const Purchase& purchase, bool bear_early) const;

  /// A wipe cancels all that is pending, so it waits for the last birth. It restarts the cadence.
  [[nodiscard]] std::optional<Mark> after_wipe(const Mark& from) const;

  /// Whether all that can follow `b` can follow `a` as soon.
  [[nodiscard]] bool no_worse(const Mark& a, const Mark& b) const;

  /// In a fight, the one of the boss's family that is least in this group's way.
  [[nodiscard]] std::optional<KindId> best_remnant(const Mark& from, const Lineup& lineup) const;

  /// Groups of every size, made of the cheapest and smallest member: they better any that a catalogue left out.
  [[nodiscard]] std::vector<Purchase> stand_ins() const;

private:
  [[nodiscard]] std::optional<Mark> waited(Mark mark, Millis time, Credits price) const;
  [[nodiscard]] Int most_ahead(const Mark& from, const Lineup& lineup, std::optional<KindId> remnant,
                               Int slots_held) const;
  [[nodiscard]] std::optional<Mark> when_it_fits(const Mark& from, const Purchase& purchase, const Surplus& surplus,
                                                 Millis time) const;

  const Pack& pack_;
  const Leg& leg_;
  const Profile& profile_;
  Range<Millis> starts_;
  Millis stagger_;
  Earnings earnings_; ///< nothing before the window: the bank and the queue together are no fuller for it
  Price<Int> least_;

  std::vector<std::optional<KindId>> remnants_{std::nullopt};
};

} // namespace muster::solver
