// Splits a stream into numbered lines, however it was saved: LF, CRLF or CR, with or without a BOM, UTF-8 or UTF-16.
#pragma once

#include "rules/units.hpp"

#include <istream>
#include <optional>
#include <string>

namespace muster::engine {

/// Never reads past the end of the line that it gives, so that a program on a pipe can be answered at once.
class LineReader {
public:
  explicit LineReader(std::istream& stream) : bytes_(*stream.rdbuf()) {}

  /// The next line that is not blank, as UTF-8. Throws `BadLine`.
  std::optional<std::string> next();

  /// Of the line last read, from 1.
  [[nodiscard]] Int number() const { return number_; }

private:
  enum class Encoding { unknown, utf8, utf16_little, utf16_big };

  std::optional<char16_t> first_unit();
  std::optional<char16_t> next_unit();
  std::optional<std::u16string> next_units();

  std::streambuf& bytes_;
  Encoding encoding_ = Encoding::unknown;
  bool after_cr_ = false;
  Int number_ = 0;
};

} // namespace muster::engine
