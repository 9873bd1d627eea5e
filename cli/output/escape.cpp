#include "escape.hpp"

#include "content/ink.hpp"
#include "content/text.hpp"
#include "content/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {
namespace {

/// How many bytes at the start of the text may be printed though `printable` would escape them.
std::size_t allowed_control(std::string_view text, bool colour) {
  if (text.front() != '\x1b') return 1;
  for (const std::string_view ink : content::ink_codes) {
    if (colour && text.starts_with(ink)) return ink.size();
  }
  return 0;
}

/// GitHub's runner looks for `::` after any white space, of any script.
std::size_t indent_of(std::string_view line) {
  constexpr std::u32string_view spaces = U" \t\u1680\u202F\u205F\u3000";
  std::size_t at = 0;
  for (content::CodePoint code; at < line.size(); at += code.bytes) {
    code = content::first_code_point(line.substr(at));
    if (spaces.find(code.value) == std::u32string_view::npos && (code.value < 0x2000 || code.value > 0x200A)) break;
  }
  return at;
}

} // namespace

std::string printable_lines(std::string_view text, bool colour) {
  std::string shown;
  for (bool begins_line = true; !text.empty();) {
    if (const std::size_t indent = begins_line ? indent_of(text) : 0;
        begins_line && text.substr(indent).starts_with("::")) {
      shown += fmt::format("{}\\u{{3a}}", text.substr(0, indent));
      text.remove_prefix(indent + 1);
    }
    const std::size_t allowed = text.find_first_of("\n\t\x1b") == 0 ? allowed_control(text, colour) : 0;
    const std::string_view piece = text.substr(0, allowed > 0 ? allowed : text.find_first_of("\n\t\x1b", 1));
    shown += allowed > 0 ? std::string(piece) : content::printable(piece);
    begins_line = piece == "\n";
    text.remove_prefix(piece.size());
  }
  return shown;
}

std::string printable_json(std::string_view json) {
  constexpr std::size_t longest_command = 16;
  if (std::ranges::all_of(json, [](char c) { return c > 0 && c <= '~' && c != '#'; })) return std::string(json);
  std::string shown;
  for (std::string_view piece; !json.empty(); json.remove_prefix(piece.size())) {
    const content::CodePoint code = content::first_code_point(json);
    piece = json.substr(0, code.bytes);
    const bool is_hidden = code.value >= 0x7F && content::printable(piece) != piece;
    const bool is_command = piece == "#" && shown.ends_with('#') &&
                            content::printable("#" + std::string(json.substr(0, longest_command))).starts_with("#\\");
    if (is_hidden || is_command) {
      for (const char16_t unit : content::utf16_units(code.value))
        shown += fmt::format("\\u{:04x}", static_cast<unsigned>(unit));
    } else {
      shown += piece;
    }
  }
  return shown;
}

std::streamsize EscapingStream::xsputn(const char* text, std::streamsize size) {
  const std::string_view added(text, static_cast<std::size_t>(size));
  const std::size_t last_end = added.rfind('\n');
  held_ += added;
  return last_end == std::string_view::npos || pass_on(held_.size() - added.size() + last_end + 1) ? size : 0;
}

int EscapingStream::overflow(int byte) {
  const auto one = static_cast<char>(byte);
  return byte == EOF || xsputn(&one, 1) == 1 ? 0 : EOF;
}

int EscapingStream::sync() { return pass_on(held_.size()) && target_.flush() ? 0 : -1; }

bool EscapingStream::pass_on(std::size_t size) {
  target_ << printable_lines(std::string_view(held_).substr(0, size), colour_);
  held_.erase(0, size);
  return target_.good();
}

} // namespace muster::cli
