// Runs every comparison of two versions.
#pragma once

#include "cli/card/check_pack.hpp"
#include "cli/commands/commands.hpp"
#include "cli/load.hpp"
#include "pace.hpp"

namespace muster::cli {

struct DiffOptions {
  Millis window;
  std::optional<Int> limit;
  Deadline deadline;
  std::size_t jobs = 1;
  CheckOptions check;
  PaceOptions pace;
  bool wants_curves = false;
};

DiffOptions diff_options(const DiffCommand& command);

struct Compared {
  Comparison comparison;
  std::vector<page::ManyMatches> curves;
  Status status = Status::ok;
};

/// Fills in both cards too.
Compared compare_versions(Both<Version>& versions, const DiffOptions& options, const Console& console);

} // namespace muster::cli
