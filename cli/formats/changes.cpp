#include "changes.hpp"

#include "change_lines.hpp"
#include "cli/console.hpp"
#include "content/text.hpp"
#include "json.hpp"
#include "markdown.hpp"
#include "rules/overloaded.hpp"
#include "solver/questions/answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace muster::cli {
namespace {

constexpr std::size_t most_lines = 40;     ///< of verdicts, of findings, and of things added and removed
constexpr std::size_t most_effects = 6;    ///< of each exact topic in the text, and of all together in the Markdown
constexpr std::size_t most_paces = 5;      ///< in the Markdown
constexpr std::size_t most_of_a_topic = 2; ///< likewise, of each exact topic
constexpr std::size_t most_contents = 4;   ///< likewise

/// No field is left out, since the fields are what a reviewer must read.
std::size_t room_for(const Section& section) {
  if (section.topic == Topic::field) return section.lines.size();
  return section.topic >= Topic::peak ? most_effects : most_lines;
}

std::string more_in_json(Int count) { return fmt::format("and {} more, which --format json lists", count); }

std::string section_text(Section section, bool colour) {
  const Int left_out = cut_to(section.lines, room_for(section));
  // One long list does not push every other line apart.
  const auto widened = [](std::size_t most, const std::string& figure) {
    return figure.size() > 24 ? most : std::max(most, figure.size());
  };
  Both<std::size_t> width;
  for (const ChangeLine& line : section.lines)
    width = {widened(width.before, line.before), widened(width.after, line.after)};
  std::string text = paint(section.heading, Ink::bold, colour) + '\n';
  for (const ChangeLine& line : section.lines)
    text += fmt::format("  {:>{}} -> {:<{}}  {}\n", line.before, width.before, line.after, width.after, line.subject);
  return left_out > 0 ? text + "  " + more_in_json(left_out) + '\n' : text;
}

std::vector<std::string> notes_on(const Comparison& comparison) {
  std::vector<std::string> notes = comparison.caveats;
  if (!comparison.paced.empty()) notes.push_back(pace_note(comparison));
  return notes;
}

std::string files_in_words(const Comparison& comparison) {
  std::vector<std::string> names;
  for (const ChangedFile& file : comparison.files)
    names.push_back(fmt::format("`{}`{}", content::printable(file.path), file.is_of_base ? " (its base)" : ""));
  return fmt::format("changed files: {}", fmt::join(names, ", "));
}

/// The few effects that a reviewer should see: the pace, and then the largest of each exact topic in turn.
struct Noticed {
  std::vector<ChangeLine> lines;
  Int left_out = 0;
};

Noticed noticed_in(const std::vector<Section>& sections) {
  constexpr auto topics = words("most alive: ", "most births in ", "earliest ", "odds of ");
  std::multimap<std::size_t, ChangeLine> by_rank;
  Noticed noticed;
  for (const Section& section : sections) {
    if (section.topic && section.topic < Topic::peak) continue;
    for (std::size_t rank = 0; rank < section.lines.size(); ++rank) {
      ChangeLine line = section.lines[rank];
      if (section.topic) line.subject.insert(0, topics[index_of(*section.topic) - index_of(Topic::peak)]);
      if (!line.certain || (section.topic && rank >= most_of_a_topic)) {
        noticed.left_out += line.changes;
      } else {
        by_rank.emplace(section.topic || rank >= most_paces ? rank + 1 : 0, std::move(line));
      }
    }
  }
  for (auto& [rank, line] : by_rank) noticed.lines.push_back(std::move(line));
  noticed.left_out += cut_to(noticed.lines, most_effects);
  return noticed;
}

Json figure_json(const Figure& figure) {
  const auto end = [](Int value) { return value == solver::never ? Json() : Json(value); };
  const Overloaded convert{
      [](std::monostate) { return Json(); },
      [&](Range<Int> ends) {
        return Json(Json::Object{{"low", end(ends.min)}, {"high", end(ends.max)}});
      },
      [](const auto& plain) { return Json(plain); },
  };
  return std::visit(convert, figure);
}

void add_setting(Json::Object& object, const Setting& setting) {
  if (setting.stage) object.insert(object.end(), {{"stage", setting.stage}, {"phase", name_of(setting.phase)}});
  if (setting.stage_number) object.emplace_back("stage_number", setting.stage_number);
  if (setting.players) object.emplace_back("players", setting.players);
  if (setting.difficulty) object.emplace_back("difficulty", setting.difficulty);
  if (setting.profile) object.emplace_back("profile", setting.profile);
  Json::Object meters;
  for (const auto& [meter, value] : setting.meters) meters.emplace_back(meter, value);
  if (!meters.empty()) object.emplace_back("meters", std::move(meters));
  if (setting.at_ms) object.emplace_back("at_ms", setting.at_ms);
}

Json change_json(const Change& change) {
  Json::Object object{{"topic", name_of(change.topic)}, {"kind", change.kind}, {"name", change.name}};
  add_setting(object, change.setting);
  object.insert(object.end(), {{"old", figure_json(change.figures.before)},
                               {"new", figure_json(change.figures.after)},
                               {"certain", is_certain(change)},
                               {"subject", change.subject + setting_in_words(change.setting)}});
  return object;
}

std::string markdown_table(std::string_view heading, const std::vector<ChangeLine>& lines) {
  const auto cell = [](const std::string& figure) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(figure[0])) != 0 &&
                           figure.find_first_not_of("0123456789.% stonevr+-") == std::string::npos;
    return is_number ? figure : markdown(figure);
  };
  std::string text = lines.empty() ? "" : fmt::format("\n| {} | old | new |\n|---|---|---|\n", heading);
  for (const ChangeLine& line : lines)
    text += fmt::format("| {} | {} | {} |\n", markdown(line.subject), cell(line.before), cell(line.after));
  return text;
}

} // namespace

