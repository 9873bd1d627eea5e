// Turns a pack's bytes into its text.
#pragma once

#include "content/report.hpp"

namespace muster::content::json {

/// Returns valid UTF-8 with no byte order mark, whose lines end in `\n`. Bytes that are not text are reported.
std::string decode(std::string_view bytes, Report& report);

} // namespace muster::content::json
