#include "formats.hpp"

#include "json.hpp"

#include <functional>

namespace muster::cli {
namespace {

void describe(Json::Object& object, const content::Finding& finding, const Card& card) {
  object.insert(object.end(), {{"file", card.file_of(finding)},
                               {"line", finding.span.line},
                               {"column", finding.span.column},
                               {"message", finding.message},
                               {"notes", array_of(finding.notes, [](const std::string& note) { return note; })},
                               {"help", finding.help}});
}

Json finding_json(const content::Finding& finding, const Card& card) {
  Json::Object object{{"code", finding.code}, {"severity", name_of(finding.severity)}};
  describe(object, finding, card);
  if (finding.witness) object.emplace_back("witness", *finding.witness);
  return object;
}

Json situation_json(const properties::Reached& reached) {
  return Json::Object{{"situation", reached.situation}, {"times", reached.times}, {"required", reached.required}};
}

Json row_json(const Row& row, const Card& card) {
  Json::Object object{{"id", promise_of(row.guarantee).id}, {"verdict", name_of(row.verdict)}};
  if (row.witness) object.emplace_back("witness", *row.witness);
  if (row.twin) object.emplace_back("twin", *row.twin);
  if (row.verdict == RowVerdict::waived) object.emplace_back("reason", row.waiver);
  if (row.problem) describe(object, *row.problem, card);
  if (!row.over.empty()) object.emplace_back("scope", row.over);
  if (!row.leaves_out.empty())
    object.emplace_back("leaves_out", array_of(row.leaves_out, [](const std::string& text) { return text; }));
  object.emplace_back("obligations", row.obligations);
  object.emplace_back("coverage", array_of(row.situations, situation_json));
  return object;
}

Json expected_json(const Expected& expected) {
  Json::Object object{{"verdict", name_of(expected.result)},
                      {"answer", expected.answer},
                      {"witness", expected.witness},
                      {"scope", expected.range}};
  if (const std::optional<ChanceEstimate>& estimate = expected.estimate) {
    object.insert(object.end(), {{"chance", estimate->share},
                                 {"low", estimate->interval.min},
                                 {"high", estimate->interval.max},
                                 {"runs", estimate->runs}});
  }
  return object;
}

Json card_json(const Card& card) {
  return Json::Object{
      {"path", card.path},
      {"files", array_of(card.files, std::mem_fn(&parts::FileText::path))},
      {"verdict", name_of(card.result)},
      {"guarantees", array_of(card.rows, [&](const Row& row) { return row_json(row, card); })},
      {"findings",
       array_of(card.findings, [&](const content::Finding& finding) { return finding_json(finding, card); })},
      {"expectations", array_of(card.expectations, expected_json)},
      {"runs", card.runs},
      {"steps", card.steps}};
}

} // namespace

std::string json_report(const Checked& checked) {
  const auto passed_json = [](const PassedOver& file) {
    return Json::Object{{"path", file.path}, {"reason", name_of(file.why)}};
  };
  return printed(Json::Object{{"packs", array_of(checked.cards, card_json)},
                              {"passed_over", array_of(checked.passed_over, passed_json)}});
}

} // namespace muster::cli
