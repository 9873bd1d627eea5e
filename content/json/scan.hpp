// Finds tokens, lines and columns in the text of a JSON file.
#pragma once

#include "content/finding.hpp"

#include <string_view>

namespace muster::content::json {

/// Turns offsets into spans, in linear time overall. The text must be valid UTF-8, and the offsets must rise.
class Cursor {
public:
  explicit Cursor(std::string_view text) : text_(text) {}

  Span span(std::size_t begin, std::size_t end);

private:
  std::string_view text_;
  std::size_t offset_ = 0;
  Span place_;
};

/// The first offset from `at` that is not white space, or the text's size.
std::size_t skip_space(std::string_view text, std::size_t at);

/// The end of the string, word or punctuation that starts at `at`. A string that is not closed ends with its line.
std::size_t token_end(std::string_view text, std::size_t at);

/// The text with its comments and trailing commas turned to spaces, so that every offset stays.
std::string strict_json(std::string_view text);

} // namespace muster::content::json
