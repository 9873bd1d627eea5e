// The groups that a leg can buy with nobody else alive.
#pragma once

#include "route.hpp"
#include "rules/company.hpp"
#include "rules/counts.hpp"

#include <functional>

namespace muster::solver {

/// A group, and the rolls that buy it.
struct Lineup {
  Choice choice;
  std::vector<KindId> members;
  std::vector<Int> entries; ///< for a procedural group, each member's index in the pool
  Price<Int> order;
  Counts counted; ///< for each `max_alive` rule, the members that it matches
  Window window;
};

/// A procedural group in the making.
struct Draft {
  Lineup lineup;
  Company company;
};

/// What a leg can afford and hold at best.
struct Means {
  Credits credits;
  Int room = 0;
};

Means means_of(const Pack& pack, const Leg& leg);

/// `size` of a single entry, or a template. Absent if it does not fit.
std::optional<Lineup> whole_lineup(const Pack& pack, const Profile& profile, Means means, const Offer& offer, Int size);

Draft empty_draft(const Pack& pack);

/// Absent if the entry is excluded, is never on offer with the others, or does not fit.
std::optional<Draft> extended(const Pack& pack, const Profile& profile, Means means, const Draft& draft,
                              const Offer& offer);

} // namespace muster::solver
