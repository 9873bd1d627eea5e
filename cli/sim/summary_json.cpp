#include "summary.hpp"

namespace muster::cli {
namespace {

Json cell_json(const sim::Ratio& ratio) {
  const std::optional<sim::Estimate> found = sim::estimate(ratio);
  if (!found) return {};
  const std::optional<Range<double>>& interval = found->interval;
  return Json::Object{{"value", found->value},
                      {"low", interval ? Json(interval->min) : Json()},
                      {"high", interval ? Json(interval->max) : Json()}};
}

/// A row with only one column is written as that figure, not as an object of columns.
Json sheet_json(const sim::Sheet& sheet) {
  Json::Object rows;
  for (const sim::Row& row : sheet.rows) {
    Json::Object cells;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      cells.emplace_back(sheet.columns[column].id, cell_json(row.cells[column]));
    }
    rows.emplace_back(row.label.id, cells.size() == 1 ? cells.front().second : Json(cells));
  }
  return rows;
}

Json fault_json(const MatchFault& fault) {
  return Json::Object{{"id", fault.id},     {"message", fault.message}, {"waived", fault.waived},
                      {"runs", fault.runs}, {"line", fault.line},       {"seed", std::to_string(fault.seed)},
                      {"t", fault.t.value}, {"witness", fault.witness}, {"cause", fault.cause},
                      {"fix", fault.fix}};
}

} // namespace

Json estimates_json(const std::vector<sim::Sheet>& sheets) {
  Json::Object tables;
  for (const sim::Sheet& sheet : sheets) {
    if (!sheet.subject) {
      tables.emplace_back(sheet.label.id, sheet_json(sheet));
      continue;
    }
    if (tables.empty() || tables.back().first != sheet.label.id) tables.emplace_back(sheet.label.id, Json::Object{});
    std::get<Json::Object>(tables.back().second.value).emplace_back(*sheet.subject, sheet_json(sheet));
  }
  return tables;
}

std::string summary_json(const Summary& summary) {
  const Series& series = summary.series;
  const Outcome& outcome = summary.outcome;
  const Pack& pack = series.document.pack;
  return printed(
      Json::Object{{"verdict", passed(outcome) ? "pass" : "fail"},
                   {"pack", pack.name},
                   {"mesh", summary.command.mesh},
                   {"players", series.plan.players},
                   {"difficulty", pack.difficulties[series.plan.difficulty].name},
                   {"ms", series.plan.length.value},
                   {"runs", series.runs},
                   {"seed", std::to_string(series.seed)},
                   {"inputs", outcome.inputs},
                   {"most_alive", outcome.most_alive},
                   {"routes_confirmed", series.plan.confirm_routes ? Json(outcome.host.routes_confirmed) : Json()},
                   {"faults", array_of(outcome.faults, fault_json)},
                   {"warnings", array_of(summary.notes, [](const std::string& note) { return note; })},
                   {"estimates", estimates_json(outcome.sheets)}});
}

} // namespace muster::cli
