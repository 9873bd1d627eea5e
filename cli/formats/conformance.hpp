// What `conform` prints.
#pragma once

#include "engine/trace/log_lines.hpp"
#include "properties/conformance/conform.hpp"

namespace muster::cli {

/// The paths of a failing run's files, where they were written, and what else only the command knows.
struct SavedRun {
  std::optional<std::string> trace;
  std::optional<std::string> pack;
  std::string repeat{};            ///< a command that shows the failure again
  std::optional<Int> line{};       ///< of the file of `--trace`, where the port first failed
  std::vector<engine::Cut> cuts{}; ///< in that file
};

std::string conformance_text(const conformance::Settings& settings, const conformance::Verdict& verdict,
                             const SavedRun& saved, bool colour);

std::string conformance_json(const conformance::Settings& settings, const conformance::Verdict& verdict,
                             const SavedRun& saved);

} // namespace muster::cli
