// What `conform` prints.
#pragma once

#include "properties/conformance/conform.hpp"

namespace muster::cli {

/// The paths of a failing run's files, where they were written.
struct SavedRun {
  std::optional<std::string> trace;
  std::optional<std::string> pack;
};

std::string conformance_text(const conformance::Settings& settings, const conformance::Verdict& verdict,
                             const SavedRun& saved, bool colour);

std::string conformance_json(const conformance::Settings& settings, const conformance::Verdict& verdict,
                             const SavedRun& saved);

} // namespace muster::cli
