// Applies a pack's `waive`.
#include "steps.hpp"

#include "content/text.hpp"

#include <algorithm>

namespace muster::cli {
namespace {

bool covers(const content::Waiver& waiver, std::string_view id, const std::vector<std::string>& names) {
  return waiver.id == id && (!waiver.subject || std::ranges::count(names, *waiver.subject) > 0);
}

/// The names in each case that the finding stands for.
std::vector<std::vector<std::string>> cases_in(const content::Finding& finding) {
  std::vector<std::vector<std::string>> cases = finding.other_cases;
  const bool is_guarantee = std::ranges::count(promises, finding.code, &Promise::id) > 0;
  cases.push_back(finding.subjects.empty() && !is_guarantee ? content::names_in(finding.message) : finding.subjects);
  return cases;
}

bool touches(const content::Waiver& waiver, const content::Finding& finding) {
  return std::ranges::any_of(cases_in(finding), [&](const auto& names) { return covers(waiver, finding.code, names); });
}

/// Applies one waiver to the card. Returns whether there was anything to waive. What has several cases goes only when
/// each has a waiver.
bool apply(const content::Document& document, const content::Waiver& waiver,
           const std::vector<content::Finding>& warnings, Card& card) {
  const auto is_covered = [&](const content::Finding& finding) {
    return touches(waiver, finding) && is_waived(document, finding);
  };
  for (Row& row : card.rows) {
    if (!promise_of(row.guarantee).waivable || !row.problem || !touches(waiver, *row.problem)) continue;
    if (row.verdict == RowVerdict::waived) return waiver.subject.has_value();
    if (row.is_fault || !is_covered(*row.problem)) return true;
    row.verdict = RowVerdict::waived;
    row.waiver = waiver.reason;
    return true;
  }
  const auto silenced = std::erase_if(card.findings, [&](const content::Finding& finding) {
    return finding.severity == content::Severity::warning && is_covered(finding);
  });
  card.waived_warnings += static_cast<Int>(silenced);
  return silenced > 0 ||
         (waiver.subject && std::ranges::any_of(warnings, [&](const auto& one) { return touches(waiver, one); }));
}

} // namespace

bool is_waived(const content::Document& document, std::string_view id, const std::vector<std::string>& names) {
  return std::ranges::any_of(document.waivers,
                             [&](const content::Waiver& waiver) { return covers(waiver, id, names); });
}

bool is_waived(const content::Document& document, const content::Finding& finding) {
  return std::ranges::all_of(cases_in(finding),
                             [&](const auto& names) { return is_waived(document, finding.code, names); });
}

void apply_waivers(const content::Document& document, bool strict, Card& card) {
  std::vector<content::Finding> waiver_findings; // added last, so that no waiver can silence them
  std::vector<content::Finding> warnings = card.findings;
  std::erase_if(warnings, [](const content::Finding& finding) { return finding.severity == content::Severity::error; });
  for (std::size_t index = 0; index < document.waivers.size(); ++index) {
    const content::Waiver& waiver = document.waivers[index];
    const content::Span span = document.locations.find({"waive", std::to_string(index), "id"});
    const std::string id =
        content::ticked(waiver.id) + (waiver.subject ? " for " + content::ticked(*waiver.subject) : "");
    const auto report = [&](const char* code, content::Severity severity, std::string message, const char* help) {
      waiver_findings.push_back({code, severity, span, std::move(message), {}, help});
    };
    if (strict) {
      report("waiver", content::Severity::error, "--strict refuses the waiver of " + id,
             "mend what it waives, and remove it");
    } else if (!apply(document, waiver, warnings, card)) {
      report("unused", content::Severity::warning, "the waiver of " + id + " has nothing to waive",
             "remove it, so that it cannot hide a later fault");
    }
  }
  std::ranges::move(waiver_findings, std::back_inserter(card.findings));
}

} // namespace muster::cli
