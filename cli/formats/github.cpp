#include "formats.hpp"

#include "annotations.hpp"
#include "cli/output/escape.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
  std::string safe;
  for (const char c : text)
    safe += special.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", static_cast<int>(c));
  return safe;
}

std::string data(std::string_view text) { return escaped(text, "%\r\n"); }

std::string property(std::string_view text) { return escaped(content::printable(text), "%:,"); }

std::string annotation(std::string_view level, const Card& card, const content::Finding& finding,
                       std::string_view message) {
  const content::Span span = finding.span;
  return fmt::format("::{0} file={1},line={2},endLine={2},col={3},endColumn={4},title={5}::{6}\n", level,
                     property(checkout_path(card.file_of(finding))), span.line, span.column,
                     span.column + span.length - 1, property(finding.code), data(message));
}

std::string annotations_of(const Card& card, bool strict) {
  std::string text;
  for (const content::Finding& finding : all_findings(card))
    text += annotation(name_of(severity_of(finding, card, strict)), card, finding, full_message(finding));
  for (const Row& row : card.rows) {
    if (row.verdict == RowVerdict::waived)
      text += annotation("notice", card, *row.problem, "waived: " + content::printable(row.waiver));
  }
  return text;
}

/// A word that occurs nowhere in `text`, even ignoring case as the runner does. It ends in more `x`s than the longest
/// run of them in `text`.
std::string absent_token(std::string_view text) {
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char c : text) {
    run = c == 'x' || c == 'X' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return "muster-report-" + std::string(longest + 1, 'x');
}

} // namespace

std::string github_report(const Checked& checked, TextStyle style) {
  std::string text;
  for (const Unread& unread : checked.unread)
    text += fmt::format("::error::{}\n", data(content::printable(unread.problem)));
  for (const PassedOver& file : checked.passed_over) {
    if (file.why == Passed::stray)
      text += fmt::format("::warning file={}::not checked: it {}\n", property(checkout_path(file.path)), stray_words);
  }
  for (const Card& card : checked.cards) text += annotations_of(card, checked.strict);

  // The report is escaped already. Switching commands off also covers any that a later runner may add.
  const std::string report = printable_lines(
      passed_over_text(checked.passed_over, style.colour) + text_report(checked.cards, style), style.colour);
  return text + fmt::format("::stop-commands::{0}\n{1}::{0}::\n", absent_token(report), report);
}

} // namespace muster::cli
