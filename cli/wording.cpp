#include "wording.hpp"

#include "console.hpp"
#include "content/text.hpp"
#include "rules/overloaded.hpp"
#include "solver/questions/defaults.hpp"
#include "solver/questions/earliest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace muster::cli {
namespace {

using content::ticked;

std::string most(const solver::Bracket& answer) {
  if (is_exact(answer)) return fmt::format("at most {}", answer.low);
  return fmt::format("at least {} and at most {}", answer.low, answer.high);
}

std::string when_in_words(const solver::Bracket& answer) {
  if (answer.low == solver::never) return "can never be alive";
  if (is_exact(answer)) return "can first be alive at " + time_in_words(answer.low);
  if (answer.high == solver::never)
    return fmt::format("cannot be alive before {}, and perhaps never can", time_in_words(answer.low));
  return fmt::format("can first be alive between {} and {}", time_in_words(answer.low), time_in_words(answer.high));
}

bool has_summons(const Pack& pack) {
  return std::ranges::any_of(pack.kinds, [](const Kind& kind) { return !kind.summons.empty(); });
}

std::string what_is_not_counted(const Pack& pack, const content::Question& question) {
  if (std::holds_alternative<content::BurstQuestion>(question))
    return fmt::format("; cues, {}descendants and the boss are not counted", has_summons(pack) ? "summons, " : "");
  if (std::holds_alternative<content::TogetherQuestion>(question))
    return fmt::format("; cues{} and descendants are not counted", has_summons(pack) ? ", summons" : "");
  return {};
}

} // namespace

std::string time_in_words(Int ms) { return content::format_seconds(Millis{ms}) + " s"; }

std::string scope_in_words(const Pack& pack, const content::Scope& scope) {
  std::string text;
  if (scope.stage) text += " in stage " + ticked(pack.stages[*scope.stage].name);
  if (scope.stage_number)
    text += fmt::format(fmt::runtime(scope.stage ? " (number {})" : " at stage number {}"), *scope.stage_number);
  if (scope.players) text += " with " + counted(*scope.players, "player");
  if (scope.difficulty) text += " on " + ticked(pack.difficulties[*scope.difficulty].name);
  if (scope.profile) text += fmt::format(" while {} is active", ticked(pack.profiles[*scope.profile].name));
  return text;
}

std::string answer_in_words(const Pack& pack, const content::Question& question, const content::Scope& scope,
                            const solver::Bracket& answer) {
  const auto label = [&](LabelId id) { return ticked(pack.labels[id].name); };
  const bool one = answer.high == 1;
  const Overloaded say{
      [&](const content::CapQuestion& cap) {
        const std::string enemies = one ? "enemy" : "enemies";
        return fmt::format("{} {} can live at once", most(answer), cap.of ? label(*cap.of) : enemies);
      },
      [&](const content::BurstQuestion& burst) {
        const std::string window = time_in_words(burst.window.value);
        return fmt::format("{} purchased {} can fall in {}", most(answer), one ? "birth" : "births",
                           burst.after_boss ? "the first " + window + " of the fight" : "any " + window);
      },
      [&](const content::EarliestQuestion& earliest) {
        const bool from_stage = earliest.since == content::Since::stage && answer.low != solver::never;
        return fmt::format("{} {} {}{}", earliest.count, label(earliest.of), when_in_words(answer),
                           from_stage ? " from the stage's start" : "");
      },
      [&](const content::TogetherQuestion& together) {
        const char* verb = answer.low == 1 ? "one purchased group can" : "no purchased group can";
        return fmt::format("{} hold both {} and {}", is_exact(answer) ? verb : "it is undecided whether one group can",
                           label(together.first), label(together.second));
      },
  };
  if (!std::holds_alternative<content::EarliestQuestion>(question))
    return std::visit(say, question) + scope_in_words(pack, scope);
  const content::Scope settled = solver::with_defaults_of_a_run(pack, scope);
  return std::visit(say, question) + scope_in_words(pack, settled) +
         (solver::leaves_boss_out(pack, settled) ? ", before the boss enters" : "");
}

std::string range_in_words(const Pack& pack, const content::Question& question, const content::Scope& scope,
                           bool all_settings) {
  const auto* earliest = std::get_if<content::EarliestQuestion>(&question);
  const char* start = earliest != nullptr && earliest->since == content::Since::stage ? "at any time" : "the run";
  if (earliest != nullptr && !all_settings)
    return fmt::format("that one setting, with any rolls and kills, and the stage starting {}", start);
  std::vector<std::string> parts;
  if (!scope.stage)
    parts.emplace_back(earliest != nullptr && !scope.stage_number ? "every stage at its place in the list"
                                                                  : "every stage");
  if (!scope.stage_number && earliest == nullptr) parts.emplace_back("every stage number");
  if (!scope.players) {
    const char* fixed = earliest != nullptr ? "a fixed party of " : "";
    parts.push_back(pack.max_players == 1 ? "1 player" : fmt::format("{}1 to {} players", fixed, pack.max_players));
  }
  if (!scope.difficulty) parts.emplace_back("every difficulty");
  const auto* burst = std::get_if<content::BurstQuestion>(&question);
  const bool has_boss = std::ranges::any_of(
      pack.stages.ids(), [&](StageId id) { return scope.stage.value_or(id) == id && pack.stages[id].boss; });
  if (has_boss && !scope.profile && earliest == nullptr && (burst == nullptr || !burst->after_boss))
    parts.emplace_back("before, in and after a boss fight");
  parts.emplace_back("any rolls and kills");
  const std::string rest = earliest != nullptr ? fmt::format(", and the stage starting {}; the worst is shown", start)
                                               : what_is_not_counted(pack, question);
  return fmt::format("{}{}", fmt::join(parts, ", "), rest);
}

std::string expectation_in_words(const Pack& pack, const content::Expectation& expected) {
  const auto label = [&](LabelId id) { return content::ticked(pack.labels[id].name); };
  const auto bounds = [&](auto amount) {
    return (expected.at_least ? ", at least " + amount(*expected.at_least) : "") +
           (expected.at_most ? ", at most " + amount(*expected.at_most) : "");
  };
  const auto count = [](Int value) { return std::to_string(value); };
  const Overloaded say{
      [&](const content::CapQuestion& cap) { return "cap" + (cap.of ? " of " + label(*cap.of) : "") + bounds(count); },
      [&](const content::BurstQuestion& burst) {
        return (burst.after_boss ? "boss entry burst in " : "burst in ") + time_in_words(burst.window.value) +
               bounds(count);
      },
      [&](const content::EarliestQuestion& earliest) {
        return fmt::format("earliest {} {}{}", earliest.count, label(earliest.of), bounds(time_in_words));
      },
      [&](const content::TogetherQuestion& pair) {
        return fmt::format("{} and {} {}together", label(pair.first), label(pair.second),
                           expected.at_most == 0 ? "never " : "");
      },
  };
  return std::visit(say, expected.question) + scope_in_words(pack, expected.scope);
}

} // namespace muster::cli
