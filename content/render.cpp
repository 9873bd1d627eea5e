#include "render.hpp"

#include "ink.hpp"
#include "text.hpp"
#include "utf8.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::content {
namespace {

constexpr std::size_t sample_spacing = 256;

// These are in code points. A line no longer than `whole_line` is never cut.
constexpr Int whole_line = 160;
constexpr Int margin = 40;
constexpr Int longest_mark = 80;

/// Tabs become spaces, so that the carets line up whatever the terminal's tab stops.
std::string shown(std::string_view text) {
  std::string spaced;
  for (const char byte : text) spaced.append(byte == '\t' ? 4 : 1, byte == '\t' ? ' ' : byte);
  return printable(spaced);
}

struct Excerpt {
  std::string before;
  std::string marked;
  std::string after;
};

Excerpt excerpt_of(const LineIndex& lines, Span span) {
  const bool cut = !lines.slice(span.line, whole_line + 1, 1).empty();
  const Int from = cut ? std::max<Int>(1, span.column - margin) : 1;
  const Int length = cut ? std::min(span.length, longest_mark) : span.length;
  const Int following = cut ? margin : whole_line;
  const bool goes_on = !lines.slice(span.line, span.column + length + following, 1).empty();
  return {(from > 1 ? "..." : "") + shown(lines.slice(span.line, from, span.column - from)),
          shown(lines.slice(span.line, span.column, length)),
          shown(lines.slice(span.line, span.column + length, following)) + (goes_on ? "..." : "")};
}

} // namespace

LineIndex::LineIndex(std::string_view text) : text_(text), line_starts_{0} {
  std::size_t count = 0;
  for (std::string_view rest = text;; rest = skip_code_points(rest, 1), ++count) {
    if (count % sample_spacing == 0) sampled_offsets_.push_back(text.size() - rest.size());
    if (rest.empty() || rest.front() == '\n') line_starts_.push_back(count + 1);
    if (rest.empty()) break;
  }
}

std::size_t LineIndex::offset_of(std::size_t code_point) const {
  const std::string_view from = text_.substr(sampled_offsets_[code_point / sample_spacing]);
  return text_.size() - skip_code_points(from, code_point % sample_spacing).size();
}

std::string_view LineIndex::slice(Int line, Int column, Int count) const {
  if (line < 1 || line >= std::ssize(line_starts_) || column < 1 || count < 1) return {};
  const auto row = static_cast<std::size_t>(line);
  const std::size_t line_end = line_starts_[row] - 1;
  const std::size_t first = std::min(line_starts_[row - 1] + static_cast<std::size_t>(column - 1), line_end);
  const std::size_t begin = offset_of(first);
  return text_.substr(begin, offset_of(std::min(first + static_cast<std::size_t>(count), line_end)) - begin);
}

std::string render(const Finding& finding, std::string_view path, const LineIndex& lines, bool colour) {
  const auto inked = [colour](Ink ink, std::string_view text) { return paint(text, ink, colour); };
  const Ink severity_ink = finding.severity == Severity::error ? Ink::red : Ink::yellow;

  const std::string number = fmt::format("{:2}", finding.span.line);
  const std::string gutter(number.size(), ' ');
  const Excerpt excerpt = excerpt_of(lines, finding.span);
  const std::string source = excerpt.before + excerpt.marked + excerpt.after;
  const std::string carets(std::max<std::size_t>(display_width(excerpt.marked), 1), '^');

  std::string out = inked(severity_ink, fmt::format("{}[{}]", name_of(finding.severity), printable(finding.code)));
  out += inked(Ink::bold, ": " + printable(finding.message)) + '\n';
  out += fmt::format("{}{} {}:{}:{}\n", gutter, inked(Ink::blue, "-->"), printable(path), finding.span.line,
                     finding.span.column);
  out += fmt::format("{} {}\n", gutter, inked(Ink::blue, "|"));
  out += fmt::format("{}{}{}\n", inked(Ink::blue, number + " |"), source.empty() ? "" : " ", source);
  out += fmt::format("{} {} {}{}\n", gutter, inked(Ink::blue, "|"), std::string(display_width(excerpt.before), ' '),
                     inked(severity_ink, carets));
  const auto remark = [&](std::string_view kind, std::string_view text) {
    out += fmt::format("{} {} {}: {}\n", gutter, inked(Ink::blue, "="), inked(Ink::bold, kind), printable(text));
  };
  for (const std::string& note : finding.notes) remark("note", note);
  if (!finding.help.empty()) remark("help", finding.help);
  return out;
}

} // namespace muster::content
