#include "changes.hpp"

#include "cli/console.hpp"
#include "content/text.hpp"
#include "json.hpp"
#include "rules/overloaded.hpp"
#include "solver/questions/answer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace muster::cli {
namespace {

/// The most lines of each topic. They keep the Markdown to the size of a comment on a pull request.
constexpr std::size_t most_lines = 40;
constexpr std::size_t most_effects = 6;

constexpr auto headings = words("fields", "verdicts", "findings", "added and removed", "most alive at once",
                                "most purchased births", "earliest times", "odds of a fresh draw");

/// Whether the figure surely changed. If two brackets overlap, the true value may be the same in both.
bool is_certain(const Change& change) {
  const auto* before = std::get_if<Range<Int>>(&change.figures.before);
  const auto* after = std::get_if<Range<Int>>(&change.figures.after);
  return before == nullptr || after == nullptr || before->max < after->min || after->max < before->min;
}

std::string setting_in_words(const Setting& setting) {
  constexpr auto phases = words(" in stage ", " in the boss fight of ", " after the boss of ");
  std::string text = setting.at_ms ? fmt::format(" at {} s", content::format_seconds(Millis{*setting.at_ms})) : "";
  if (setting.stage) text.append(phases[index_of(setting.phase)]).append(content::ticked(*setting.stage));
  if (setting.profile) text += " during " + content::ticked(*setting.profile);
  if (setting.stage_number) text += fmt::format(" (number {})", *setting.stage_number);
  if (setting.players) text += " with " + counted(*setting.players, "player");
  for (const auto& [meter, value] : setting.meters)
    text += fmt::format(" with {} at {}", content::ticked(meter), value);
  return setting.difficulty ? text + " on " + content::ticked(*setting.difficulty) : text;
}

std::string figure_in_words(Topic topic, const Figure& figure, int digits) {
  const auto amount = [topic](Int value) {
    if (topic != Topic::earliest) return std::to_string(value);
    return value == solver::never ? "never" : content::format_seconds(Millis{value}) + " s";
  };
  const Overloaded say{
      [](std::monostate) { return std::string("absent"); },
      [](const std::string& word) { return word; },
      [&](Range<Int> ends) { return amount(ends.min) + (ends.min == ends.max ? "" : " to " + amount(ends.max)); },
      [digits](double chance) { return fmt::format("{:.{}g}%", chance * 100, digits); },
  };
  return std::visit(say, figure);
}

struct Line {
  std::string before;
  std::string after;
  std::string subject;
};

/// A chance gets as many digits as it takes to show that it moved.
Line line_of(const Change& change) {
  const char* doubt = is_certain(change) ? "" : " (undecided: it may not have moved)";
  Line line{.subject = change.subject + setting_in_words(change.setting) + doubt};
  for (int digits = 4; digits <= 12 && line.before == line.after; ++digits) {
    line.before = figure_in_words(change.topic, change.figures.before, digits);
    line.after = figure_in_words(change.topic, change.figures.after, digits);
  }
  return line;
}

struct Section {
  std::string_view heading;
  std::vector<Line> lines{};
  std::string rest{}; ///< what is not listed
};

/// How far an effect moved: a chance by its difference, and a bracket in proportion. One that may not have moved is 0.
double size_of(const Change& change) {
  if (change.topic == Topic::odds)
    return std::abs(std::get<double>(change.figures.after) - std::get<double>(change.figures.before));
  const auto* before = std::get_if<Range<Int>>(&change.figures.before);
  const auto* after = std::get_if<Range<Int>>(&change.figures.after);
  if (before == nullptr || after == nullptr) return 1;
  const auto [low, high] = std::minmax(before->min, after->min);
  return is_certain(change) ? 1 - static_cast<double>(low) / static_cast<double>(high) : 0;
}

/// Effects with the same subject share a line, which shows the largest of them. The largest lines come first.
Section section_of(Topic topic, std::vector<const Change*> changes) {
  const bool is_effect = topic >= Topic::peak;
  if (is_effect)
    std::ranges::stable_sort(changes, std::greater{}, [](const Change* change) { return size_of(*change); });
  std::vector<std::pair<const Change*, Int>> groups;
  std::map<std::string_view, std::size_t> group_of;
  for (const Change* change : changes) {
    const std::size_t group =
        is_effect ? group_of.emplace(change->subject, groups.size()).first->second : groups.size();
    if (group == groups.size()) groups.emplace_back(change, 0);
    ++groups[group].second;
  }
  Section section{headings[index_of(topic)]};
  Int left_out = 0;
  for (const auto& [largest, count] : groups) {
    // No field is left out, since the fields are what a reviewer must read.
    if (topic != Topic::field && section.lines.size() == (is_effect ? most_effects : most_lines)) {
      left_out += count;
      continue;
    }
    Line& line = section.lines.emplace_back(line_of(*largest));
    if (count > 1) line.subject += fmt::format(", and in {}", counted(count - 1, "other setting"));
  }
  if (left_out > 0) section.rest = fmt::format("and {} more, which --format json lists", left_out);
  return section;
}

std::vector<Section> sections_of(const Comparison& comparison) {
  std::array<std::vector<const Change*>, headings.size()> by_topic;
  for (const Change& change : comparison.changes) by_topic[index_of(change.topic)].push_back(&change);
  std::vector<Section> sections;
  for (std::size_t topic = 0; topic < by_topic.size(); ++topic) {
    if (!by_topic[topic].empty()) sections.push_back(section_of(static_cast<Topic>(topic), by_topic[topic]));
  }
  return sections;
}

std::string summary_of(const Comparison& comparison) {
  const Int moved = std::ranges::count_if(comparison.changes, is_certain);
  const Int open = std::ssize(comparison.changes) - moved;
  std::string text = counted(moved, "change");
  if (moved == 0) text = open == 0 && comparison.caveats.empty() ? "nothing moved" : "nothing is known to have moved";
  if (open > 0) text += fmt::format(", {} undecided", counted(open, "question"));
  if (comparison.identical) text += "; the compiled packs are identical";
  if (!comparison.identical && moved == 0) text += ", though the compiled packs differ";
  const auto [before, after] = comparison.verdicts;
  if (before == after) return text + fmt::format("; the verdict is still {}", name_of(after));
  return text + fmt::format("; the verdict goes from {} to {}", name_of(before), name_of(after));
}

/// Escapes all that could be markup, a link or a mention. Only a plain name between backticks stays code.
std::string markdown(std::string_view text) {
  const auto is_plain = [](char c) {
    return (c & 0x80) != 0 || std::isalnum(c) != 0 || std::string_view("_-./").find(c) != std::string_view::npos;
  };
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::size_t end = c == '`' ? text.find('`', at + 1) : std::string_view::npos;
    if (end != std::string_view::npos && end > at + 1 &&
        std::ranges::all_of(text.substr(at + 1, end - at - 1), is_plain)) {
      safe += text.substr(at, end - at + 1);
      at = end;
    } else if (c == '@' || c == '#') {
      safe += fmt::format("&#{};&#8203;", static_cast<int>(c)); // GitHub finds mentions after it has undone escapes
    } else if (std::string_view("\\`*_~[]<>|&$").find(c) != std::string_view::npos ||
               ((c == ':' || c == '.') && at + 1 < text.size() && text[at + 1] != ' ')) {
      safe += fmt::format("&#{};", static_cast<int>(c));
    } else {
      safe += c;
    }
  }
  return safe;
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

Json change_json(const Change& change) {
  const Setting& setting = change.setting;
  Json::Object object{{"topic", name_of(change.topic)}, {"kind", change.kind}, {"name", change.name}};
  if (setting.stage) object.insert(object.end(), {{"stage", setting.stage}, {"phase", name_of(setting.phase)}});
  if (setting.stage_number) object.emplace_back("stage_number", setting.stage_number);
  if (setting.players) object.emplace_back("players", setting.players);
  if (setting.difficulty) object.emplace_back("difficulty", setting.difficulty);
  if (setting.profile) object.emplace_back("profile", setting.profile);
  Json::Object meters;
  for (const auto& [meter, value] : setting.meters) meters.emplace_back(meter, value);
  if (!meters.empty()) object.emplace_back("meters", std::move(meters));
  if (setting.at_ms) object.emplace_back("at_ms", setting.at_ms);
  object.insert(object.end(), {{"old", figure_json(change.figures.before)},
                               {"new", figure_json(change.figures.after)},
                               {"certain", is_certain(change)},
                               {"subject", change.subject + setting_in_words(setting)}});
  return object;
}

} // namespace

