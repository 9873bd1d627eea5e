// The grid of one generated run. Its pack and its host take their times, lengths and costs as small multiples of the
// grid's units, so that distances tie, and land exactly on radii, and steps land exactly on deadlines. The units and
// the origin may be tiny or vast, which gives the same edges far from the origin, late in a run and in large numbers.
#pragma once

#include "properties/hosts/random.hpp"

#include <map>

namespace muster::conformance::edges {

using properties::Random;

/// What a run spends most of its steps on.
enum class Focus { buying, fighting, pacing };

struct Grid {
  Focus focus = Focus::buying;
  Int tick_ms = 1000;
  Int epoch_ms = 0; ///< the run time at which play begins
  Int unit_mm = 1000;
  Position origin{};
  Int reach = 4; ///< how many units the lattice of positions extends from the origin
  Int millicredits = 1000;
  Int weight_milli = 1000;
  Int meter_unit = 1;
  Int stages_skipped = 0; ///< the first stage number is the one after this
  Int crowd = 1;          ///< multiplies caps and the sizes of groups
  Int players = 4;
  std::map<char, Int> rows{}; ///< the length of each of the pack's tables, by the letter that names its rows
};

Grid some_grid(Random& random, Focus focus);

/// Makes some of the pack's tables longer than 64 rows, or than 256.
void widen(Grid& grid, Random& random);

/// A point of the lattice, in bounds. Most are level with the origin.
Position lattice_point(const Grid& grid, Random& random);

} // namespace muster::conformance::edges
