// Combines the solver's verdicts and the property tests' results into one row for each guarantee.
#pragma once

#include "card.hpp"
#include "content/document.hpp"
#include "solver/verdicts.hpp"

#include <functional>

namespace muster::cli {

/// Gives the path of the trace, if it was written.
using SaveWitness = std::function<std::optional<std::string>(std::string_view subject, const engine::Script&)>;

/// Any witness makes a row violated. A row is proved only if its tests also reached every required situation.
std::vector<Row> rows_of(const content::Document& document, const std::string& path,
                         const std::vector<solver::Verdict>& verdicts, const properties::Results& tests,
                         const SaveWitness& save);

} // namespace muster::cli
