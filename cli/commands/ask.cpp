#include "commands.hpp"

#include "ask_chance.hpp"
#include "cli/files.hpp"
#include "cli/formats/answers.hpp"
#include "cli/load.hpp"
#include "cli/witnesses.hpp"
#include "cli/wording.hpp"
#include "content/text.hpp"
#include "solver/questions/advice.hpp"
#include "solver/questions/defaults.hpp"
#include "solver/questions/questions.hpp"
#include "solver/smt/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace muster::cli {
namespace {

constexpr Range<Int> headcounts{0, limits::population* limits::population};

/// Refuses a flag that the question does not use, or the user would think that the answer took it into account.
void check_flags(const AskCommand& command) {
  const std::vector<std::string_view> questions(ask_questions.begin(), ask_questions.end());
  const std::string& asked = command.question;
  if (std::ranges::count(questions, asked) == 0) refuse_name("question", asked, questions);
  const auto only_for = [&](std::string_view flag, bool given, std::string_view question,
                            std::string_view another = "") {
    if (given && asked != question && asked != another)
      throw Unusable(fmt::format("{} does not go with `{}`", flag, asked));
  };
  only_for("--of", command.of && asked != "chance", "cap", "earliest");
  only_for("--over", command.over.has_value(), "cap");
  only_for("--window", command.window.has_value(), "burst");
  only_for("--after-boss", command.after_boss, "burst");
  only_for("--onward", command.onward, "chance");
  only_for("--count", command.count.has_value(), "earliest");
  only_for("--since", command.since.has_value(), "earliest");
  only_for("--at", command.at.has_value(), "odds");
  only_for("--meter", !command.meters.empty(), "odds");
  only_for("--groups", command.groups.has_value(), "odds");
  only_for("a label without --of", !command.labels.empty(), "together");
  using Flag = std::pair<const char*, const OptionValue&>;
  for (const auto& [flag, value] : {Flag{"--measure", command.measure},
                                    {"--at-least", command.at_least},
                                    {"--at-most", command.at_most},
                                    {"--minutes", command.minutes},
                                    {"--stage-time", command.stage_time},
                                    {"--skill", command.skill},
                                    {"--runs", command.runs},
                                    {"--seed", command.seed},
                                    {"--jobs", command.jobs},
                                    {"--trace", command.trace},
                                    {"--html", command.html}})
    only_for(flag, value.has_value(), "chance");
  constexpr auto measures = names(content::Measure{});
  if (asked == "chance" && !command.measure)
    throw Unusable("`chance` needs --measure, with " + content::listed({measures.begin(), measures.end()}, "or"));
  if (asked == "burst" && !command.window) throw Unusable("`burst` needs --window SECONDS");
  if (asked == "earliest" && !command.of) throw Unusable("`earliest` needs --of LABEL");
  if (asked == "together" && command.labels.size() != 2)
    throw Unusable("`together` needs two labels, as in: together sniper melee");
}

/// All that can change the answer or its witness.
Flags question_flags(const AskCommand& command) {
  Flags flags;
  flags.add_each("", command.labels).add("", command.measure).add("of", command.of).add("over", command.over);
  flags.add("window", command.window).add_if("after-boss", command.after_boss);
  flags.add("count", command.count).add("since", command.since);
  flags.add("at-least", command.at_least).add("at-most", command.at_most);
  flags.add("profile", command.profile).add("stage", command.stage).add("stage-number", command.stage_number);
  flags.add("players", command.players).add("difficulty", command.difficulty);
  flags.add("minutes", command.minutes).add("stage-time", command.stage_time).add_if("onward", command.onward);
  return flags.add("skill", command.skill).add("runs", command.runs).add("seed", command.seed);
}

content::Scope scope_of(const Pack& pack, const AskCommand& command) {
  content::Scope scope{.profile = named(pack.profiles, "profile", command.profile),
                       .stage = named(pack.stages, "stage", command.stage),
                       .difficulty = named(pack.difficulties, "difficulty", command.difficulty)};
  if (command.stage_number)
    scope.stage_number = whole_number("--stage-number", *command.stage_number, {1, limits::stage_number});
  if (command.players) scope.players = whole_number("--players", *command.players, {1, pack.max_players});
  return scope;
}

content::Question question_of(const Pack& pack, const AskCommand& command) {
  const std::optional<LabelId> of = named(pack.labels, "label", command.of);
  if (command.question == "cap") return content::CapQuestion{of};
  if (command.question == "burst")
    return content::BurstQuestion{seconds("--window", *command.window), command.after_boss};
  if (command.question == "earliest") {
    const std::string since = command.since.value_or("run");
    if (since != "run" && since != "stage") refuse_name("--since", since, {"run", "stage"});
    return content::EarliestQuestion{*of,
                                     command.count ? whole_number("--count", *command.count, {1, headcounts.max}) : 1,
                                     since == "run" ? content::Since::run : content::Since::stage};
  }
  return content::TogetherQuestion{named(pack.labels, "label", command.labels[0]),
                                   named(pack.labels, "label", command.labels[1])};
}

std::map<MeterId, Int> meters_of(const Pack& pack, const AskCommand& command) {
  std::map<MeterId, Int> values;
  for (const std::string& given : command.meters) {
    const std::size_t sign = given.rfind('=');
    if (sign == std::string::npos)
      throw Unusable(fmt::format("--meter needs NAME=VALUE, not {}", content::ticked(given)));
    const std::string name = given.substr(0, sign);
    const MeterId meter = named(pack.meters, "meter", name);
    const Int value =
        whole_number("--meter " + content::printable(name), given.substr(sign + 1), pack.meters[meter].bounds);
    if (!values.emplace(meter, value).second)
      throw Unusable(fmt::format("--meter gives {} twice", content::ticked(name)));
  }
  return values;
}

Status ask_odds(const Pack& pack, const content::Scope& scope, const AskCommand& command, const Console& console) {
  const Millis at = command.at ? seconds("--at", *command.at) : Millis{0};
  const Int groups = command.groups ? whole_number("--groups", *command.groups, {1, 10'000}) : 0;
  const solver::Odds odds = solver::odds_of(pack, scope, at, groups, meters_of(pack, command));
  content::Scope shown = solver::with_defaults(pack, scope);
  shown.profile = odds.profile;
  console.out << (command.format == Format::json ? odds_json(pack, odds)
                                                 : odds_text(pack, shown, odds, console.colour_out));
  return Status::ok;
}

void work_out(const content::Document& document, Answered& answered, Deadline deadline, const Console& console) {
  const auto started = solver::Watch::Clock::now();
  ProgressLine progress(console);
  const char* doing = "searching";
  const solver::Watch watch(deadline, [&] {
    const auto spent = std::chrono::duration_cast<std::chrono::seconds>(solver::Watch::Clock::now() - started).count();
    if (spent > 0) progress.show(fmt::format("{}, {} s so far", doing, spent));
  });
  answered.bracket = solver::answer(document.pack, answered.question, answered.scope);
  answered.out_of_time = watch.has_stopped_work();
  doing = "finding what binds";
  if (!answered.out_of_time)
    answered.bracket.advice = solver::advice_on(document, answered.question, answered.scope, answered.bracket);
  // Advice that was cut short may blame the wrong field.
  if (watch.has_stopped_work()) answered.bracket.advice = {"the time limit came before what binds was found"};
}

Status status_of(const Answered& answered) {
  if (!answered.threshold) return is_exact(answered.bracket) ? Status::ok : Status::undecided;
  const std::optional<bool> over = exceeds(answered);
  if (!over) return Status::undecided;
  return *over ? Status::failed : Status::ok;
}

} // namespace

Status run(const AskCommand& command, const Console& console) {
  check_flags(command);
  const Deadline deadline = deadline_of(command.time_limit);
  const parts::PackFiles files = open_pack(command.pack, command.root);
  const content::Document document = *load_reading(files, console).document;
  const Pack& pack = document.pack;
  const content::Scope scope = scope_of(pack, command);
  if (command.question == "odds") return ask_odds(pack, scope, command, console);
  WitnessFolder folder(*console.files, pack, command.witness_dir, output_stems({command.pack}).front());
  folder.of(files.files.front());
  const Flags flags = question_flags(command);
  if (command.question == "chance") return ask_chance(document, scope, command, folder, flags, console);

  Answered answered{command.root, question_of(pack, command), scope};
  if (command.question == "cap")
    answered.threshold = command.over ? whole_number("--over", *command.over, headcounts) : pack.population.hard_cap;
  work_out(document, answered, deadline, console);

  if (answered.bracket.witness)
    answered.witness = folder.save(command.question, flags, *answered.bracket.witness, shows_of(document, answered));
  report_problems(console, folder.problems(), folder.status());
  console.out << (command.format == Format::json ? answer_json(document, answered)
                                                 : answer_text(document, answered, console.colour_out));
  return worse(status_of(answered), folder.status());
}

} // namespace muster::cli