std::string pace_text(const Comparison& comparison, bool colour) {
  std::string text;
  for (const Section& section : sections_of(comparison)) {
    if (!section.topic) text = section_text(section, colour);
  }
  return comparison.paced.empty() ? text
                                  : text + paint("note", Ink::yellow, colour) + ": " + pace_note(comparison) + '\n';
}

Json pace_json(const Comparison& comparison) {
  const auto move_json = [](const PaceChange& change) {
    const auto finite = [](double mean) { return std::isfinite(mean) ? Json(mean) : Json(); };
    Json::Object object{{"figure", name_of(change.figure)}};
    if (!change.tier.empty()) object.emplace_back("tier", change.tier);
    add_setting(object, change.setting);
    object.insert(object.end(), {{"old", finite(change.means.before)},
                                 {"new", finite(change.means.after)},
                                 {"subject", pace_in_words(change) + setting_in_words(change.setting)}});
    return object;
  };
  if (comparison.paced.empty()) return {};
  return Json::Object{{"scope", comparison.paced}, {"changes", array_of(comparison.pace, move_json)}};
}

std::string changes_text(const Comparison& comparison, bool colour) {
  std::string text = fmt::format("{} -> {}\n", content::printable(comparison.paths.before),
                                 content::printable(comparison.paths.after));
  if (!comparison.files.empty()) text += files_in_words(comparison) + '\n';
  text += '\n';
  for (const Section& section : sections_of(comparison)) text += section_text(section, colour) + '\n';
  for (const std::string& note : notes_on(comparison)) text += paint("note", Ink::yellow, colour) + ": " + note + '\n';
  return text + paint(summary_of(comparison), Ink::bold, colour) + '\n';
}

std::string changes_markdown(const Comparison& comparison) {
  const auto path = [](const std::string& name) { return markdown('`' + content::printable(name) + '`'); };
  std::string text = fmt::format("### {} → {}: {}\n", path(comparison.paths.before), path(comparison.paths.after),
                                 summary_of(comparison));
  if (!comparison.files.empty()) text += '\n' + markdown(files_in_words(comparison)) + '\n';
  std::vector<Section> sections = sections_of(comparison);
  auto [effects, left_out] = noticed_in(sections);
  std::vector<ChangeLine> checks;
  std::vector<ChangeLine> noticed;
  for (Section& section : sections) {
    if (!section.topic || section.topic >= Topic::peak) continue;
    // The fields show these already, and no player notices them.
    std::erase_if(section.lines, [](const ChangeLine& line) {
      return line.subject.starts_with("expectation: ") || line.subject.starts_with("waiver ");
    });
    left_out += cut_to(section.lines, section.topic == Topic::content ? most_contents : room_for(section));
    if (section.topic == Topic::field) text += markdown_table("fields", section.lines);
    if (section.topic != Topic::field)
      std::ranges::move(section.lines, std::back_inserter(section.topic == Topic::content ? noticed : checks));
  }
  std::ranges::move(effects, std::back_inserter(noticed));
  text += markdown_table("what `check` says", checks) + markdown_table("what a player will notice", noticed);
  std::vector<std::string> notes = notes_on(comparison);
  if (left_out > 0) notes.insert(notes.begin(), more_in_json(left_out));
  return notes.empty() ? text : text + fmt::format("\n> {}\n", fmt::join(notes, "; "));
}

std::string changes_html(const Comparison& comparison, const std::vector<page::ManyMatches>& curves) {
  std::vector<page::TextTable> tables;
  for (Section& section : sections_of(comparison)) {
    const Int left_out = cut_to(section.lines, std::max(room_for(section), most_lines));
    page::TextTable& table =
        tables.emplace_back(page::TextTable{std::string(section.heading), "", {"", "before", "after"}});
    if (left_out > 0) table.note = more_in_json(left_out);
    for (const ChangeLine& line : section.lines) table.rows.push_back({line.subject, line.before, line.after});
  }
  if (const std::vector<std::string> notes = notes_on(comparison); !notes.empty())
    tables.push_back({"notes", fmt::format("{}", fmt::join(notes, "; "))});
  return page::matches_html(fmt::format("{} → {}: {}", content::printable(comparison.paths.before),
                                        content::printable(comparison.paths.after), summary_of(comparison)),
                            curves, tables);
}

Json changes_json(const Comparison& comparison) {
  const auto version = [](const std::string& path, Result verdict) {
    return Json::Object{{"path", path}, {"verdict", name_of(verdict)}};
  };
  return Json::Object{{"old", version(comparison.paths.before, comparison.verdicts.before)},
                      {"new", version(comparison.paths.after, comparison.verdicts.after)},
                      {"identical", comparison.identical},
                      {"changes", array_of(comparison.changes, change_json)},
                      {"pace", pace_json(comparison)},
                      {"left_out", array_of(comparison.caveats, [](const std::string& note) { return note; })},
                      {"summary", summary_of(comparison)}};
}

} // namespace muster::cli
