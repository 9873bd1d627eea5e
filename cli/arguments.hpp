// The command line.
#pragma once

#include "console.hpp"

#include <string>
#include <vector>

namespace muster::cli {

/// Runs `muster ARGUMENTS...`. It puts the escape between the command and the `plain` console.
Status run_muster(const std::vector<std::string>& arguments, const Console& plain);

} // namespace muster::cli
