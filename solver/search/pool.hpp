// Facts about all of a leg's offers together.
#pragma once

#include "route.hpp"

#include <functional>

namespace muster::solver {

/// Kinds with the same sort are alike to the question at hand.
using SortOf = std::function<std::size_t(KindId)>;

/// The offers, less each pool entry that another of its sort can always stand in for at no greater cost.
std::vector<Offer> telling_offers(const Pack& pack, const Leg& leg, const SortOf& sort_of);

/// Every kind in any offer, once.
std::vector<KindId> kinds_sold(const Pack& pack, const Leg& leg);

/// The fewest slots and the least cost of any member.
Price<Int> least_member(const Pack& pack, const Leg& leg);

/// The `max_alive` rules that match every kind sold, ascending.
std::vector<std::size_t> rules_counting_all(const Pack& pack, const Leg& leg);

/// A fight goes on while one of the boss's family lives. Any one is in the way at least as much as one of these.
std::vector<KindId> boss_remnants(const Pack& pack, const Boss& boss);

/// How many of one purchase can be born before it expires.
Int most_births_per_purchase(const Pack& pack);

} // namespace muster::solver
