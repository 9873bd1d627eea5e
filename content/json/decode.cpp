// Turns a pack's bytes into its text.
#include "content/capacity.hpp"
#include "content/line_decoder.hpp"
#include "content/text.hpp"
#include "content/utf8.hpp"
#include "parse.hpp"
#include "scan.hpp"

#include <fmt/format.h>

#include <sstream>

namespace muster::content::json {
namespace {

void report_first_bad_byte(std::string_view text, Encoding encoding, Report& report) {
  std::string_view rest = text;
  while (!rest.empty() && rest.front() != '\0' && first_code_point(rest).valid) rest = skip_code_points(rest, 1);
  if (rest.empty()) return;
  const std::size_t offset = text.size() - rest.size();
  const Span span = Cursor(text).span(offset, offset);
  if (rest.front() == '\0') {
    report.add(Fault::syntax, span, "the file holds a NUL byte",
               {.help = "it may be binary, or damaged by an interrupted save"});
  } else if (encoding == Encoding::utf8) {
    report.add(Fault::syntax, span,
               fmt::format("byte 0x{:02X} is not valid UTF-8", static_cast<unsigned char>(rest.front())),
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
  std::stringbuf buffer{std::string(bytes)};
  LineDecoder lines(buffer);
  if (lines.encoding() == Encoding::utf32) {
    report.add(Fault::syntax, {}, "the file is UTF-32, or is not text", {.help = "save it as UTF-8"});
    return {};
  }
  std::string text;
  for (auto end = LineDecoder::End::line_break; end == LineDecoder::End::line_break;) {
    const LineDecoder::Line line = lines.next(bytes.size());
    text += text.empty() ? without_byte_order_marks(line.text) : line.text;
    end = line.end;
    if (end != LineDecoder::End::file) text += end == LineDecoder::End::line_break ? '\n' : '\xFF';
  }
  report_first_bad_byte(text, lines.encoding(), report);
  return report.empty() ? text : valid_utf8(text);
}

} // namespace muster::content::json
