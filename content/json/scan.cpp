#include "scan.hpp"

#include "content/utf8.hpp"

#include <algorithm>

namespace muster::content::json {
namespace {

std::size_t string_end(std::string_view text, std::size_t quote) {
  bool escaped = false;
  for (std::size_t at = quote + 1; at < text.size(); ++at) {
    if (text[at] == '\n') return at;
    if (text[at] == '"' && !escaped) return at + 1;
    escaped = text[at] == '\\' && !escaped;
  }
  return text.size();
}

/// The end of the comment at `at`. Returns `at` if no comment starts there, and `npos` if it is never closed.
std::size_t comment_end(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("//")) return std::min(text.find('\n', at), text.size());
  if (!rest.starts_with("/*")) return at;
  const std::size_t close = text.find("*/", at + 2);
  return close == std::string_view::npos ? close : close + 2;
}

bool is_any(char letter, std::string_view letters) { return letters.find(letter) != std::string_view::npos; }

} // namespace

Span Cursor::span(std::size_t begin, std::size_t end) {
  for (; offset_ < begin; ++offset_) {
    if (starts_code_point(text_[offset_])) ++place_.column;
    if (text_[offset_] == '\n') place_ = {place_.line + 1, 1};
  }
  const Int length = std::ranges::count_if(text_.substr(begin, end - begin), starts_code_point);
  return {place_.line, place_.column, std::max<Int>(length, 1)};
}

std::size_t skip_space(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t\n", at), text.size());
}

std::size_t token_end(std::string_view text, std::size_t at) {
  if (at == text.size()) return at;
  if (text[at] == '"') return string_end(text, at);
  if (is_any(text[at], "{}[],:")) return at + 1;
  return std::min(text.find_first_of("{}[],:\"/ \t\n", at + 1), text.size());
}

std::string strict_json(std::string_view text) {
  std::string strict(text);
  char previous = ',';
  std::size_t comma_after_value = std::string::npos;
  for (std::size_t at = skip_space(text, 0); at < text.size(); at = skip_space(text, at)) {
    const std::size_t after_comment = comment_end(text, at);
    if (after_comment == std::string_view::npos) break;
    if (after_comment > at) {
      for (; at < after_comment; ++at) strict[at] = ' ';
      continue;
    }
    if (is_any(text[at], "}]") && comma_after_value != std::string::npos) strict[comma_after_value] = ' ';
    comma_after_value = text[at] == ',' && !is_any(previous, "{[,:") ? at : std::string::npos;
    previous = text[at];
    at = token_end(text, at);
  }
  return strict;
}

} // namespace muster::content::json
