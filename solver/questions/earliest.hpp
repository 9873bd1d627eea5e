// The first moment at which so many enemies can be alive. The stage does not change, and its boss enters only if the
// profile that is asked about needs that.
#pragma once

#include "answer.hpp"
#include "solver/model/model.hpp"

namespace muster::solver {

/// In milliseconds, or `never`. The witness reaches `high`. What the scope leaves open has its default.
Bracket ask(const Model& model, const content::EarliestQuestion& question, const content::Scope& scope);

} // namespace muster::solver
