#include "decode.hpp"

#include "content/capacity.hpp"
#include "content/utf8.hpp"
#include "scan.hpp"

#include <fmt/core.h>

namespace muster::content::json {
namespace {

using namespace std::string_view_literals;

enum class Encoding { utf8, utf16_little, utf16_big, utf32 };

constexpr char32_t byte_order_mark = 0xFEFF;

/// Without a mark the zeros tell, since a pack starts with an ASCII character.
Encoding encoding_of(std::string_view bytes) {
  if (bytes.size() >= 4 && (bytes[0] == 0 && bytes[1] == 0) != (bytes[2] == 0 && bytes[3] == 0)) return Encoding::utf32;
  if (bytes.starts_with("\xFF\xFE"sv)) return Encoding::utf16_little;
  if (bytes.starts_with("\xFE\xFF"sv)) return Encoding::utf16_big;
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return Encoding::utf8;
  return bytes[0] == 0 ? Encoding::utf16_big : Encoding::utf16_little;
}

CodePoint first_utf16(std::string_view bytes, Encoding encoding) {
  const auto unit = [&](std::size_t at) {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return encoding == Encoding::utf16_big ? first << 8U | second : second << 8U | first;
  };
  if (bytes.size() < 2) return {};
  const char32_t high = unit(0);
  if (high < 0xD800 || high > 0xDFFF) return {high, 2, true};
  const char32_t low = bytes.size() < 4 ? 0 : unit(2);
  if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return {.bytes = 2};
  return {0x10000 + ((high - 0xD800) << 10U | (low - 0xDC00)), 4, true};
}

void report_bad_bytes(Report& report, Span span, CodePoint code, Encoding encoding, char byte) {
  if (code.valid) {
    report.add(Fault::syntax, span, "the file holds a NUL byte",
               {.help = "it may be binary, or damaged by an interrupted save"});
  } else if (encoding == Encoding::utf8) {
    report.add(Fault::syntax, span, fmt::format("byte 0x{:02X} is not valid UTF-8", static_cast<unsigned char>(byte)),
               {"the file may be in a legacy encoding, such as Windows-1252", "save it as UTF-8"});
  } else {
    report.add(Fault::syntax, span, "the file is UTF-16, and holds half a character", {.help = "save it as UTF-8"});
  }
}

} // namespace

std::string decode(std::string_view bytes, Report& report) {
  if (bytes.size() > capacity::file_bytes) {
    report.add(Fault::out_of_range, {}, fmt::format("the file is larger than {} MiB", capacity::file_bytes >> 20U),
               {.help = "split it into several packs"});
    return {};
  }
  const Encoding encoding = encoding_of(bytes);
  if (encoding == Encoding::utf32) {
    report.add(Fault::syntax, {}, "the file is UTF-32, or is not text", {.help = "save it as UTF-8"});
    return {};
  }
  std::string text;
  text.reserve(bytes.size());
  char32_t previous = 0;
  while (!bytes.empty()) {
    const CodePoint code = encoding == Encoding::utf8 ? first_code_point(bytes) : first_utf16(bytes, encoding);
    if ((!code.valid || code.value == 0) && report.empty()) {
      report_bad_bytes(report, Cursor(text).span(text.size(), text.size()), code, encoding, bytes.front());
    }
    const bool dropped = (code.value == byte_order_mark && text.empty()) || (code.value == '\n' && previous == '\r');
    if (!dropped) append_utf8(text, code.value == '\r' ? '\n' : code.value);
    previous = code.value;
    bytes.remove_prefix(code.bytes);
  }
  return text;
}

} // namespace muster::content::json
