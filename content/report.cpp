#include "report.hpp"

#include "capacity.hpp"
#include "rules/names.hpp"
#include "text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::content {

void Report::add(Fault fault, Span span, std::string message, Advice advice) {
  constexpr auto codes = words("syntax", "unknown-field", "duplicate-key", "missing-field", "wrong-type",
                               "out-of-range", "unknown-name", "cycle", "include");
  Finding finding{.code = std::string(codes[index_of(fault)]),
                  .span = span,
                  .message = std::move(message),
                  .help = std::move(advice.help)};
  if (!advice.note.empty()) finding.notes.push_back(std::move(advice.note));
  keep(std::move(finding));
}

void Report::keep(Finding finding) {
  if (findings_.size() == capacity::findings) overflowed_ = true;
  if (!overflowed_ && seen_.emplace(start_of(finding.span), finding.message).second)
    findings_.push_back(std::move(finding));
}

void Report::take(Report&& of_one_file, std::size_t file) {
  for (Finding& finding : std::move(of_one_file).finish()) {
    finding.span.file = file;
    keep(std::move(finding));
  }
}

std::string Report::at(Span span) const { return (files_.size() > 1 ? "at " : "on ") + line_words(files_, span); }

std::string Report::suggest(std::string_view name, const std::vector<std::string_view>& candidates) {
  constexpr std::size_t most_comparisons = 500'000;
  if (comparisons_ > most_comparisons || name.size() > capacity::name_bytes) return {};
  comparisons_ += candidates.size();
  return nearest(name, candidates).value_or("");
}

std::vector<Finding> Report::finish() && {
  std::ranges::stable_sort(findings_, {}, [](const Finding& one) { return start_of(one.span); });
  if (overflowed_) findings_.back().notes.push_back(fmt::format("only {} errors are shown", capacity::findings));
  return std::move(findings_);
}

std::string help_choosing(std::string_view suggestion, const std::vector<std::string_view>& known) {
  constexpr std::size_t few = 16;
  if (!suggestion.empty()) return fmt::format("did you mean {}?", ticked(suggestion));
  return known.empty() || known.size() > few ? "" : "use " + listed(known, "or");
}

} // namespace muster::content
