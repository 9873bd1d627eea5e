// The conformance vectors. They have their own packs and scripts and use no randomness except that of the rules, so
// they change only when the rules or the compiled form do.
#pragma once

#include "cases.hpp"

namespace muster::conformance {

/// The vectors of this suite, without those of earlier suites.
std::vector<Case> vectors_of(Suite suite);

/// The vectors of one addition. Their packs turn on no other.
std::vector<Case> vectors_of(Addition addition);

/// The whole file, as docs/conformance.md describes it.
std::string vector_file(Suite suite);
std::string vector_file(Addition addition);

} // namespace muster::conformance
