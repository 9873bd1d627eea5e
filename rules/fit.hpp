// Whether a group fits. `step`, the solver and the reader all ask here, so a new condition on purchases goes here too.
// Callers rely on two things: any part of a group that fits also fits, and more room never makes a group misfit.
#pragma once

#include "counts.hpp"
#include "event.hpp"

#include <optional>
#include <span>

namespace muster {

/// What there is for a group to take.
struct Room {
  Credits credits;
  Int slots = 0;
  Counts taken{}; ///< for each `max_alive` rule, how many of the living and pending it counts
};

/// What a group would take.
struct Demand {
  Price<Int> price;
  Counts counted{}; ///< for each `max_alive` rule, how many of the members it counts
};

/// Each condition that a group fails.
struct Misfit {
  bool no_room = false;
  std::optional<std::size_t> max_alive; ///< the first such rule that it breaks
  bool no_credits = false;

  bool operator==(const Misfit&) const = default;
};

/// The slots that enemies outside the boss's family can ever take: the hard cap less the boss's reserve, or 0.
/// Here and below, without a stage it is the most of any stage.
Int ordinary_slots(const Pack& pack, std::optional<StageId> stage = std::nullopt);

/// The room that a purchase has now. `counted` has a count for each `max_alive` rule.
Room room_in(const Ledger<Int>& ledger, const Tuning<Int>& tuning, std::span<const Int> counted);

/// The most room that the profile ever has: a full bank, and nobody alive or pending.
Room empty_room(const Pack& pack, const Profile& profile, std::optional<StageId> stage = std::nullopt);

/// The same two for a cue, which pays nothing and is not bound by the profile's limit.
Room cue_room_in(const PopulationState<Int>& population, const Tuning<Int>& tuning, std::span<const Int> counted);
Room empty_cue_room(const Pack& pack, std::optional<StageId> stage = std::nullopt);

/// The room that a summon has now. It pays nothing, but the limit binds it.
Room summon_room_in(const PopulationState<Int>& population, const Tuning<Int>& tuning, std::span<const Int> counted);

/// The price with `count` more of the kind.
Price<Int> price_with(const Price<Int>& price, const Kind& kind, Int count);

/// A negative count takes members out.
void add(Demand& demand, const Kind& kind, Int count);

Demand demand_of(const Pack& pack, std::span<const KindCount> members);

/// Absent if the group fits.
std::optional<Misfit> misfit(const Pack& pack, const Room& room, const Demand& demand);

/// Why the group would not fit with `count` more of the kind. The group must fit as it is, because only the rules that
/// count the kind are checked again.
std::optional<Misfit> misfit_with(const Pack& pack, const Room& room, const Demand& demand, const Kind& kind,
                                  Int count = 1);

/// How many more enemies one `max_alive` rule lets into the room.
Int places_left(const Pack& pack, const Room& room, std::size_t rule);

/// The most of one kind that fit the room together, up to `wanted`.
Int most_that_fit(const Pack& pack, const Room& room, const Kind& kind, Int wanted);

/// The reason that a `skipped` event gives.
SkipReason reason_of(const Misfit& misfit);

} // namespace muster
