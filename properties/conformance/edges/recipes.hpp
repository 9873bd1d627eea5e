// The generated runs that are played on a grid. Most are short and improvised. A few are written to reach what
// improvising cannot: great crowds, and counters beyond 16 bits.
#pragma once

#include "host.hpp"
#include "pattern.hpp"

namespace muster::conformance::edges {

struct Recipe {
  Grid grid;
  Patterns patterns; ///< of its pack
  void (*perform)(Host&, Random&);
};

/// The recipe of the generated run with that index, from 0. The first few, and then every fifth, have none: they are
/// left to the property tests' packs and hosts.
std::optional<Recipe> recipe_for(Int index, Suite suite, Random& random);

/// The runs that are written to reach a great size. The longest is the last.
inline constexpr Int long_run_count = 9;
Recipe long_run(Int index, Random& random);

} // namespace muster::conformance::edges
