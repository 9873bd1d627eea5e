// A small language for packs that are drawn at random on a grid. A pattern is JSON with these additions.
//
//   <a|b|>    One of the alternatives. An empty one is `null`, which a pack reads as left out.
//   (x text)  The text once for each row of the table `x`, with commas between. A `null` is dropped.
//   @x  #x    The name of the present row of a repetition, or of any row of the table `x`: "x0", "x1"...
//   %name     Another pattern.
//   $1~4T     A number of units from that range. `$@1T` adds the present row's index, and `$P` is a lattice point.
//
// The units are T for ticks, E for ticks after the epoch, L for lengths, C for credits, W for weights, M for a
// meter's units, S for stages after those skipped, and F for thousandths. Three grow with the crowd: N for enemies, B
// for credits in a bank, and R for those a tick. `$U` is the most players.
#pragma once

#include "grid.hpp"

#include <string>
#include <string_view>

namespace muster::conformance::edges {

using Patterns = std::map<std::string_view, std::string_view>;

/// Draws a text from the pattern that is named `pack`.
std::string expand(const Patterns& patterns, const Grid& grid, Random& random);

} // namespace muster::conformance::edges
