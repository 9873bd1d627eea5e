#include "formats.hpp"

#include "json.hpp"

namespace muster::cli {
namespace {

void describe(Json::Object& object, const content::Finding& finding) {
  object.insert(object.end(), {{"line", finding.span.line},
                               {"column", finding.span.column},
                               {"message", finding.message},
                               {"notes", array_of(finding.notes, [](const std::string& note) { return note; })},
                               {"help", finding.help}});
}

Json finding_json(const content::Finding& finding) {
  Json::Object object{{"code", finding.code}, {"severity", name_of(finding.severity)}};
  describe(object, finding);
  if (finding.witness) object.emplace_back("witness", *finding.witness);
  return object;
}

Json situation_json(const properties::Reached& reached) {
  return Json::Object{{"situation", reached.situation}, {"times", reached.times}, {"required", reached.required}};
}

Json row_json(const Row& row) {
  Json::Object object{{"id", promise_of(row.guarantee).id}, {"verdict", name_of(row.verdict)}};
  if (row.witness) object.emplace_back("witness", *row.witness);
  if (row.twin) object.emplace_back("twin", *row.twin);
  if (row.verdict == RowVerdict::waived) object.emplace_back("reason", row.waiver);
  if (row.problem) describe(object, *row.problem);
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
  return Json::Object{{"path", card.path},
                      {"verdict", name_of(card.result)},
                      {"guarantees", array_of(card.rows, row_json)},
                      {"findings", array_of(card.findings, finding_json)},
                      {"expectations", array_of(card.expectations, expected_json)},
                      {"runs", card.runs},
                      {"steps", card.steps}};
}

} // namespace

std::string json_report(const std::vector<Card>& cards) {
  return printed(Json::Object{{"packs", array_of(cards, card_json)}});
}

} // namespace muster::cli
