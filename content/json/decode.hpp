// From a file's bytes to its text.
#pragma once

#include "content/report.hpp"

namespace muster::content::json {

/// Valid UTF-8 with no byte order mark, whose lines end in `\n`. Bytes that are not text are reported.
std::string decode(std::string_view bytes, Report& report);

} // namespace muster::content::json
