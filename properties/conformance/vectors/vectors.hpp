// The conformance vectors. They have packs and scripts of their own, and no randomness but the rules', so that they
// change only when the rules or the compiled form do.
#pragma once

#include "cases.hpp"

namespace muster::conformance {

/// Those of this suite alone.
std::vector<Case> vectors_of(Suite suite);

/// The whole file, as docs/conformance.md describes it.
std::string vector_file(Suite suite);

} // namespace muster::conformance
