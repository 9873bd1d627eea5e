#include "utf8.hpp"

#include "rules/units.hpp"

#include <algorithm>
#include <array>

namespace muster::content {
namespace {

using Codes = Range<char32_t>;

// The commonest blocks. A miss only moves a caret.
constexpr std::array zero_width{
    Codes{0x300, 0x36F},   Codes{0x483, 0x489},   Codes{0x591, 0x5BD},   Codes{0x610, 0x61A},   Codes{0x64B, 0x65F},
    Codes{0x941, 0x948},   Codes{0x94D, 0x94D},   Codes{0xE31, 0xE31},   Codes{0xE34, 0xE3A},   Codes{0xE47, 0xE4E},
    Codes{0x1160, 0x11FF}, Codes{0x1AB0, 0x1AFF}, Codes{0x1DC0, 0x1DFF}, Codes{0x200C, 0x200D}, Codes{0x20D0, 0x20FF},
    Codes{0x3099, 0x309A}, Codes{0xFE00, 0xFE0F}, Codes{0xFE20, 0xFE2F}};
constexpr std::array double_width{Codes{0x1100, 0x115F},   Codes{0x2E80, 0xA4CF},   Codes{0xAC00, 0xD7A3},
                                  Codes{0xF900, 0xFAFF},   Codes{0xFE30, 0xFE6F},   Codes{0xFF00, 0xFF60},
                                  Codes{0xFFE0, 0xFFE6},   Codes{0x1F300, 0x1F64F}, Codes{0x1F680, 0x1F6FF},
                                  Codes{0x1F900, 0x1FAFF}, Codes{0x20000, 0x3FFFD}};

std::size_t cells(char32_t code) {
  const auto holds = [code](Codes codes) { return codes.contains(code); };
  if (std::ranges::any_of(zero_width, holds)) return 0;
  return std::ranges::any_of(double_width, holds) ? 2 : 1;
}

/// The first code point that needs 1, 2, 3 and 4 bytes.
constexpr std::array<char32_t, 4> first_of_length{0, 0x80, 0x800, 0x10000};

} // namespace

CodePoint first_code_point(std::string_view text) {
  const char32_t lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1, true};
  const std::size_t bytes = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < bytes) return {};
  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    const char32_t next = static_cast<unsigned char>(byte);
    if ((next & 0xC0U) != 0x80U) return {};
    code = code << 6U | (next & 0x3FU);
  }
  if (code < first_of_length[bytes - 1] || code > 0x10FFFF || Codes{0xD800, 0xDFFF}.contains(code)) return {};
  return {code, bytes, true};
}

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> marks{0, 0xC0, 0xE0, 0xF0};
  std::size_t following = 3;
  while (code < first_of_length[following]) --following;
  text += static_cast<char>(marks[following] | code >> (6 * following));
  while (following-- > 0) text += static_cast<char>(0x80U | (code >> (6 * following) & 0x3FU));
}

std::string_view skip_code_points(std::string_view text, std::size_t count) {
  for (; count > 0 && !text.empty(); --count) text.remove_prefix(first_code_point(text).bytes);
  return text;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (; !text.empty(); text = skip_code_points(text, 1)) width += cells(first_code_point(text).value);
  return width;
}

} // namespace muster::content
