// Applies a pack's `waive`.
#pragma once

#include "card.hpp"
#include "content/document.hpp"

namespace muster::cli {

/// A waiver with nothing to waive is reported. Under `strict` none applies, and each is an error.
void apply_waivers(const content::Document& document, bool strict, Card& card);

} // namespace muster::cli
