// What is on offer, and with what weights. Neither depends on the present bank or room.
#pragma once

#include "event.hpp"
#include "income.hpp"

#include <vector>

namespace muster {

bool holds(const When& when, const Circumstances& now);

Order<Int> enlarged(const Order<Int>& order, const Kind& kind, Int count);

/// The group that a choice must buy at the least. For a procedural member that is itself alone.
Order<Int> smallest_order(const Pack& pack, const Profile& profile, Choice choice);

/// The template's name, or the lead enemy's.
const std::string& name_of_choice(const Pack& pack, const Profile& profile, Choice choice);

const When& when_of(const Pack& pack, const Profile& profile, Choice choice);

/// Whether it is on offer whenever its `when` holds: its weights are positive and it fits the ceiling and the limit.
bool offerable(const Pack& pack, const Profile& profile, Choice choice);

/// The length of the list that a mode chooses from.
std::size_t choice_count(const Profile& profile, Mode mode);

/// For each choice of the mode, its own weight if it is on offer, and otherwise 0.
std::vector<Int> offered_weights(const Pack& pack, const Profile& profile, Mode mode, const Circumstances& now);

/// For each category, the sum of `offered` over its entries.
std::vector<Int> category_totals(const Profile& profile, const std::vector<Int>& offered);

/// For each category, its weight if it has an entry on offer, and otherwise 0.
std::vector<Int> category_weights(const Profile& profile, const std::vector<Int>& totals);

/// For each pool entry, its chance of leading a group in billionths, rounded down but not to 0.
std::vector<Int> pool_shares(const Profile& profile, const std::vector<Int>& offered);

} // namespace muster
