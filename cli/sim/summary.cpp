#include "summary.hpp"

#include "cli/breaches.hpp"
#include "cli/witnesses.hpp"
#include "content/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster::cli {
namespace {

constexpr std::size_t most_rows = 16;

/// Formats a number with `decimals` places, but never rounds a positive number to 0.
std::string figure(double value, int decimals) {
  const std::string text = fmt::format("{:.{}f}", value, decimals);
  return value > 0 && text.find_first_not_of("0.") == std::string::npos ? fmt::format("{:.1g}", value) : text;
}

std::string cell_text(const sim::Ratio& ratio) {
  const std::optional<sim::Estimate> found = sim::estimate(ratio);
  if (!found) return "-";
  const bool percent = ratio.unit == sim::Unit::share || ratio.unit == sim::Unit::portion;
  const double scale = percent ? 100 : 1;
  const double value = found->value * scale;
  int decimals = value > 0 && value < 10 ? 1 : 0;
  if (!percent && value > 0 && value < 1) decimals = 2;

  std::string text = figure(value, decimals);
  if (percent && value < 100 && text == "100") text = fmt::format("{:.1f}", std::floor(value * 10) / 10);
  if (percent) text += '%';
  if (ratio.unit == sim::Unit::seconds || ratio.unit == sim::Unit::most_seconds) text += " s";
  if (!found->interval) return text;
  // The interval's ends are rounded outwards, so that rounding never narrows it.
  const double step = std::pow(10, decimals);
  const auto [low, high] = *found->interval;
  return fmt::format("{} ({:.{}f} to {:.{}f})", text, std::floor(low * scale * step + 1e-9) / step, decimals,
                     std::ceil(high * scale * step - 1e-9) / step, decimals);
}

std::string laid_out(const page::TextTable& table, std::size_t label_width, bool colour) {
  const auto line = [&](const std::string& label, const std::vector<std::string>& cells) {
    std::string text = fmt::format("{:<{}}", label, label_width);
    for (std::size_t column = 1; column < cells.size(); ++column) text += fmt::format("  {:<20}", cells[column]);
    return text.erase(text.find_last_not_of(' ') + 1);
  };
  std::string text = paint(line(table.title, table.columns), Ink::bold, colour) + '\n';
  for (const std::vector<std::string>& row : table.rows) text += line("  " + row.front(), row) + '\n';
  return text;
}

std::string caution(Int runs) {
  if (runs == 1) return "Estimates from scripted players. One run gives no interval: see --runs.";
  return fmt::format("Estimates from scripted players, with 95% intervals across {} runs.", runs);
}

std::string fault_text(const Summary& summary, const MatchFault& fault, bool colour) {
  std::string text =
      fmt::format("{}: in {} of {}, first with seed {} at {} s: {}\n", fault_head(fault.id, fault.waived, colour),
                  fault.runs, counted(summary.series.runs, "run"), fault.seed, content::format_seconds(fault.t),
                  content::printable(fault.message));
  if (!fault.waived) text += cause_and_fix_text(fault.cause, fault.fix);
  if (fault.witness)
    text += fmt::format("  {}\n", replay_command(summary.command.pack, summary.command.root, *fault.witness));
  return text;
}

std::string what_passed(const Outcome& outcome) {
  return outcome.faults.empty() ? "no guarantee broken" : "none but waived guarantees broken";
}

std::string verdict_text(const Summary& summary, bool colour) {
  const Outcome& outcome = summary.outcome;
  const auto errors = std::ranges::count(outcome.faults, false, &MatchFault::waived);
  const std::string verdict = errors > 0 ? counted(errors, "error") : what_passed(outcome);
  std::string text = fmt::format("{}: {} in {}; at most {} alive, of a hard cap of {}",
                                 pass_or_fail(errors == 0, colour), verdict, counted(outcome.inputs, "input"),
                                 outcome.most_alive, summary.series.document.pack.population.hard_cap);
  if (summary.series.plan.confirm_routes) text += "; " + counted(outcome.host.routes_confirmed, "route") + " confirmed";
  return text + '\n';
}

} // namespace

page::TextTable text_table(const sim::Sheet& sheet, std::size_t most) {
  std::vector<const sim::Row*> kept;
  for (const sim::Row& row : sheet.rows) kept.push_back(&row);
  std::ranges::stable_sort(kept, std::greater{}, [](const sim::Row* row) { return row->cells.front().part; });
  kept.resize(std::min(kept.size(), most));
  std::ranges::sort(kept);

  page::TextTable table{.title = sheet.label.text, .columns = {""}};
  if (sheet.subject) table.title += " " + content::ticked(*sheet.subject);
  for (const sim::Label& column : sheet.columns) table.columns.push_back(column.text);
  for (const sim::Row* row : kept) {
    std::vector<std::string>& cells = table.rows.emplace_back(std::vector{content::printable(row->label.text)});
    for (const sim::Ratio& cell : row->cells) cells.push_back(cell_text(cell));
  }
  return table;
}

