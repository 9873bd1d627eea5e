// Content that is well formed, but cannot do what its author meant. docs/findings.md gives each criterion.
#pragma once

#include "content/document.hpp"

#include <vector>

namespace muster::solver {

/// In order of position, and the same on every run. An error is certain: a search that runs out reports nothing.
std::vector<content::Finding> lint(const content::Document& document);

} // namespace muster::solver
