#pragma once

#include <stdexcept>

namespace muster::engine {

/// A line of a trace that cannot be read. `what()` is the cause; the caller knows the line's number.
struct BadLine : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A bad line that may be only the start of a good line, as when the writer crashed.
struct CutLine : BadLine {
  using BadLine::BadLine;
};

} // namespace muster::engine