std::string changes_text(const Comparison& comparison, bool colour) {
  std::string text = fmt::format("{} -> {}\n", content::printable(comparison.paths.before),
                                 content::printable(comparison.paths.after));
  for (const Section& section : sections_of(comparison)) {
    // One long list does not push every other line apart.
    const auto widened = [](std::size_t most, const std::string& figure) {
      return figure.size() > 24 ? most : std::max(most, figure.size());
    };
    Both<std::size_t> width;
    for (const Line& line : section.lines)
      width = {widened(width.before, line.before), widened(width.after, line.after)};
    text += '\n' + paint(section.heading, Ink::bold, colour) + '\n';
    for (const Line& line : section.lines)
      text += fmt::format("  {:>{}} -> {:<{}}  {}\n", line.before, width.before, line.after, width.after, line.subject);
    if (!section.rest.empty()) text += "  " + section.rest + '\n';
  }
  text += '\n';
  for (const std::string& caveat : comparison.caveats)
    text += paint("note", Ink::yellow, colour) + ": " + caveat + '\n';
  return text + paint(summary_of(comparison), Ink::bold, colour) + '\n';
}

std::string changes_markdown(const Comparison& comparison) {
  const auto cell = [](const std::string& figure) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(figure[0])) != 0 &&
                           figure.find_first_not_of("0123456789.% stonevr+-") == std::string::npos;
    return is_number ? figure : markdown(figure);
  };
  const auto path = [](const std::string& name) { return markdown('`' + content::printable(name) + '`'); };
  std::string text = fmt::format("### {} → {}\n\n**{}**\n", path(comparison.paths.before), path(comparison.paths.after),
                                 summary_of(comparison));
  for (const Section& section : sections_of(comparison)) {
    text += fmt::format("\n| {} | old | new |\n|---|---|---|\n", section.heading);
    for (const Line& line : section.lines)
      text += fmt::format("| {} | {} | {} |\n", markdown(line.subject), cell(line.before), cell(line.after));
    if (!section.rest.empty()) text += fmt::format("| {} | | |\n", section.rest);
  }
  for (const std::string& caveat : comparison.caveats) text += fmt::format("\n> {}\n", caveat);
  return text;
}

std::string changes_json(const Comparison& comparison) {
  const auto version = [](const std::string& path, Result verdict) {
    return Json::Object{{"path", path}, {"verdict", name_of(verdict)}};
  };
  return printed(Json::Object{{"old", version(comparison.paths.before, comparison.verdicts.before)},
                              {"new", version(comparison.paths.after, comparison.verdicts.after)},
                              {"identical", comparison.identical},
                              {"changes", array_of(comparison.changes, change_json)},
                              {"left_out", array_of(comparison.caveats, [](const std::string& note) { return note; })},
                              {"summary", summary_of(comparison)}});
}

} // namespace muster::cli
