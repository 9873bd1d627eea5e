// What a proof knows of the active profile: either one leg of a route, or bounds that cover many.
#pragma once

#include "shapes.hpp"
#include "solver/search/route.hpp"

#include <optional>
#include <vector>

namespace muster::solver {

/// A family of groups: so many of each shape, and a size in all.
struct Recipe {
  std::vector<Range<Int>> counts; ///< for each shape
  Range<Int> size;
  bool procedural = false; ///< exclusions bind it

  bool operator==(const Recipe&) const = default;
};

/// When the last offer of a shape closes.
struct LastSale {
  Millis time;
  Credits credited; ///< the most that the profile can have been credited by then
};

struct Stock {
  Range<Credits> start_credits;
  Range<Credits> ceiling;
  Range<Int> limit;
  Range<Millis> shortest_cadence;
  Millis longest_cadence;
  Rate top_rate;
  std::optional<Credits> lifetime;                 ///< all that it can ever be credited, if that has an end
  Credits coin;                                    ///< every cost is a multiple of it; 0 if that is not known
  std::vector<std::optional<Credits>> cheapest;    ///< for each shape, if it is sold at all
  std::vector<std::optional<LastSale>> last_sales; ///< for each shape, if that is known
  std::vector<Recipe> recipes;                     ///< every group that it can buy follows one
  bool can_buy = false;                            ///< some group certainly fits
  bool changes = false;                            ///< a successor may take over
  std::vector<bool> cued;                          ///< for each shape, whether a cue may queue it
  Int cued_peak = 0;                               ///< the most that the families of one stage's cues can grow to
};

Stock stock_of(const Pack& pack, const Shapes& shapes, const Leg& leg);

/// Covers every one of `legs`, which must not be empty, with any group of the shapes that they sell.
Stock stock_covering(const Pack& pack, const Shapes& shapes, const std::vector<Leg>& legs);

/// Lets the route's cues fire.
void add_cues(Stock& stock, const Pack& pack, const Shapes& shapes, const Route& route);

/// Whether time or credits may run out.
bool runs_out(const Stock& stock);

/// The least cost of each shape in millionths of a credit, or 0 if it is not sold or a cue brings it free.
std::vector<Int> least_costs(const Stock& stock);

} // namespace muster::solver
