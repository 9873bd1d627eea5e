// What is on offer, and with what weights. Neither depends on the present bank or room.
#pragma once

#include "fit.hpp"
#include "income.hpp"

#include <vector>

namespace muster {

bool holds(const When& when, const Circumstances& now);

/// The entry's own kind, or the one that the choice promotes it to.
inline KindId kind_of(const PoolEntry& entry, Choice choice) {
  return choice.promotion ? entry.promotions[*choice.promotion].kind : entry.kind;
}

/// The least that a choice must buy. For a procedural choice that is its lead alone.
std::vector<KindCount> smallest_group(const Pack& pack, const Profile& profile, Choice choice);

/// The price of `smallest_group`.
Price<Int> smallest_price(const Pack& pack, const Profile& profile, Choice choice);

/// The template's name, or the lead enemy's.
const std::string& name_of_choice(const Pack& pack, const Profile& profile, Choice choice);

const When& when_of(const Pack& pack, const Profile& profile, Choice choice);

std::optional<RationId> ration_of(const Pack& pack, const Profile& profile, Choice choice);

/// Whether the choice's smallest group fits.
bool fits(const Pack& pack, const Profile& profile, Choice choice, const Room& room);

/// The choice with the dearest of its promotions whose `when` holds and that fits, or else with none.
Choice promoted(const Pack& pack, const Profile& profile, Choice choice, const Room& room, const Circumstances& now);

/// Whether the choice's own weight and its category's are positive. Its mode's weight is not looked at.
bool has_weight(const Pack& pack, const Profile& profile, Choice choice);

inline bool uses_mode(const Profile& profile, Mode mode) { return profile.modes[index_of(mode)].value > 0; }

/// Whether the choice is on offer whenever its `when` holds: its weights are positive and it fits the ceiling and the
/// limit.
bool offerable(const Pack& pack, const Profile& profile, Choice choice);

/// The length of the list that a mode chooses from.
std::size_t choice_count(const Profile& profile, Mode mode);

/// For each choice of the mode, its own weight if it is on offer, and otherwise 0.
std::vector<Int> offered_weights(const Pack& pack, const Profile& profile, Mode mode, const Circumstances& now);

/// Whether the choice is left out of the draw: the pack skips barred choices, and `max_alive` keeps this one's smallest
/// group out of the room. It is still on offer.
bool is_barred(const Pack& pack, const Profile& profile, Choice choice, const Room& room);

/// `offered`, with 0 for each choice that is barred.
std::vector<Int> without_barred(const Pack& pack, const Profile& profile, Mode mode, const Room& room,
                                std::vector<Int> offered);

/// For each category, the sum of `offered` over its entries.
std::vector<Int> category_totals(const Profile& profile, const std::vector<Int>& offered);

/// For each category, its weight if it has an entry on offer, and otherwise 0.
std::vector<Int> category_weights(const Profile& profile, const std::vector<Int>& totals);

/// For each pool entry, its chance of leading a group in billionths, rounded down but not to 0.
std::vector<Int> pool_shares(const Profile& profile, const std::vector<Int>& offered);

} // namespace muster
