// Parses text into JSON values that know their positions.
#pragma once

#include "content/report.hpp"
#include "value.hpp"

namespace muster::content::json {

/// Reads JSON with comments and trailing commas, keeping duplicate keys. `text` comes from `decode`.
/// Returns the root, or reports one error and returns null.
Value* parse(std::string_view text, ValueStore& values, Report& report);

} // namespace muster::content::json
