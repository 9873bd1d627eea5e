// The reports of `diff`.
#pragma once

#include "cli/diff/comparison.hpp"

namespace muster::cli {

// These two list only so many changes of each topic, and count the rest.
std::string changes_text(const Comparison& comparison, bool colour);
std::string changes_markdown(const Comparison& comparison);

std::string changes_json(const Comparison& comparison);

} // namespace muster::cli
