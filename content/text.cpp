#include "text.hpp"

#include "utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace muster::content {
namespace {

/// Controls, and characters that are invisible or reorder their neighbours. Joiners stay: some scripts need them.
bool is_hidden(char32_t code) {
  using Codes = Range<char32_t>;
  constexpr std::array hidden{Codes{0, 0x1F},        Codes{0x7F, 0xA0},      Codes{0xAD, 0xAD},
                              Codes{0x61C, 0x61C},   Codes{0x200B, 0x200B},  Codes{0x200E, 0x200F},
                              Codes{0x2028, 0x202E}, Codes{0x2060, 0x206F},  Codes{0xFEFF, 0xFEFF},
                              Codes{0xFFFE, 0xFFFF}, Codes{0xE0000, 0xE007F}};
  return std::ranges::any_of(hidden, [code](Codes codes) { return codes.contains(code); });
}

std::string escaped(char32_t code) {
  switch (code) {
  case '\n': return "\\n";
  case '\r': return "\\r";
  case '\t': return "\\t";
  default: return fmt::format("\\u{{{:x}}}", static_cast<unsigned>(code));
  }
}

/// Whether the text, after a `#`, completes a command that a CI runner obeys anywhere in a line.
bool ends_ci_command(std::string_view text) {
  const auto follows = [text](std::string_view rest) {
    return lower_case(std::string(text.substr(0, rest.size()))) == rest;
  };
  return follows("#[") || follows("#vso[") || follows("#teamcity[");
}

} // namespace

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return text;
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '#'; })) return std::string(text);
  std::string shown;
  while (!text.empty()) {
    const CodePoint code = first_code_point(text);
    if (!code.valid) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (is_hidden(code.value) || (shown.ends_with('#') && ends_ci_command(text))) {
      shown += escaped(code.value);
    } else {
      shown += text.substr(0, code.bytes);
    }
    text.remove_prefix(code.bytes);
  }
  return shown;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  for (CodePoint code; !text.empty(); text.remove_prefix(code.bytes)) {
    code = first_code_point(text);
    valid += code.valid ? text.substr(0, code.bytes) : "\xEF\xBF\xBD";
  }
  return valid;
}

std::string ticked(std::string_view word) {
  constexpr std::size_t longest = 80;
  const std::size_t cut = skip_code_points(word, longest).size();
  return fmt::format("`{}{}`", printable(word.substr(0, word.size() - cut)), cut > 0 ? "..." : "");
}

std::string listed(const std::vector<std::string_view>& words, std::string_view last) {
  std::string list;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index > 0) list += index + 1 == words.size() ? fmt::format(" {} ", last) : ", ";
    list += ticked(words[index]);
  }
  return list;
}

std::vector<std::string> names_in(std::string_view message) {
  std::vector<std::string> names;
  for (std::size_t open = message.find('`'); open != std::string_view::npos;) {
    const std::size_t close = message.find('`', open + 1);
    if (close == std::string_view::npos) break;
    names.emplace_back(message.substr(open + 1, close - open - 1));
    open = message.find('`', close + 1);
  }
  return names;
}

} // namespace muster::content
