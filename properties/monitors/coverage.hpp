// The hard situations. A director that never spawns keeps nearly every promise, so a test must show that it got there.
#pragma once

#include "rules/guarantee.hpp"

#include <array>
#include <string_view>

namespace muster::properties {

enum class Situation {
  no_room,
  max_alive,
  descendant,
  boss_beside_survivors,
  procedural_group,
  exclusion_mattered,
  death,
  refund,
  expiry,
  kill_during_arrival,
  boss_entry,
  pending_at_entry,
  birth_in_entry_window,
  boss_defeat,
  report,
  report_loop,
  report_outlives_observer,
  full_bank,
  full_with_pending,
  short_of_credits,
  hitch,
  stagger_wait,
  opportunity_after_kill,
  kill_with_no_room,
  birth,
  attack_in_window,
  placement,
  too_near,
  too_far,
  outside_footprint,
  opportunity,
  player_down,
  attack_allowed,
  attack_unseen,
  attack_on_report,
  attack_blocked,
  attack_in_cooldown,
  stale_death,
  stale_answer,
  stale_stage,
  stale_boss,
  out_of_bounds,
  illegal_roll,
  purchase,
  saved_choice,
  neglect,
};

struct SituationRow {
  Situation situation;
  Guarantee guarantee;
  std::string_view text;
};

/// In the order of `Situation`.
inline constexpr auto situations = std::to_array<SituationRow>({
    {Situation::no_room, Guarantee::hard_cap, "an opportunity with no room"},
    {Situation::max_alive, Guarantee::hard_cap, "an opportunity stopped by max_alive"},
    {Situation::descendant, Guarantee::hard_cap, "a descendant's birth"},
    {Situation::boss_beside_survivors, Guarantee::hard_cap, "boss entry beside survivors"},
    {Situation::procedural_group, Guarantee::hard_exclusions, "a procedural group"},
    {Situation::exclusion_mattered, Guarantee::hard_exclusions, "an exclusion that mattered"},
    {Situation::death, Guarantee::no_kill_refund, "a death"},
    {Situation::refund, Guarantee::no_kill_refund, "a refund at a wipe"},
    {Situation::expiry, Guarantee::no_kill_refund, "a refund at expiry"},
    {Situation::kill_during_arrival, Guarantee::no_kill_refund, "a kill during its purchase's arrival"},
    {Situation::boss_entry, Guarantee::boss_no_burst, "boss entry"},
    {Situation::pending_at_entry, Guarantee::boss_no_burst, "members pending at boss entry"},
    {Situation::birth_in_entry_window, Guarantee::boss_no_burst, "a purchased birth in the entry window"},
    {Situation::boss_defeat, Guarantee::boss_no_burst, "a boss's defeat"},
    {Situation::report, Guarantee::report_age, "a report"},
    {Situation::report_loop, Guarantee::report_age, "a report back to an earlier reporter"},
    {Situation::report_outlives_observer, Guarantee::report_age, "a report forwarded after its observer is gone"},
    {Situation::full_bank, Guarantee::bank_ceiling, "a full bank"},
    {Situation::full_with_pending, Guarantee::bank_ceiling, "a ceiling reached with members pending"},
    {Situation::short_of_credits, Guarantee::bank_ceiling, "an opportunity short of credits"},
    {Situation::hitch, Guarantee::no_catch_up, "a hitch that misses opportunities"},
    {Situation::stagger_wait, Guarantee::no_catch_up, "a member waiting for the stagger"},
    {Situation::opportunity_after_kill, Guarantee::earned_space, "an opportunity after a kill"},
    {Situation::kill_with_no_room, Guarantee::earned_space, "a kill after an opportunity with no room"},
    {Situation::birth, Guarantee::reaction_window, "a birth"},
    {Situation::attack_in_window, Guarantee::reaction_window, "a clear shot inside the window"},
    {Situation::placement, Guarantee::safe_placement, "a purchased birth"},
    {Situation::too_near, Guarantee::safe_placement, "a position too near"},
    {Situation::too_far, Guarantee::safe_placement, "a position too far"},
    {Situation::outside_footprint, Guarantee::safe_placement, "a position outside the footprint"},
    {Situation::opportunity, Guarantee::no_adaptation, "an opportunity"},
    {Situation::player_down, Guarantee::no_adaptation, "an opportunity with a player down"},
    {Situation::attack_allowed, Guarantee::own_sight, "an allowed attack"},
    {Situation::attack_unseen, Guarantee::own_sight, "an attack without sight"},
    {Situation::attack_on_report, Guarantee::own_sight, "an attack on a report alone"},
    {Situation::attack_blocked, Guarantee::own_sight, "an attack without a clear shot"},
    {Situation::attack_in_cooldown, Guarantee::own_sight, "an attack inside the cooldown"},
    {Situation::stale_death, Guarantee::stale_inputs, "a stale death"},
    {Situation::stale_answer, Guarantee::stale_inputs, "a stale answer"},
    {Situation::stale_stage, Guarantee::stale_inputs, "a stale stage start"},
    {Situation::stale_boss, Guarantee::stale_inputs, "a stale boss entry"},
    {Situation::out_of_bounds, Guarantee::stale_inputs, "an input out of bounds"},
    {Situation::illegal_roll, Guarantee::stale_inputs, "an illegal roll"},
    {Situation::purchase, Guarantee::progress, "a purchase"},
    {Situation::saved_choice, Guarantee::progress, "a choice that was saved for"},
    {Situation::neglect, Guarantee::progress, "a player passed over eight times"},
});

/// How often each situation was reached.
struct Coverage {
  std::array<Int, situations.size()> times{};

  Int operator[](Situation situation) const { return times[index_of(situation)]; }
  Int& operator[](Situation situation) { return times[index_of(situation)]; }
};

} // namespace muster::properties
