// Turns the flags of `sim` into a plan and a stage. Everything here throws `Unusable`.
#pragma once

#include "cli/commands/commands.hpp"
#include "content/locations.hpp"
#include "engine/sim/plan.hpp"
#include "engine/stage/stage.hpp"

namespace muster::cli {

sim::Plan plan_of(const SimCommand& command, const Pack& pack);

/// Adds to `notes` what the mesh loader decided by itself, and each body or anchor that does not fit on the stage.
stage::Stage stage_of(const SimCommand& command, const Pack& pack, std::vector<std::string>& notes);

/// The name of each match's trace, with `{seed}` in it, if `--trace` has that or names a folder.
std::optional<std::string> name_of_each_trace(const SimCommand& command);

/// Replaces each `{seed}`.
std::string with_seed(std::string name, std::uint64_t seed);

/// Refuses an output file that is also an input, or another output. The matches have `runs` seeds, from `seed`.
void protect_inputs(const SimCommand& command, const content::FileNames& pack, std::uint64_t seed, Int runs);

} // namespace muster::cli
