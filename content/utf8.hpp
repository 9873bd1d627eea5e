// Code points in UTF-8, and how they show in a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace muster::content {

inline constexpr char32_t replacement_character = 0xFFFD;

struct CodePoint {
  char32_t value = replacement_character;
  std::size_t bytes = 1;
  bool valid = false;
};

/// `text` is not empty. A byte that starts no valid sequence is one invalid code point.
CodePoint first_code_point(std::string_view text);

void append_utf8(std::string& text, char32_t code);

/// The rest of `text` after `count` code points.
std::string_view skip_code_points(std::string_view text, std::size_t count);

/// How many cells of a terminal the text takes.
std::size_t display_width(std::string_view text);

} // namespace muster::content
