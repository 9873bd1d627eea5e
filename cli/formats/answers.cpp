#include "answers.hpp"

#include "cli/console.hpp"
#include "cli/witnesses.hpp"
#include "cli/wording.hpp"
#include "content/text.hpp"
#include "engine/trace/describe.hpp"
#include "json.hpp"
#include "rules/names.hpp"

#include <fmt/format.h>

namespace muster::cli {
namespace {

std::string threshold_in_words(const Pack& pack, const Answered& answered) {
  const Int threshold = *answered.threshold;
  return threshold == pack.population.hard_cap ? fmt::format("the hard cap of {}", threshold)
                                               : std::to_string(threshold);
}

std::string verdict_line(const Pack& pack, const Answered& answered, bool colour) {
  const std::string what = threshold_in_words(pack, answered);
  const std::optional<bool> over = exceeds(answered);
  if (!over) return paint("undecided", Ink::yellow, colour) + ": it may or may not exceed " + what;
  return *over ? paint("yes", Ink::red, colour) + ": it can exceed " + what
               : paint("no", Ink::green, colour) + ": it can never exceed " + what;
}

std::string percent(double chance) { return fmt::format("{:8.4f}%", chance * 100); }

bool has_groups(const solver::Odds& odds) { return !odds.groups.empty() || odds.stranded > 0 || !odds.groups_complete; }

} // namespace

std::string labelled(std::string_view label, const std::string& text, bool colour) {
  return text.empty()
             ? ""
             : fmt::format("  {} {}\n", paint(fmt::format("{:<8}", fmt::format("{}:", label)), Ink::dim, colour),
                           content::printable(text));
}

std::optional<bool> exceeds(const Answered& answered) {
  if (answered.bracket.low > *answered.threshold) return true;
  return answered.bracket.high <= *answered.threshold ? std::optional(false) : std::nullopt;
}

engine::Shows shows_of(const content::Document& document, const Answered& answered) {
  const solver::Advice& advice = answered.bracket.advice;
  engine::Shows shows{engine::Gravity::note, std::string(ask_questions[answered.question.index()]),
                      answer_in_words(document.pack, answered.question, answered.scope, answered.bracket),
                      advice.cause};
  if (!advice.help.empty()) shows.fix = document.locations.cite(advice.help, advice.field);
  if (answered.threshold && exceeds(answered).value_or(false)) {
    shows.severity = engine::Gravity::error;
    shows.message += fmt::format(", which exceeds {}", threshold_in_words(document.pack, answered));
  }
  return shows;
}

std::string answer_text(const content::Document& document, const Answered& answered, bool colour) {
  const solver::Advice& advice = answered.bracket.advice;
  const content::FileNames& files = document.locations.files();
  std::string text = answered.threshold ? verdict_line(document.pack, answered, colour) + '\n' : "";
  text += paint(answer_in_words(document.pack, answered.question, answered.scope, answered.bracket), Ink::bold, colour);
  const char* unclosed =
      answered.out_of_time ? " (the time limit stopped the search)\n" : " (the search could not close the gap)\n";
  text += is_exact(answered.bracket) ? " (exact)\n" : unclosed;
  text += labelled("over", range_in_words(document.pack, answered.question, answered.scope), colour);
  text += labelled("why", advice.cause, colour);
  if (!advice.help.empty()) {
    const content::Span span = document.locations.find(advice.field);
    text += labelled(
        "help", fmt::format("{} ({}:{}:{})", advice.help, content::printable(files[span.file]), span.line, span.column),
        colour);
  }
  if (answered.witness)
    text += labelled("watch", replay_command(files.front(), answered.root, *answered.witness), colour);
  return text;
}

std::string answer_json(const content::Document& document, const Answered& answered) {
  const solver::Bracket& bracket = answered.bracket;
  const auto end = [](Int value) { return value == solver::never ? Json() : Json(value); };
  Json::Object object;
  if (std::holds_alternative<content::TogetherQuestion>(answered.question)) {
    object = {{"answer", is_exact(bracket) ? Json(bracket.low == 1) : Json()}};
  } else {
    object = {{"low", end(bracket.low)}, {"high", end(bracket.high)}};
  }
  object.emplace_back("witness", answered.witness);
  if (answered.threshold) object.emplace_back("exceeds", exceeds(answered));
  object.emplace_back("message", answer_in_words(document.pack, answered.question, answered.scope, bracket));
  object.emplace_back("scope", range_in_words(document.pack, answered.question, answered.scope));
  if (answered.out_of_time) object.emplace_back("out_of_time", true);
  object.emplace_back("cause", bracket.advice.cause);
  if (!bracket.advice.help.empty()) {
    const content::Span span = document.locations.find(bracket.advice.field);
    object.insert(object.end(), {{"help", bracket.advice.help},
                                 {"file", document.locations.files()[span.file]},
                                 {"line", span.line},
                                 {"column", span.column}});
  }
  return printed(object);
}

std::string odds_text(const Pack& pack, const content::Scope& scope, const solver::Odds& odds, bool colour) {
  std::string title = fmt::format("the odds of a fresh draw at {} s{}", content::format_seconds(odds.at.time),
                                  scope_in_words(pack, scope));
  for (const MeterId id : pack.meters.ids())
    title += fmt::format(", {} at {}", content::ticked(pack.meters[id].name), odds.meters[index_of(id)]);
  std::string text = paint(title, Ink::bold, colour) + '\n';
  for (const solver::Chance& choice : odds.choices) {
    text += fmt::format("  {}  {:<10}  {}\n", percent(choice.chance), name_of(choice.mode),
                        content::printable(choice.name));
  }
  text += labelled("why", odds.cause, colour);
  if (!has_groups(odds)) return text;

  text += paint(fmt::format("the likeliest procedural groups, with a full bank and {}",
                            odds.beside_boss ? "only the boss alive" : "an empty field"),
                Ink::bold, colour) +
          '\n';
  for (const solver::GroupChance& group : odds.groups)
    text += fmt::format("  {}  {}\n", percent(group.chance), engine::members_in_words(pack, group.members));
  if (odds.stranded > 0)
    text += fmt::format("  {}  nothing: the group ends below its minimum\n", percent(odds.stranded));
  if (!odds.groups_complete)
    text +=
        fmt::format("  {}  not followed to the end, so the chances above are lower bounds\n", percent(odds.unexplored));
  return text;
}

std::string odds_json(const Pack& pack, const solver::Odds& odds) {
  Json::Object modes;
  for (const Mode mode : all_modes) {
    Json::Object chances;
    for (const solver::Chance& choice : odds.choices) {
      if (choice.mode == mode) chances.emplace_back(choice.name, choice.chance);
    }
    if (!chances.empty()) modes.emplace_back(name_of(mode), std::move(chances));
  }
  Json::Object object{{"odds", std::move(modes)}, {"profile", pack.profiles[odds.profile].name}, {"cause", odds.cause}};
  if (!odds.others.empty())
    object.emplace_back("others", array_of(odds.others, [&](ProfileId id) { return pack.profiles[id].name; }));
  Json::Object meters;
  for (const MeterId id : pack.meters.ids()) meters.emplace_back(pack.meters[id].name, odds.meters[index_of(id)]);
  if (!meters.empty()) object.emplace_back("meters", std::move(meters));
  if (!has_groups(odds)) return printed(object);

  const auto group_json = [&](const solver::GroupChance& group) {
    Json::Object members;
    for (const KindCount& member : group.members) members.emplace_back(pack.kinds[member.kind].name, member.count);
    return Json::Object{{"members", std::move(members)}, {"chance", group.chance}};
  };
  object.insert(
      object.end(),
      {{"groups", array_of(odds.groups, group_json)}, {"stranded", odds.stranded}, {"unexplored", odds.unexplored}});
  return printed(object);
}

} // namespace muster::cli
