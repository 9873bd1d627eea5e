#include "markdown.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {

std::string markdown(std::string_view text) {
  const auto is_plain = [](char c) {
    return (c & 0x80) != 0 || std::isalnum(c) != 0 || std::string_view("_-./").find(c) != std::string_view::npos;
  };
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::size_t end = c == '`' ? text.find('`', at + 1) : std::string_view::npos;
    if (end != std::string_view::npos && end > at + 1 &&
        std::ranges::all_of(text.substr(at + 1, end - at - 1), is_plain)) {
      safe += text.substr(at, end - at + 1);
      at = end;
    } else if (c == '@' || c == '#') {
      safe += fmt::format("&#{};&#8203;", static_cast<int>(c)); // GitHub finds mentions after it has undone escapes
    } else if (std::string_view("\\`*_~[]<>|&$").find(c) != std::string_view::npos ||
               ((c == ':' || c == '.') && at + 1 < text.size() && text[at + 1] != ' ')) {
      safe += fmt::format("&#{};", static_cast<int>(c));
    } else {
      safe += c;
    }
  }
  return safe;
}

} // namespace muster::cli
