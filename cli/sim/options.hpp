// Turns the flags of `sim` into a plan and a stage. Everything here throws `Unusable`.
#pragma once

#include "cli/commands/commands.hpp"
#include "cli/output/guard.hpp"
#include "cli/witnesses.hpp"
#include "engine/sim/plan.hpp"
#include "engine/stage/stage.hpp"

namespace muster::cli {

sim::Plan plan_of(const SimCommand& command, const Pack& pack);

/// Adds to `notes` what the mesh loader decided by itself, and each body or anchor that does not fit on the stage.
/// No output may replace the mesh's files.
stage::Stage stage_of(const SimCommand& command, const Pack& pack, std::vector<std::string>& notes, FileGuard& guard);

/// All that can change the matches.
Flags match_flags(const SimCommand& command);

/// The files of `--trace`: one for the first match or, if it has `{seed}` or names a folder, one for each.
class TraceFiles {
public:
  /// Refuses now any file that may not be written. The matches have `runs` seeds, from `seed`.
  TraceFiles(const SimCommand& command, std::uint64_t seed, Int runs, FileGuard& guard);

  /// Absent if that match gets no trace.
  [[nodiscard]] std::optional<Target> claim(std::uint64_t seed) const;

private:
  [[nodiscard]] std::string path_of(std::uint64_t seed) const;

  FileGuard& guard_;
  std::uint64_t first_seed_;
  OptionValue name_;   ///< as it was typed
  OptionValue stem_{}; ///< if that is a folder, the pack's
};

} // namespace muster::cli
