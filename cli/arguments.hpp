// The command line.
#pragma once

#include "console.hpp"

#include <string>
#include <vector>

namespace muster::cli {

/// Runs `muster ARGUMENTS...`.
Status run_muster(const std::vector<std::string>& arguments, const Console& console);

} // namespace muster::cli
