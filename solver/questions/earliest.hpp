// The first moment at which so many enemies can be alive, with no stage change, and no boss unless the profile needs
// it.
#pragma once

#include "answer.hpp"

namespace muster::solver {

/// In milliseconds, or `never`. The witness reaches `high`. What the scope leaves open has its default.
Bracket ask(const Pack& pack, const content::EarliestQuestion& question, const content::Scope& scope);

} // namespace muster::solver
