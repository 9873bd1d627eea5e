// The patterns of the packs that are played on a grid. They use every field that the rules read.
#pragma once

#include "pattern.hpp"

namespace muster::conformance::edges {

/// A run that needs something particular replaces some of these.
Patterns patterns_for(Focus focus, Random& random);

} // namespace muster::conformance::edges
