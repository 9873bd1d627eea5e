#include "lines.hpp"

#include "bad_line.hpp"
#include "content/utf8.hpp"

namespace muster::engine {
namespace {

constexpr int end_of_file = std::streambuf::traits_type::eof();
constexpr std::size_t longest_line = std::size_t{32} << 20U;

/// Half of a surrogate pair comes out as bytes that are not UTF-8, which the JSON parser then reports.
std::string to_utf8(const std::u16string& units) {
  std::string text;
  for (std::size_t i = 0; i < units.size(); ++i) {
    char32_t code = units[i];
    if (code / 0x400 == 0xD800 / 0x400 && i + 1 < units.size() && units[i + 1] / 0x400 == 0xDC00 / 0x400) {
      code = 0x10000 + code % 0x400 * 0x400 + char32_t{units[++i]} % 0x400;
    }
    content::append_utf8(text, code);
  }
  return text;
}

} // namespace

// A trace begins with an ASCII character, so UTF-16 without a BOM shows itself by a zero byte.
std::optional<char16_t> LineReader::first_unit() {
  encoding_ = Encoding::utf8;
  const int first = bytes_.sbumpc();
  if (first == end_of_file) return std::nullopt;
  if (first == '\n') return u'\n';
  const int second = bytes_.sgetc();
  if ((first == 0xFF && second == 0xFE) || second == 0) encoding_ = Encoding::utf16_little;
  if ((first == 0xFE && second == 0xFF) || first == 0) encoding_ = Encoding::utf16_big;
  if (encoding_ == Encoding::utf8 || second == end_of_file) return static_cast<char16_t>(first);
  bytes_.sbumpc();
  return static_cast<char16_t>(encoding_ == Encoding::utf16_big ? first * 256 + second : second * 256 + first);
}

std::optional<char16_t> LineReader::next_unit() {
  if (encoding_ == Encoding::unknown) return first_unit();
  const int first = bytes_.sbumpc();
  if (first == end_of_file) return std::nullopt;
  if (encoding_ == Encoding::utf8) return static_cast<char16_t>(first);
  const int second = bytes_.sbumpc();
  if (second == end_of_file) throw CutLine("the file is UTF-16, and ends in the middle of a character");
  return static_cast<char16_t>(encoding_ == Encoding::utf16_big ? first * 256 + second : second * 256 + first);
}

std::optional<std::u16string> LineReader::next_units() {
  ++number_;
  std::optional<char16_t> unit = next_unit();
  if (after_cr_ && unit == u'\n') unit = next_unit();
  if (!unit) return std::nullopt;
  std::u16string units;
  for (; unit && unit != u'\n' && unit != u'\r'; unit = next_unit()) {
    if (units.size() == longest_line) throw BadLine("the line is longer than 32 MiB");
    units.push_back(*unit);
  }
  after_cr_ = unit == u'\r';
  return units;
}

std::optional<std::string> LineReader::next() {
  while (const std::optional<std::u16string> units = next_units()) {
    std::string line = encoding_ == Encoding::utf8 ? std::string(units->begin(), units->end()) : to_utf8(*units);
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (line.find_first_not_of(" \t") != std::string::npos) return line;
  }
  return std::nullopt;
}

} // namespace muster::engine
