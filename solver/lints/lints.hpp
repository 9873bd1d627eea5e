// Content that is well formed, but cannot do what its author meant. docs/findings.md gives each criterion.
#pragma once

#include "content/document.hpp"
#include "engine/trace/run.hpp"
#include "solver/model/model.hpp"

#include <functional>
#include <vector>

namespace muster::solver {

/// Keeps the run that shows a finding. `name` is its code, with a number from the second on.
using KeepRun = std::function<void(content::Finding& finding, std::string_view name, const engine::Script& run)>;

/// The findings are in order of position, and the same on every run. An error is certain: a search that runs out of
/// budget reports nothing. `model` is of the document's pack.
std::vector<content::Finding> lint(const Model& model, const content::Document& document, const KeepRun& keep = {});

} // namespace muster::solver
