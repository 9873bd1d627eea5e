// Enforces a pack's `expect`.
#pragma once

#include "rows.hpp"
#include "solver/model/model.hpp"

namespace muster::cli {

/// Adds an error for each broken expectation, and a warning for each expectation that the bracket does not decide.
void enforce_expectations(const solver::Model& model, const content::Document& document, const SaveWitness& save,
                          Card& card);

} // namespace muster::cli
