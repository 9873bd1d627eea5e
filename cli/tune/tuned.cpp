#include "tuned.hpp"

#include "cli/console.hpp"
#include "cli/formats/changes.hpp"
#include "content/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace muster::cli {
namespace {

/// The findings that keep the card from passing, or with `warnings` all of them.
std::vector<std::string> complaints_of(const Card& card, bool warnings) {
  std::vector<std::string> lines;
  const std::vector<content::Finding> findings = all_findings(card);
  const bool has_error = std::ranges::count(findings, content::Severity::error, &content::Finding::severity) > 0;
  for (const content::Finding& finding : findings) {
    if (warnings || !has_error || finding.severity == content::Severity::error)
      lines.push_back(
          fmt::format("{}[{}]: {}", name_of(finding.severity), finding.code, content::printable(finding.message)));
  }
  return lines;
}

std::string listed_under(std::string_view heading, std::vector<std::string> lines, bool colour) {
  constexpr std::size_t most = 10;
  if (lines.empty()) return "";
  if (const std::size_t count = lines.size(); count > most) {
    lines.resize(most);
    lines.push_back(fmt::format("and {} more", count - most));
  }
  return fmt::format("{}\n  {}\n\n", paint(heading, Ink::bold, colour), fmt::join(lines, "\n  "));
}

std::vector<std::string> edit_lines(const Tuned& tuned) {
  std::vector<std::string> lines;
  for (const auto& [field, values] : tuned.edit)
    lines.push_back(fmt::format("{} -> {}  {}", values.before, values.after, content::ticked(field)));
  return lines;
}

std::string found_text(const Tuned& tuned, bool colour) {
  const auto& [before, after] = tuned.cards;
  std::vector<std::string> answers;
  for (std::size_t row = 0; row < after.expectations.size(); ++row) {
    if (before.expectations[row].result != Result::pass) answers.push_back(after.expectations[row].answer);
  }
  std::vector<std::string> warnings = complaints_of(after, true);
  const std::vector<std::string> known = complaints_of(before, true);
  std::erase_if(warnings, [&](const std::string& warning) { return std::ranges::count(known, warning) > 0; });
  const std::string path = content::printable(fmt::format("{}", fmt::join(tuned.files, " and ")));
  const std::string caution =
      tuned.edits_base
          ? paint("note", Ink::yellow, colour) + ": this edits the base, so check that pack and its other add-ons too\n"
          : "";
  return listed_under("the edit", edit_lines(tuned), colour) + tuned.patch + '\n' +
         listed_under("with it", answers, colour) + listed_under("new warnings", warnings, colour) +
         pace_text(tuned.effects, colour) + caution + '\n' +
         fmt::format("{}: with this edit, `check` passes on the usual seeds and on fresh ones; {}\n",
                     paint("found", Ink::green, colour), tuned.written ? "wrote " + path : "add --write to make it");
}

std::string not_found_text(const Tuned& tuned, bool colour) {
  if (!tuned.obstacle.empty()) return fmt::format("{}: {}\n", paint("no edit found", Ink::red, colour), tuned.obstacle);
  std::vector<std::string> fields;
  std::ranges::transform(tuned.fields_tried, std::back_inserter(fields), content::ticked);
  std::string text = listed_under("fields tried", fields, colour);
  if (tuned.edit.empty()) {
    text += "no change to them brought the pack any nearer\n\n";
  } else {
    text += listed_under("the nearest edit", edit_lines(tuned), colour) +
            listed_under("which still leaves", complaints_of(tuned.cards.after, false), colour);
  }
  text += fmt::format("{}: none of {} to {} makes the pack pass", paint("no edit found", Ink::red, colour),
                      counted(tuned.edits_tried, "edit"), counted(std::ssize(fields), "field"));
  if (tuned.out_of_time) text += "; the time limit stopped the search";
  if (tuned.fields_left_out > 0)
    text += fmt::format("; --vary can name one of the {} that were left out", tuned.fields_left_out);
  return text + '\n';
}

} // namespace

std::string tuned_text(const Tuned& tuned, bool colour) {
  const Card& before = tuned.cards.before;
  const std::string path = content::printable(before.path);
  if (tuned.mending == Mending::not_needed)
    return fmt::format("{}: {} needs no edit\n", pass_or_fail(true, colour), path);
  return listed_under(path + (before.result == Result::fail ? " fails" : " is undecided"), complaints_of(before, false),
                      colour) +
         (tuned.mending == Mending::found ? found_text(tuned, colour) : not_found_text(tuned, colour));
}

std::string tuned_json(const Tuned& tuned) {
  const auto change_json = [](const FieldChange& change) {
    return Json::Object{{"field", change.field}, {"old", change.values.before}, {"new", change.values.after}};
  };
  const auto strings = [](const std::vector<std::string>& all) { return array_of(all, std::identity{}); };
  const bool found = tuned.mending == Mending::found;
  return printed(Json::Object{{"path", tuned.cards.before.path},
                              {"result", name_of(tuned.mending)},
                              {"edit", found ? array_of(tuned.edit, change_json) : Json::Array{}},
                              {"nearest", found ? Json::Array{} : array_of(tuned.edit, change_json)},
                              {"patch", tuned.patch},
                              {"files", strings(tuned.files)},
                              {"written", tuned.written},
                              {"before", strings(complaints_of(tuned.cards.before, true))},
                              {"after", strings(complaints_of(tuned.cards.after, true))},
                              {"pace", pace_json(tuned.effects)},
                              {"fields_tried", strings(tuned.fields_tried)},
                              {"edits_tried", tuned.edits_tried},
                              {"obstacle", tuned.obstacle.empty() ? Json() : Json(tuned.obstacle)},
                              {"out_of_time", tuned.out_of_time}});
}

} // namespace muster::cli
