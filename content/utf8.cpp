#include "utf8.hpp"

#include "rules/units.hpp"

#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <array>

namespace muster::content {
namespace {

using Codes = Range<char32_t>;

// Only the commonest blocks are listed. A character that is missing here only misplaces the carets under a finding.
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

} // namespace

CodePoint first_code_point(std::string_view text) {
  rapidjson::MemoryStream bytes(text.data(), text.size());
  unsigned code = 0;
  return rapidjson::UTF8<>::Decode(bytes, &code) ? CodePoint{code, bytes.Tell(), true} : CodePoint{};
}

std::string_view without_byte_order_marks(std::string_view text) {
  while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text;
}

std::string_view skip_code_points(std::string_view text, std::size_t count) {
  for (; count > 0 && !text.empty(); --count) text.remove_prefix(first_code_point(text).bytes);
  return text;
}

std::u16string utf16_units(char32_t code) {
  rapidjson::GenericStringBuffer<rapidjson::UTF16<char16_t>> units;
  rapidjson::UTF16<char16_t>::Encode(units, code);
  return {units.GetString(), units.GetSize() / sizeof(char16_t)};
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (; !text.empty(); text = skip_code_points(text, 1)) width += cells(first_code_point(text).value);
  return width;
}

} // namespace muster::content
