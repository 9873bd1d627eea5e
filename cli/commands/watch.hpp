// `check --watch`.
#pragma once

#include "cli/card/check_pack.hpp"
#include "cli/folders.hpp"
#include "commands.hpp"

namespace muster::cli {

/// Checks the packs, and then each again when one of its files is saved. It returns only if stdout is closed.
Status watch(const CheckCommand& command, const Search& search, const CheckOptions& options, const Console& console);

} // namespace muster::cli
