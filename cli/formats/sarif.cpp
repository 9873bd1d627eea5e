#include "formats.hpp"

#include "annotations.hpp"
#include "cli/explain/explanations.hpp"
#include "cli/hashes.hpp"
#include "identity.hpp"
#include "json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace muster::cli {
namespace {

using Object = Json::Object;

/// To SARIF, `{0}` is a placeholder and `[text](target)` is a link.
Json message_of(std::string_view text) {
  const bool might_link = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (might_link && (c == '[' || c == ']' || c == '\\')) escaped += '\\';
    escaped += c;
  }
  return Object{{"text", std::move(escaped)}};
}

Json artifact_of(const std::string& path) {
  const std::string shown = checkout_path(path);
  const std::string drive = std::filesystem::path(shown).root_name().generic_string(); // as in "C:"
  std::string uri = shown.starts_with('/') ? "file://" : "";
  if (drive.ends_with(':')) uri = "file:///" + drive;
  for (const char c : shown.substr(drive.ends_with(':') ? drive.size() : 0)) {
    const bool plain =
        (c & 0x80) == 0 && (std::isalnum(c) != 0 || std::ranges::count(std::string_view("/-._~"), c) > 0);
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return Object{{"uri", std::move(uri)}};
}

Json locations_of(Object physical) { return Json::Array{Json(Object{{"physicalLocation", std::move(physical)}})}; }

Json rule_of(const Explanation& explanation) {
  const std::string help =
      fmt::format("{} For an example, run `muster explain {}`.", explanation.fix, explanation.code);
  const char* level = explanation.subject == Subject::warning ? "warning" : "error";
  return Object{{"id", explanation.code},
                {"shortDescription", message_of(explanation.summary)},
                {"fullDescription", message_of(explanation.reason)},
                {"help", message_of(help)},
                {"defaultConfiguration", Object{{"level", level}}}};
}

Object result_of(const content::Finding& finding, std::string_view level, const Card& card) {
  const content::Span span = finding.span;
  const Object region{{"startLine", span.line}, {"startColumn", span.column}, {"endColumn", span.column + span.length}};
  Object result{
      {"ruleId", finding.code},
      {"level", level},
      {"message", message_of(full_message(finding))},
      {"locations", locations_of({{"artifactLocation", artifact_of(card.file_of(finding))}, {"region", region}})}};
  if (const Explanation* rule = find_explanation(finding.code))
    result.emplace_back("ruleIndex", rule - explanations().data());
  return result;
}

struct SarifResults {
  Json::Array open;
  Json::Array waived;              ///< GitHub ignores `suppressions`, and would show these as open if they were results
  std::map<std::string, Int> seen; ///< how many results have each hash

  /// GitHub reads only this key. A finding in a base is one alert for each pack in which it is found.
  void add(Object result, const Card& card, const std::string& identity) {
    const std::string hash = hash_of(checkout_path(card.path) + '\n' + identity);
    result.emplace_back("partialFingerprints",
                        Object{{"primaryLocationLineHash", fmt::format("{}:{}", hash, ++seen[hash])}});
    open.emplace_back(std::move(result));
  }
};

void add_results(const Card& card, bool strict, SarifResults& results) {
  const std::vector<content::Finding> findings = all_findings(card);
  const std::vector<std::string> identities = identities_of(card.findings, card);
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const content::Finding& finding = findings[index];
    // The rows' problems come last. A pack has one for each guarantee, whose words may change with the seed.
    results.add(result_of(finding, name_of(severity_of(finding, card, strict)), card), card,
                index < identities.size() ? identities[index] : finding.code);
  }
  for (const Row& row : card.rows) {
    if (row.verdict != RowVerdict::waived) continue;
    Object result = result_of(*row.problem, "note", card);
    const Json suppression = Object{{"kind", "inSource"}, {"justification", content::printable(row.waiver)}};
    result.emplace_back("suppressions", Json::Array{suppression});
    results.waived.emplace_back(std::move(result));
  }
}

Json notification_of(const Unread& unread) {
  return Object{{"level", "error"},
                {"message", message_of(unread.problem)},
                {"locations", locations_of({{"artifactLocation", artifact_of(unread.path)}})}};
}

} // namespace

std::string sarif_report(const Checked& checked) {
  SarifResults results;
  for (const Card& card : checked.cards) add_results(card, checked.strict, results);
  const Object driver{{"name", "muster"}, {"version", MUSTER_VERSION}, {"rules", array_of(explanations(), rule_of)}};
  const Json invocation = Object{{"executionSuccessful", checked.unread.empty()},
                                 {"toolExecutionNotifications", array_of(checked.unread, notification_of)}};
  const Json run = Object{{"tool", Object{{"driver", driver}}},
                          {"invocations", Json::Array{invocation}},
                          {"columnKind", "unicodeCodePoints"},
                          {"results", std::move(results.open)},
                          {"properties", Object{{"waived", std::move(results.waived)}}}};
  return printed(Object{
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}, {"runs", Json::Array{run}}});
}

} // namespace muster::cli
