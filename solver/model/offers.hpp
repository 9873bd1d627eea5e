// Facts about all of a director's offers together, and about the boss's family beside them.
#pragma once

#include "stage.hpp"

#include <functional>

namespace muster::solver {

/// Gives the same number to kinds that the question at hand cannot tell apart.
using ClassOf = std::function<std::size_t(KindId)>;

/// The director's offers, less each pool entry that another of its class can always replace at no greater price.
std::vector<Offer> distinct_offers(const Pack& pack, const DirectorModel& director, const ClassOf& class_of);

/// Every kind in any offer, once.
std::vector<KindId> kinds_offered(const Pack& pack, const DirectorModel& director);

/// The fewest slots and the least cost of any member that the director can buy.
Price<Int> least_member(const Pack& pack, const DirectorModel& director);

/// The most members that one purchase of the director can have born.
Int most_born_of_one(const Pack& pack, const DirectorModel& director);

/// The `max_alive` rules that count every one of the kinds, ascending.
std::vector<std::size_t> rules_counting_all(const Pack& pack, const std::vector<KindId>& kinds);

/// A fight goes on only while one of the boss's family lives. Whichever that survivor is, it takes at least as many
/// slots and `max_alive` places as one of these kinds does.
std::vector<KindId> boss_survivors(const Pack& pack, const Boss& boss);

/// What is left of the room while that one survivor lives.
Room room_beside(const Pack& pack, Room room, KindId survivor);

/// How many members of one purchase can be born before the rest expire.
Int most_births_per_purchase(const Pack& pack);

} // namespace muster::solver
