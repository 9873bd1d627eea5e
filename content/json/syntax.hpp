// Says why a text is not JSON, in words for the person who typed it.
#pragma once

#include "content/report.hpp"
#include "value.hpp"

namespace muster::content::json {

/// Where the parser was when it failed.
struct ParserPosition {
  std::string_view text;       ///< as written
  std::string_view strict;     ///< as `strict_json` gives it
  std::size_t last_begin = 0;  ///< the offset of the last key, value or bracket that was accepted
  std::size_t last_end = 0;    ///< 0 if nothing was accepted
  const Value* open = nullptr; ///< the innermost list or object
  bool after_key = false;
};

void report_syntax(const ParserPosition& parser, Report& report);

} // namespace muster::content::json
