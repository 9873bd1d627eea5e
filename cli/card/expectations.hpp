// Enforces a pack's `expect`.
#pragma once

#include "rows.hpp"

namespace muster::cli {

/// Adds an error for each that is broken, and a warning for each whose bracket leaves it open.
void enforce_expectations(const content::Document& document, const SaveWitness& save, Card& card);

} // namespace muster::cli
