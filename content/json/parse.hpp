// Turns the bytes of a file into text, and that text into JSON values that know their positions.
#pragma once

#include "content/report.hpp"
#include "value.hpp"

namespace muster::content::json {

/// Returns valid UTF-8 with no byte order mark, whose lines end in `\n`. Bytes that are not text are reported.
std::string decode(std::string_view bytes, Report& report);

/// Reads JSON with comments and trailing commas, keeping duplicate keys. `text` comes from `decode`.
/// Returns the root, or reports one error and returns null.
Value* parse(std::string_view text, ValueStore& values, Report& report);

} // namespace muster::content::json
