// Code points in UTF-8, and how they show in a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace muster::content {

struct CodePoint {
  char32_t value = 0xFFFD; ///< the replacement character, if the bytes are not valid
  std::size_t bytes = 1;
  bool valid = false;
};

/// `text` must not be empty. A byte that starts no valid sequence is one invalid code point.
CodePoint first_code_point(std::string_view text);

/// The rest of `text` after any byte order marks at its start.
std::string_view without_byte_order_marks(std::string_view text);

/// The rest of `text` after `count` code points.
std::string_view skip_code_points(std::string_view text, std::size_t count);

inline bool starts_code_point(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

/// One unit, or a pair of surrogates.
std::u16string utf16_units(char32_t code);

/// How many cells of a terminal the text takes.
std::size_t display_width(std::string_view text);

} // namespace muster::content
