#include "change_lines.hpp"

#include "cli/chance/words.hpp"
#include "cli/console.hpp"
#include "content/text.hpp"
#include "rules/overloaded.hpp"
#include "solver/questions/answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace muster::cli {
namespace {

constexpr auto headings = words("fields", "verdicts", "findings", "added and removed", "most alive at once",
                                "most purchased births", "earliest times", "odds of a fresh draw");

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

/// A chance gets as many digits as it takes to show that it moved.
ChangeLine line_of(const Change& change) {
  const char* doubt = is_certain(change) ? "" : " (undecided: it may not have moved)";
  ChangeLine line{.subject = change.subject + setting_in_words(change.setting) + doubt, .certain = is_certain(change)};
  for (int digits = 4; digits <= 12 && line.before == line.after; ++digits) {
    line.before = figure_in_words(change.topic, change.figures.before, digits);
    line.after = figure_in_words(change.topic, change.figures.after, digits);
  }
  return line;
}

/// A mean gets three digits, or as many more as it takes to show that it moved.
ChangeLine line_of(const PaceChange& change) {
  const auto say = [&](double mean, int digits) {
    if (change.figure == Pace::met) return percent_in_words(mean);
    if (mean == quick::never) return std::string("never");
    const int whole_digits = mean >= 1 ? static_cast<int>(std::log10(mean)) + 1 : 1;
    const bool in_seconds = change.figure == Pace::silence || change.figure == Pace::first;
    return fmt::format("{:.{}f}{}", mean, std::max(digits - whole_digits, 0), in_seconds ? " s" : "");
  };
  ChangeLine line{.subject = pace_in_words(change) + setting_in_words(change.setting)};
  for (int digits = 3; digits <= 9 && line.before == line.after; ++digits) {
    line.before = say(change.means.before, digits);
    line.after = say(change.means.after, digits);
  }
  return line;
}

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
template <class Effect> std::vector<ChangeLine> lines_of_effects(std::vector<Effect> effects, auto subject_of) {
  std::ranges::stable_sort(effects, std::greater{}, [](const Effect& effect) { return size_of(effect); });
  std::vector<ChangeLine> lines;
  std::map<std::string, std::size_t> line_for;
  for (const Effect& effect : effects) {
    const auto [known, is_new] = line_for.emplace(std::invoke(subject_of, effect), lines.size());
    if (is_new) lines.push_back(line_of(effect));
    if (!is_new) ++lines[known->second].changes;
  }
  for (ChangeLine& line : lines) {
    if (line.changes > 1) line.subject += fmt::format(", and in {}", counted(line.changes - 1, "other setting"));
  }
  return lines;
}

} // namespace

std::vector<Section> sections_of(const Comparison& comparison) {
  std::array<std::vector<Change>, headings.size()> by_topic;
  for (const Change& change : comparison.changes) by_topic[index_of(change.topic)].push_back(change);
  std::vector<Section> sections;
  for (std::size_t index = 0; index < by_topic.size(); ++index) {
    const auto topic = static_cast<Topic>(index);
    if (topic == Topic::peak)
      sections.push_back({std::nullopt, "pace", lines_of_effects(comparison.pace, pace_in_words)});
    std::vector<ChangeLine>& lines = sections.emplace_back(Section{topic, headings[index]}).lines;
    if (topic >= Topic::peak) {
      lines = lines_of_effects(by_topic[index], &Change::subject);
    } else {
      for (const Change& change : by_topic[index]) lines.push_back(line_of(change));
    }
  }
  std::erase_if(sections, [](const Section& section) { return section.lines.empty(); });
  return sections;
}

Int cut_to(std::vector<ChangeLine>& lines, std::size_t most) {
  Int left_out = 0;
  for (; lines.size() > most; lines.pop_back()) left_out += lines.back().changes;
  return left_out;
}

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

std::string pace_in_words(const PaceChange& change) {
  constexpr auto subjects =
      words("births a minute", "the mean population", "the peak population", "the longest silence",
            "the first birth of tier {}", "matches with a birth of tier {}");
  return fmt::format(fmt::runtime(subjects[index_of(change.figure)]), content::ticked(change.tier));
}

std::string pace_note(const Comparison& comparison) {
  if (comparison.paced.empty()) return "";
  return (comparison.pace.empty() ? "the pace did not move beyond chance in " : "the pace is the mean of ") +
         comparison.paced;
}

std::string summary_of(const Comparison& comparison) {
  const Int certain = std::ranges::count_if(comparison.changes, is_certain);
  const Int open = std::ssize(comparison.changes) - certain;
  const Int moved = certain + std::ssize(comparison.pace);
  std::string text = counted(moved, "change");
  if (moved == 0) text = open == 0 && comparison.caveats.empty() ? "nothing moved" : "nothing is known to have moved";
  if (open > 0) text += fmt::format(", {} undecided", counted(open, "question"));
  if (comparison.identical) text += "; the compiled packs are identical";
  if (!comparison.identical && moved == 0) text += ", though the compiled packs differ";
  const auto [before, after] = comparison.verdicts;
  if (before == after) return text + fmt::format("; the verdict is still {}", name_of(after));
  return text + fmt::format("; the verdict goes from {} to {}", name_of(before), name_of(after));
}

} // namespace muster::cli
