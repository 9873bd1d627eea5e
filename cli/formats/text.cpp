#include "formats.hpp"

#include "cli/console.hpp"
#include "content/render.hpp"
#include "content/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace muster::cli {
namespace {

Ink ink_of(RowVerdict verdict) {
  if (verdict == RowVerdict::violated) return Ink::red;
  return verdict == RowVerdict::proved || verdict == RowVerdict::tested ? Ink::green : Ink::yellow;
}

Ink ink_of(Result result) {
  if (result == Result::fail) return Ink::red;
  return result == Result::pass ? Ink::green : Ink::yellow;
}

std::string table_line(std::string_view id, std::string_view verdict, Ink ink, std::string_view text, bool colour) {
  return fmt::format("  {:<18} {} {}\n", id, paint(fmt::format("{:<9}", verdict), ink, colour),
                     content::printable(text));
}

/// Further words on the row above.
std::string under(std::string_view label, std::string_view text, Ink ink, bool colour) {
  return fmt::format("{:<31}{} {}\n", "", paint(label, ink, colour), content::printable(text));
}

std::string row_text(const Row& row, TextStyle style) {
  const Promise& promise = promise_of(row.guarantee);
  const std::string said = row.verdict == RowVerdict::waived ? row.waiver : std::string(promise.text);
  std::string text = table_line(promise.id, name_of(row.verdict), ink_of(row.verdict), said, style.colour);
  if (!row.over.empty()) text += under("over:", row.over, Ink::dim, style.colour);
  for (const std::string& caveat : row.leaves_out) text += under("but:", caveat, Ink::yellow, style.colour);
  for (const properties::Reached& reached : row.situations) {
    if (!style.coverage) break;
    const std::string count =
        fmt::format("{:>28} {}{}", reached.times, reached.situation, reached.required ? "" : " (optional)");
    text += paint(count, Ink::dim, style.colour) + '\n';
  }
  return text;
}

std::string summary_of(const Card& card) {
  std::vector<std::string> parts;
  for (const RowVerdict verdict : {RowVerdict::violated, RowVerdict::unknown, RowVerdict::weakened, RowVerdict::waived,
                                   RowVerdict::proved, RowVerdict::tested}) {
    const auto count = std::ranges::count(card.rows, verdict, &Row::verdict);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  for (const content::Severity severity : {content::Severity::error, content::Severity::warning}) {
    const auto count = std::ranges::count(card.findings, severity, &content::Finding::severity);
    if (count > 0) parts.push_back(counted(count, name_of(severity)));
  }
  if (card.waived_warnings > 0) parts.push_back(counted(card.waived_warnings, "waived warning"));
  const std::string text = fmt::format("{}", fmt::join(parts, ", "));
  if (card.rows.empty()) return text + "; the pack is malformed, so nothing else was checked";
  return text + fmt::format(" ({} of {} in all)", counted(card.runs, "test run"), counted(card.steps, "step"));
}

} // namespace

std::string findings_text(const std::vector<content::Finding>& findings, const std::vector<parts::FileText>& files,
                          bool colour) {
  std::map<std::size_t, content::LineIndex> indexes;
  std::string text;
  for (const content::Finding& finding : findings) {
    const parts::FileText& file = files[finding.span.file];
    text +=
        content::render(finding, file.path, indexes.try_emplace(finding.span.file, file.text).first->second, colour) +
        '\n';
  }
  return text;
}

std::string table_text(const Card& card, TextStyle style) {
  std::string text = paint(content::printable(card.path), Ink::bold, style.colour) + '\n';
  for (const Row& row : card.rows) text += row_text(row, style);
  for (const Expected& expected : card.expectations) {
    text += table_line("expect", name_of(expected.result), ink_of(expected.result), expected.answer, style.colour);
    text += under("over:", expected.range, Ink::dim, style.colour);
  }
  return text +
         fmt::format("  {}: {}\n", paint(name_of(card.result), ink_of(card.result), style.colour), summary_of(card));
}

std::string text_report(const std::vector<Card>& cards, TextStyle style) {
  std::string text;
  for (const Card& card : cards)
    text += (text.empty() ? "" : "\n") + findings_text(all_findings(card), card.files, style.colour) +
            table_text(card, style);
  if (cards.size() == 1) return text;
  const auto with = [&](Result result) { return std::ranges::count(cards, result, &Card::result); };
  return text + fmt::format("{}{}: {} pass, {} fail, {} undecided\n", cards.empty() ? "" : "\n",
                            counted(std::ssize(cards), "pack"), with(Result::pass), with(Result::fail),
                            with(Result::undecided));
}

} // namespace muster::cli
