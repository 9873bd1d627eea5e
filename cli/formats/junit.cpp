#include "formats.hpp"

#include "annotations.hpp"
#include "identity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace muster::cli {
namespace {

/// An undecided result is an `error` and not `skipped`, because servers show a skipped case as harmless.
enum class CaseResult { passed, failure, error, skipped };

constexpr auto names(CaseResult) { return words("passed", "failure", "error", "skipped"); }

struct Case {
  std::string name;
  CaseResult outcome = CaseResult::passed;
  std::string message;
  std::string details{};
  std::string file{}; ///< empty for the pack's own
};

CaseResult outcome_of(RowVerdict verdict) {
  if (verdict == RowVerdict::violated) return CaseResult::failure;
  if (verdict == RowVerdict::unknown) return CaseResult::error;
  return verdict == RowVerdict::waived || verdict == RowVerdict::weakened ? CaseResult::skipped : CaseResult::passed;
}

CaseResult outcome_of(Result result) {
  if (result == Result::pass) return CaseResult::passed;
  return result == Result::fail ? CaseResult::failure : CaseResult::error;
}

std::string details_of(const Card& card, const content::Finding& finding) {
  return fmt::format("{}:{}:{}: {}", content::printable(card.file_of(finding)), finding.span.line, finding.span.column,
                     full_message(finding));
}

Case case_of(const Card& card, const Row& row) {
  const Promise& promise = promise_of(row.guarantee);
  std::string said(row.problem ? std::string_view(row.problem->message) : promise.text);
  if (row.verdict == RowVerdict::waived) said = row.waiver;
  for (const std::string& caveat : row.leaves_out) said += "; but " + caveat;
  return {std::string(promise.id), outcome_of(row.verdict), fmt::format("{}: {}", name_of(row.verdict), said),
          row.problem ? details_of(card, *row.problem) : "", row.problem ? card.file_of(*row.problem) : ""};
}

std::vector<Case> cases_of(const Card& card, bool strict) {
  // With the verdict as a case of its own, no pack can look better here than its exit status.
  std::vector<Case> cases{{"verdict", outcome_of(card.result), fmt::format("verdict: {}", name_of(card.result))}};
  for (const Row& row : card.rows) cases.push_back(case_of(card, row));
  for (const Expected& expected : card.expectations)
    cases.push_back({"expect " + expected.demand, outcome_of(expected.result), expected.answer});
  const std::vector<std::string> identities = identities_of(card.findings, card);
  for (std::size_t index = 0; index < identities.size(); ++index) {
    const content::Finding& finding = card.findings[index];
    const bool fails = severity_of(finding, card, strict) == content::Severity::error;
    cases.push_back({identities[index], fails ? CaseResult::failure : CaseResult::passed, finding.message,
                     details_of(card, finding), card.file_of(finding)});
  }
  return cases;
}

/// Escapes a line for XML. `printable` removes the characters that XML 1.0 cannot hold even as references.
std::string escaped(std::string_view line) {
  std::string xml;
  for (const char c : content::printable(line)) {
    switch (c) {
    case '&': xml += "&amp;"; break;
    case '<': xml += "&lt;"; break;
    case '>': xml += "&gt;"; break;
    case '"': xml += "&quot;"; break;
    default: xml += c;
    }
  }
  return xml;
}

std::string escaped_lines(std::string_view text) {
  std::string xml;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    xml += escaped(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return xml + escaped(text);
}

std::string case_xml(const Case& test, const std::string& path) {
  const std::string text = escaped_lines(test.details.empty() ? test.message : test.details);
  const std::string body =
      test.outcome == CaseResult::passed
          ? fmt::format("<system-out>{}</system-out>", text)
          : fmt::format(R"(<{0} message="{1}">{2}</{0}>)", name_of(test.outcome), escaped(test.message), text);
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" file=\"{}\">\n      {}\n    </testcase>\n", path,
                     escaped(test.name), test.file.empty() ? path : escaped(checkout_path(test.file)), body);
}

std::string totals_of(const std::vector<Case>& cases) {
  const auto with = [&](CaseResult outcome) { return std::ranges::count(cases, outcome, &Case::outcome); };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", cases.size(), with(CaseResult::failure),
                     with(CaseResult::error), with(CaseResult::skipped));
}

} // namespace

std::string junit_report(const Checked& checked) {
  std::string suites;
  std::vector<Case> all;
  std::map<std::pair<std::string, std::string>, Int> uses; // readers merge cases with the same class and name
  const auto add_suite = [&](const std::string& path, std::vector<Case> cases) {
    const std::string name = escaped(checkout_path(path));
    std::string body;
    for (Case& test : cases) {
      for (Int use = 0; (use = ++uses[{name, escaped(test.name)}]) > 1;) test.name += fmt::format(" ({})", use);
      body += case_xml(test, name);
    }
    suites += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", name, totals_of(cases), body);
    all.insert(all.end(), cases.begin(), cases.end());
  };
  for (const Card& card : checked.cards) add_suite(card.path, cases_of(card, checked.strict));
  for (const Unread& unread : checked.unread) add_suite(unread.path, {{"verdict", CaseResult::error, unread.problem}});
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"muster\" {}>\n{}</testsuites>\n",
                     totals_of(all), suites);
}

} // namespace muster::cli
