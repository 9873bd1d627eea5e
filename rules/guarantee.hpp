// What the director promises: the rows of a pack's card.
#pragma once

#include "ids.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace muster {

enum class Guarantee {
  hard_cap,
  hard_exclusions,
  no_kill_refund,
  boss_no_burst,
  report_age,
  bank_ceiling,
  no_catch_up,
  earned_space,
  reaction_window,
  safe_placement,
  no_adaptation,
  no_hidden_tracking,
  own_sight,
  no_free_reset,
  stale_inputs,
  progress,
};

struct Promise {
  Guarantee guarantee;
  std::string_view id;
  bool waivable;
  std::string_view text;
};

/// In the order of `Guarantee`, which is the order of the card.
inline constexpr std::array promises{
    Promise{Guarantee::hard_cap, "hard-cap", false, "living and pending enemies never exceed the hard cap"},
    Promise{Guarantee::hard_exclusions, "hard-exclusions", false, "no procedural group holds an excluded pair"},
    Promise{Guarantee::no_kill_refund, "no-kill-refund", false, "only a member that was never born is refunded, once"},
    Promise{Guarantee::boss_no_burst, "boss-no-burst", false, "boss entry releases no old purchase, credit or burst"},
    Promise{Guarantee::report_age, "report-age", false, "every report is a real sighting, and is never refreshed"},
    Promise{Guarantee::bank_ceiling, "bank-ceiling", true, "the bank balances, and stays between 0 and the ceiling"},
    Promise{Guarantee::no_catch_up, "no-catch-up", true, "purchases are a cadence apart, and births a stagger apart"},
    Promise{Guarantee::earned_space, "earned-space", true, "kills never move an opportunity"},
    Promise{Guarantee::reaction_window, "reaction-window", true, "every birth has a window in which it cannot attack"},
    Promise{Guarantee::safe_placement, "safe-placement", true, "purchased births respect the ring and the footprint"},
    Promise{Guarantee::no_adaptation, "no-adaptation", true, "income, offers and cadence ignore how well players do"},
    Promise{Guarantee::no_hidden_tracking, "no-hidden-tracking", true,
            "no decision uses where an unseen player stands"},
    Promise{Guarantee::own_sight, "own-sight", true, "no attack without the attacker's own sight and clear shot"},
    Promise{Guarantee::no_free_reset, "no-free-reset", true, "a change of tie renews no cooldown, window or pursuit"},
    Promise{Guarantee::stale_inputs, "stale-inputs", true, "repeated, late and unknown inputs change nothing"},
    Promise{Guarantee::progress, "progress", true,
            "a drawn choice that fits is bought; nobody is passed over for long"},
};

constexpr const Promise& promise_of(Guarantee guarantee) { return promises[index_of(guarantee)]; }

constexpr std::optional<Guarantee> find_guarantee(std::string_view id) {
  for (const Promise& promise : promises) {
    if (promise.id == id) return promise.guarantee;
  }
  return std::nullopt;
}

} // namespace muster
