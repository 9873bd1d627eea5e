// Content that is well formed, but cannot do what its author meant. docs/findings.md gives each criterion.
#pragma once

#include "content/document.hpp"
#include "solver/model/model.hpp"

#include <vector>

namespace muster::solver {

/// The findings are in order of position, and the same on every run. An error is certain: a search that runs out of
/// budget reports nothing. `model` is of the document's pack.
std::vector<content::Finding> lint(const Model& model, const content::Document& document);

} // namespace muster::solver
