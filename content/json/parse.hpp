// From text to values.
#pragma once

#include "content/report.hpp"
#include "value.hpp"

namespace muster::content::json {

/// Reads JSON with comments and trailing commas, keeping duplicate keys. `text` is as `decode` gives it.
/// It returns the root, or reports one error and returns null.
Value* parse(std::string_view text, Arena& arena, Report& report);

} // namespace muster::content::json
