// Turns the flags of `sim` into a plan and a stage. Everything here throws `Unusable`.
#pragma once

#include "cli/commands/commands.hpp"
#include "engine/sim/plan.hpp"
#include "engine/stage/stage.hpp"

namespace muster::cli {

sim::Plan plan_of(const SimCommand& command, const Pack& pack);

/// Adds to `notes` what the mesh loader decided by itself, and each body or anchor that does not fit on the stage.
stage::Stage stage_of(const SimCommand& command, const Pack& pack, std::vector<std::string>& notes);

/// Refuses an output file that is also an input, or the other output.
void protect_inputs(const SimCommand& command);

} // namespace muster::cli
