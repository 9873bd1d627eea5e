// Says why a text is not JSON, in words for the person who typed it.
#pragma once

#include "content/report.hpp"
#include "value.hpp"

namespace muster::content::json {

/// Where the parser stood when it gave up.
struct Stuck {
  std::string_view text;       ///< as written
  std::string_view strict;     ///< as parsed
  std::size_t last_begin = 0;  ///< of the last key, value or bracket that it took
  std::size_t last_end = 0;    ///< 0 if it took none
  const Value* open = nullptr; ///< the innermost list or object
  bool after_key = false;
};

void report_syntax(const Stuck& stuck, Report& report);

} // namespace muster::content::json
