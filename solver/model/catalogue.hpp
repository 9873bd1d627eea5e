// The purchases that a search may make with one director. A host can fail a member's placement until it expires and is
// refunded, so a purchase is a group together with the part of it that the host keeps.
#pragma once

#include "offers.hpp"
#include "rules/input.hpp"

namespace muster::solver {

/// A group that can be bought, with what is needed to roll it.
struct PlannedGroup {
  Choice choice;
  std::vector<KindId> members;
  std::vector<Int> entries; ///< for a procedural group, each member's index in the pool
  Demand demand;
  Window window;                   ///< when all its members are on offer
  std::vector<RationId> rations{}; ///< those that buying it takes, ascending
  Int room = limits::population;   ///< the most slots that its party's limit leaves
};

class OfferDraft;

/// A `single` group or a template.
PlannedGroup planned_group(const Pack& pack, const Profile& profile, const Offer& offer,
                           const std::vector<KindCount>& members);

/// A procedural group. The draft must not be empty.
PlannedGroup planned_group(const Profile& profile, const OfferDraft& draft);

struct Purchase {
  PlannedGroup group;
  std::vector<KindId> kept;
  Counts gain;  ///< the kept members, by class
  Credits net;  ///< what the kept members cost
  Millis delay; ///< a millisecond for each member of a template that must be passed over to reach the kept ones
};

/// Members arrive in the order drawn, so the rolls of a procedural group draw the kept members first.
Rolls rolls_for(const Purchase& purchase);

struct Catalogue {
  std::vector<Purchase> purchases;
  /// Every possible purchase is matched or bettered by one that is listed. If not, a search of the list is no bound.
  bool complete = true;
};

/// With time to spare, several groups of the smallest size do all that a larger one can.
enum class Sizes { smallest, all };

/// `worth` has a figure for each class. Only members whose class has a positive worth are kept.
Catalogue catalogue_of(const Pack& pack, const DirectorModel& director, const ClassOf& class_of,
                       const std::vector<Int>& worth, Sizes sizes);

/// Every purchase of the director, where each member is worth the same.
Catalogue catalogue_of_births(const Pack& pack, const DirectorModel& director);

struct Yield {
  Int cost = 0;
  Int births = 0;
};

/// The corners of the least concave curve over what the purchases cost and keep, from no cost and no births. So `n`
/// purchases that cost `c` in all keep at most `n` times the curve's height at `c / n`.
std::vector<Yield> yield_curve(const std::vector<Purchase>& purchases);

} // namespace muster::solver
