// Splits a stream into numbered lines, however it was saved: LF, CRLF or CR, with or without a BOM, UTF-8 or UTF-16.
#pragma once

#include "content/line_decoder.hpp"
#include "rules/units.hpp"

#include <istream>
#include <optional>
#include <string>

namespace muster::engine {

/// Reads nothing until it is asked for a line, and then nothing past that line's end (or the stream's fourth byte),
/// so that a program on a pipe can be answered at once.
class LineReader {
public:
  explicit LineReader(std::istream& stream) : bytes_(*stream.rdbuf()) {}

  /// The next line that is not blank, as UTF-8. Throws `BadLine`.
  std::optional<std::string> next();

  /// The number of the line last read, from 1.
  [[nodiscard]] Int number() const { return number_; }

private:
  std::streambuf& bytes_;
  std::optional<content::LineDecoder> decoder_;
  Int number_ = 0;
};

} // namespace muster::engine
