// Applies a pack's `waive`.
#include "steps.hpp"

#include "content/text.hpp"

#include <algorithm>

namespace muster::cli {
namespace {

/// Applies one waiver to the card. Returns whether there was anything to waive.
bool apply(const content::Waiver& waiver, Card& card) {
  for (Row& row : card.rows) {
    const Promise& promise = promise_of(row.guarantee);
    if (promise.id != waiver.id || !promise.waivable || !row.problem || row.verdict == RowVerdict::waived) continue;
    if (row.is_fault) return true;
    row.verdict = RowVerdict::waived;
    row.waiver = waiver.reason;
    return true;
  }
  const auto silenced = std::erase_if(card.findings, [&](const content::Finding& finding) {
    return finding.code == waiver.id && finding.severity == content::Severity::warning;
  });
  card.waived_warnings += static_cast<Int>(silenced);
  return silenced > 0;
}

} // namespace

void apply_waivers(const content::Document& document, bool strict, Card& card) {
  std::vector<content::Finding> waiver_findings; // added last, so that no waiver can silence them
  for (std::size_t index = 0; index < document.waivers.size(); ++index) {
    const content::Waiver& waiver = document.waivers[index];
    const content::Span span = document.locations.find({"waive", std::to_string(index), "id"});
    const std::string id = content::ticked(waiver.id);
    const auto report = [&](const char* code, content::Severity severity, std::string message, const char* help) {
      waiver_findings.push_back({code, severity, span, std::move(message), {}, help});
    };
    if (strict) {
      report("waiver", content::Severity::error, "--strict refuses the waiver of " + id,
             "mend what it waives, and remove it");
    } else if (!apply(waiver, card)) {
      report("unused", content::Severity::warning, "the waiver of " + id + " has nothing to waive",
             "remove it, so that it cannot hide a later fault");
    }
  }
  std::ranges::move(waiver_findings, std::back_inserter(card.findings));
}

} // namespace muster::cli
