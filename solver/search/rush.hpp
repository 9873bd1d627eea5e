// A search for the most purchased births in a window of time.
#pragma once

#include "plan.hpp"

namespace muster::solver {

struct Rush {
  const Pack& pack;
  const Route& route;
  Millis window;
  bool after_boss = false;           ///< the window opens at the boss's entry, and only the fight counts
  std::vector<bool> counted;         ///< for each leg
  std::vector<Catalogue> catalogues; ///< for each leg
  bool cautious = false;             ///< it keeps to plans that the rules are likely to bear out, and so bounds nothing
};

/// Its catalogues are empty, which is enough for a rough bound.
Rush rush_of(const Pack& pack, const Route& route, const content::BurstQuestion& question,
             std::optional<ProfileId> profile);

void list_purchases(Rush& rush);

/// Windows that open later than this are all alike.
Millis last_telling_start(const Rush& rush);

struct Busiest {
  Int bound = 0;           ///< no window that opens in the range has more
  std::vector<Plan> plans; ///< for a range of one moment; the best first
  Int spent = 0;
};

/// The wider the range of `starts`, the looser the bound: it has the best income and every offer of any of them.
Busiest busiest_window(const Rush& rush, Range<Millis> starts, Int budget);

/// Whether the search finds more than `births` in the window that opens at `start`.
bool finds_more(const Rush& rush, Millis start, Int births, Int budget);

} // namespace muster::solver