std::string tables_text(const std::vector<sim::Sheet>& sheets, bool colour) {
  std::string text;
  for (const sim::Sheet& sheet : sheets) {
    const page::TextTable table = text_table(sheet, most_rows);
    std::size_t width = std::max<std::size_t>(32, table.title.size());
    for (const std::vector<std::string>& row : table.rows) width = std::max(width, row.front().size() + 2);
    text += '\n' + laid_out(table, width, colour);
    if (const std::size_t more = sheet.rows.size() - table.rows.size(); more > 0) {
      text += fmt::format("  and {} more, which --format json lists\n", more);
    }
  }
  return text;
}

bool passed(const Outcome& outcome) { return std::ranges::all_of(outcome.faults, &MatchFault::waived); }

std::vector<std::string> host_notes(const Outcome& outcome) {
  const sim::HostCounts& host = outcome.host;
  std::vector<std::string> notes;
  const auto note = [&](Int count, std::string_view noun, std::string_view rest) {
    if (count > 0) notes.push_back(fmt::format("{} {}", counted(count, noun), rest));
  };
  if (outcome.without_area * 2 > outcome.opportunities) {
    notes.emplace_back(
        "most opportunities found no player within reach: this stage has little room for the pack's ring");
  }
  if (host.failed_requests * 2 > host.requests) {
    notes.emplace_back("most placements failed: this stage has little room for the pack's ring, anchors or bodies");
  }
  note(outcome.refused, "placement", "that the stage found did not satisfy the rules");
  note(host.bosses_without_place, "stage", "ended without the boss, which had no place");
  note(host.bosses_without_route, "boss birth", "had no confirmed route; a boss is placed even so");
  note(host.fights_abandoned, "boss fight", "lasted too long, and the players left for the next stage");
  note(host.immobile, "birth", "could not move: off the navmesh, or beyond the crowd's capacity");
  return notes;
}

std::string setting_of(const Summary& summary) {
  const sim::Plan& plan = summary.series.plan;
  return fmt::format("{} on {}, difficulty {}", counted(plan.players, "player"),
                     content::printable(summary.command.mesh.value_or("the shipped stage")),
                     content::printable(summary.series.document.pack.difficulties[plan.difficulty].name));
}

std::vector<page::TextTable> text_tables(const Summary& summary) {
  std::vector<page::TextTable> tables;
  for (const sim::Sheet& sheet : summary.outcome.sheets) tables.push_back(text_table(sheet, sheet.rows.size()));
  if (!tables.empty()) tables.front().note = caution(summary.series.runs);
  if (summary.notes.empty()) return tables;
  tables.push_back({.title = "Warnings", .columns = {""}});
  for (const std::string& note : summary.notes) tables.back().rows.push_back({note});
  return tables;
}

page::Verdict page_verdict(const Summary& summary, std::uint64_t seed) {
  const std::string runs = counted(summary.series.runs, "run");
  std::string broken;
  for (const MatchFault& fault : summary.outcome.faults) {
    if (!fault.waived) broken += fmt::format("`{}` broke in {} of {}; ", fault.id, fault.runs, runs);
  }
  if (!broken.empty()) return {false, fmt::format("fail: {}this is the first to fail, seed {}", broken, seed)};
  return {true, fmt::format("pass: {} in {}", what_passed(summary.outcome), runs)};
}

std::string summary_text(const Summary& summary, bool colour) {
  const Series& series = summary.series;
  std::string text =
      fmt::format("{}: {} of {} min from seed {}, {}\n{}\n",
                  paint(content::printable(series.document.pack.name), Ink::bold, colour), counted(series.runs, "run"),
                  content::format_thousandths(series.plan.length.value / 60), series.seed, setting_of(summary),
                  paint(caution(series.runs), Ink::dim, colour));
  text += tables_text(summary.outcome.sheets, colour) + '\n';
  for (const std::string& note : summary.notes) {
    text += fmt::format("{}: {}\n", paint("warning", Ink::yellow, colour), content::printable(note));
  }
  for (const MatchFault& fault : summary.outcome.faults) text += fault_text(summary, fault, colour);
  return text + verdict_text(summary, colour);
}

} // namespace muster::cli
