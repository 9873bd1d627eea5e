// The purchases that a search may make. A host that fails a placement until it expires gets the cost back, so a
// purchase is a group together with the part of it that is kept.
#pragma once

#include "groups.hpp"
#include "pool.hpp"
#include "rules/input.hpp"

namespace muster::solver {

struct Purchase {
  Lineup lineup;
  std::vector<KindId> kept;
  Counts gain;  ///< the kept, by sort
  Credits net;  ///< their cost
  Millis delay; ///< a millisecond for each member of a template that must be passed over to reach them
};

/// Members arrive in the order drawn, so a procedural group is drawn with those to be kept first.
Rolls rolls_for(const Purchase& purchase);

struct Catalogue {
  std::vector<Purchase> purchases;
  bool complete = true; ///< every purchase is matched or bettered by one that is listed
};

/// With time to spare, several smallest groups do all that a larger one can.
enum class Sizes { smallest, all };

/// Only members of a sort with a positive `worth` are kept.
Catalogue catalogue_of(const Pack& pack, const Leg& leg, const SortOf& sort_of, const std::vector<Int>& worth,
                       Sizes sizes);

} // namespace muster::solver
