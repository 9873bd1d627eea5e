// `diff`.
#include "cli/diff/compare.hpp"
#include "cli/formats/changes.hpp"
#include "muster.hpp"
#include "solver/questions/answer.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Edits = std::vector<std::pair<std::string, std::string>>;

constexpr const char* base = R"({"format": 1, "name": "n", "difficulties": ["normal", "hard"],
"population": {"hard_cap": 6, "max_alive": {"sniper": 1}},
"enemies": {"grunt": {"cost": 10}, "marksman": {"cost": 20, "role": "sniper"}, "warden": {"tier": "boss"}},
"profiles": {
  "explore": {"income_per_s": 2, "ceiling": 40, "cadence_s": 4,
              "pool": ["grunt", {"enemy": "marksman", "when": {"from_s": 60}}]},
  "adds": {"income_per_s": 1, "ceiling": 30, "cadence_s": 2, "pool": [{"enemy": "grunt"}]}},
"stages": [{"name": "field", "profile": "explore", "boss": {"enemy": "warden", "profile": "adds"}}]})";

std::string edited(const Edits& edits) {
  std::string text = base;
  for (const auto& [from, to] : edits) {
    if (text.find(from) == std::string::npos) throw std::logic_error("the pack has no " + from);
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
  }
  return text;
}

/// Runs of spaces come out as one, so that a test need not know the widths of columns.
Ran diff(const Edits& before, const Edits& after, std::vector<std::string> arguments = {}) {
  const Scratch scratch;
  arguments.insert(arguments.begin(), {"diff", scratch.write("old.json", edited(before)),
                                       scratch.write("new.json", edited(after)), "--runs", "20"});
  if (std::ranges::count(arguments, "--matches") == 0) arguments.insert(arguments.end(), {"--matches", "0"});
  Ran ran = muster(arguments);
  EXPECT_FALSE(std::filesystem::exists("out")) << "diff writes no witness";
  const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  ran.out.erase(std::unique(ran.out.begin(), ran.out.end(), both_spaces), ran.out.end());
  return ran;
}

const Edits war_chest{{R"("ceiling": 30)", R"("ceiling": 30, "start_credits": 30)"}};

TEST(Diff, SaysWhenNothingMoved) {
  EXPECT_THAT(diff({}, {{R"("cost": 10)", R"("cost": 1e1 /* ten */)"}}).out,
              HasSubstr("\nnothing moved; the compiled packs are identical; the verdict is still pass\n"));
  EXPECT_THAT(diff({}, {{R"("name": "n")", R"("name": "n", "squads": {"memory_s": 9})"}}).out,
              HasSubstr("absent -> 9 `squads.memory_s`\n\n1 change;"));
}

nlohmann::json pace_changes(const Edits& before, const Edits& after, const std::string& seed = "1") {
  const Ran ran =
      diff(before, after, {"--matches", "60", "--minutes", "3", "--seed", seed, "--limit", "1", "--format", "json"});
  return nlohmann::json::parse(ran.out).at("pace").at("changes");
}

TEST(Diff, ShowsThePaceOnlyWhereItMoved) {
  // Both enemies are free, so one is born at each opportunity that has room: after 4 s, or on `hard` now 6 s.
  const Edits free{{R"("cost": 10)", R"("cost": 0)"},
                   {R"("cost": 20)", R"("cost": 0)"},
                   {R"("hard_cap": 6)", R"("hard_cap": 60)"},
                   {R"("sniper": 1)", R"("sniper": 60)"}};
  Edits slower = free;
  slower.emplace_back(R"("cadence_s": 4)", R"("cadence_s": 4, "by_difficulty": {"hard": {"cadence_s": 6}})");
  std::map<std::string, std::pair<double, double>> figures;
  for (const nlohmann::json& change : pace_changes(free, slower)) {
    EXPECT_EQ(change.at("difficulty"), "hard");
    figures[change.at("figure")] = {change.at("old"), change.at("new")};
  }
  EXPECT_EQ(figures["births"], std::pair(15.0, 10.0));
  EXPECT_EQ(figures["silence"], std::pair(4.0, 6.0));
  EXPECT_EQ(figures["first"], std::pair(4.0, 6.0));
  EXPECT_GT(figures["mean_alive"].first, figures["mean_alive"].second);
}

TEST(Diff, ShowsNoPaceForAnEditThatOnlyShufflesTheDraws) {
  const Edits early{{R"("from_s": 60)", R"("from_s": 0)"}};
  Edits swapped = early;
  swapped.insert(swapped.end(), {{R"(["grunt", {)", "[{"}, {R"("from_s": 0}}])", R"("from_s": 0}}, "grunt"])"}});
  for (const char* seed : {"1", "2", "3"}) EXPECT_EQ(pace_changes(early, swapped, seed), nlohmann::json::array());
}

TEST(Diff, ItsMarkdownIsTheFieldsAndThenWhatAPlayerWillNotice) {
  const std::string markdown = diff({},
                                    {{R"("role": "sniper")", R"("role": "sniper", "tier": "elite")"},
                                     {R"("income_per_s": 2)", R"("income_per_s": 5)"}},
                                    {"--matches", "40", "--format", "markdown"})
                                   .out;
  EXPECT_THAT(markdown, ::testing::ContainsRegex("income_per_s` . 2 . 5 .\n\n. what a player will notice.*first birth "
                                                 "of tier `elite`[^|]*. never . .*births a minute"));
  EXPECT_LE(std::ranges::count(markdown, '|') / 4, 12);
}

TEST(Diff, AnInsertedExpectationMovesNoOther) {
  const auto expecting = [](const std::string& rows) {
    return Edits{{R"("name": "n")", R"("name": "n", "expect": [)" + rows + "]"}};
  };
  const std::string first = R"({"ask": "chance", "measure": "first", "at_most": 50, "chance": 0.5})";
  const std::string out =
      diff(expecting(R"({"ask": "cap", "at_most": 6})"), expecting(first + R"(, {"ask": "cap", "at_most": 7})")).out;
  EXPECT_THAT(out, AllOf(HasSubstr("6 -> 7 `expect.1.at_most`"), HasSubstr("absent -> 50 `expect.0.at_most`"),
                         Not(HasSubstr("`expect.1.ask`"))));
  EXPECT_THAT(
      diff(expecting(first + R"(, {"ask": "cap", "at_most": 6})"), expecting(R"({"ask": "cap", "at_most": 6})")).out,
      AllOf(HasSubstr("50 -> absent `expect.0 (old).at_most`"), Not(HasSubstr("`expect.1"))));
}

TEST(Diff, FailsOnlyForWhatIsNewlyBroken) {
  const Ran broken = diff({}, war_chest);
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.out, AllOf(HasSubstr("pass -> fail the pack"), HasSubstr("proved -> violated `boss-no-burst`"),
                                HasSubstr("0 -> 2 the first 5 s in the boss fight of `field`")));
  EXPECT_EQ(diff(war_chest, {}).status, 0);
  EXPECT_EQ(diff(war_chest, war_chest).status, 0);
  EXPECT_EQ(diff(war_chest, {war_chest[0], {R"("cost": 20)", R"("cost": 20, "reaction_s": 0)"}}).status, 1);
}

TEST(Diff, RefusesAMalformedOrMissingPack) {
  const Ran malformed = diff({}, {{"hard_cap", "hardcap"}});
  EXPECT_EQ(malformed.status, 2);
  EXPECT_THAT(malformed.err, HasSubstr("new.json:2:"));
  EXPECT_EQ(malformed.out, "");
  const Scratch scratch;
  EXPECT_EQ(muster({"diff", "gone.json", scratch.write("p.json", base)}).status, 2);
}

TEST(Diff, ShowsPeaksBurstsAndEarliestTimes) {
  const Edits busier{{R"("sniper": 1)", R"("sniper": 2)"},
                     {R"("hard_cap": 6)", R"("hard_cap": 7)"},
                     {R"("cadence_s": 4)", R"("cadence_s": 2)"},
                     {R"("from_s": 60)", R"("from_s": 30)"}};
  const Ran ran = diff({}, busier, {"--window", "2", "--jobs", "1"});
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("6 -> 7 all enemies"), HasSubstr("1 -> 2 `sniper`"), HasSubstr(" any 2 s"),
                             HasSubstr("60 s -> 30 s `marksman` in stage `field`"),
                             HasSubstr("0% -> 50% single `marksman` at 30 s"), Not(HasSubstr("`warden`"))));
  EXPECT_EQ(ran.out, diff({}, busier, {"--window", "2", "--jobs", "3"}).out);
}

TEST(Diff, FindsOddsThatMoveOnlyInSomeGames) {
  const auto only = [](const std::string& when) {
    return diff({}, {{R"(["grunt", )", R"(["grunt", {"enemy": "marksman", "weight": 3, "when": {)" + when + "}}, "}})
        .out;
  };
  const std::string moved = "0% -> 75% single `marksman` at 0 s in stage `field`";
  EXPECT_THAT(only(R"("min_players": 3)"), HasSubstr(moved + " with 3 players,"));
  EXPECT_THAT(only(R"("min_stage": 4)"), HasSubstr(moved + " (number 4),"));
  EXPECT_THAT(only(R"("difficulty": ["hard"])"),
              AllOf(HasSubstr(moved + " on `hard`,"), Not(HasSubstr("on `normal`"))));
}

TEST(Diff, ShowsChangesToMetersAndPhases) {
  const auto paced = [](const std::string& after_s, const std::string& at_least) {
    return Edits{{R"("name": "n")", R"("name": "n", "meters": {"heat": {"max": 9, "host": true}})"},
                 {R"("cadence_s": 4)", R"("cadence_s": 4, "next": [{"profile": "adds", "after_s": )" + after_s + "}]"},
                 {R"([{"enemy": "grunt"}])",
                  R"(["grunt", {"enemy": "marksman", "when": {"meters": {"heat": {"at_least": )" + at_least + "}}}}]"}};
  };
  EXPECT_THAT(diff(paced("10", "3"), paced("20", "5")).out,
              AllOf(HasSubstr("10 -> 20 `profiles.explore.next.0.after_s`"),
                    HasSubstr("30 s -> 40 s `marksman` in stage `field`"),
                    HasSubstr("50% -> 0% single `marksman` at 0 s in stage `field` during `adds` with `heat` at 3")));
}

TEST(Ask, TakesMeterValuesForOdds) {
  const Scratch scratch;
  const std::string pack = scratch.write(
      "p.json", edited({{R"("name": "n")", R"("name": "n", "meters": {"heat": {"max": 9, "host": true}})"},
                        {R"("from_s": 60)", R"("meters": {"heat": {"at_least": 3}})"}}));
  EXPECT_THAT(muster({"ask", pack, "odds"}).out, AllOf(HasSubstr("`heat` at 0"), Not(HasSubstr("marksman"))));
  EXPECT_THAT(muster({"ask", pack, "odds", "--meter", "heat=3"}).out, HasSubstr("marksman"));
  for (const char* bad : {"heat", "heat=10", "heat=", "hat=1"})
    EXPECT_EQ(muster({"ask", pack, "odds", "--meter", bad}).status, 2) << bad;
  EXPECT_EQ(muster({"ask", pack, "cap", "--meter", "heat=3"}).status, 2);
}

TEST(Diff, ShowsEnoughDigitsOfASmallMove) {
  const auto weighing = [](const std::string& weight) {
    return Edits{{R"("cost": 10)", R"("cost": 10, "weight": )" + weight}};
  };
  EXPECT_THAT(diff(weighing("99"), weighing("99.001")).out, HasSubstr("1% -> 0.99999% single `marksman` at 60 s"));
}

TEST(Diff, AsksEarliestTimesWhereAScaleChanged) {
  EXPECT_THAT(diff({}, {{R"("ceiling": 40)", R"("ceiling": 40, "scale": {"difficulty": {"hard": 2}})"}}).out,
              HasSubstr("5 s -> 4 s `grunt` in stage `field` on `hard`"));
}

TEST(Diff, MatchesByNameWhenAnEnemyShiftsTheRest) {
  const Edits spare{{R"("enemies": {)", R"("enemies": {"ant": {}, )"}};
  EXPECT_THAT(diff({}, spare).out, AllOf(HasSubstr("absent -> present enemy `ant`"),
                                         HasSubstr("absent -> warning `unused`"), HasSubstr("\n3 changes;")));
  EXPECT_THAT(diff(spare, {}).out, HasSubstr("warning -> absent `unused`"));
  EXPECT_EQ(diff({}, spare, {"--strict"}).status, 1);
}

TEST(Diff, ShowsAnExpectationThatWasDropped) {
  EXPECT_THAT(
      diff({{R"("name": "n")", R"("name": "n", "expect": [{"ask": "cap", "of": "sniper", "at_most": 1}])"}}, {}).out,
      HasSubstr("present -> absent expectation: cap of `sniper`, at most 1"));
}

TEST(Diff, SaysWhatItLeftOut) {
  EXPECT_THAT(diff({}, {{R"("sniper": 1)", R"("sniper": 2)"}}, {"--limit", "2"}).out,
              AllOf(HasSubstr("1 -> 2 `sniper`"), HasSubstr("note: only 2 of 8 peaks were compared")));
}

TEST(Diff, SpendsItsLimitOnTheStageThatChanged) {
  const Edits two_stages{{R"("adds"}}])", R"("adds"}}, {"name": "last", "profile": "late"}])"},
                         {R"("profiles": {)", R"("profiles": {"late": {"extends": "explore", "cadence_s": 6},)"}};
  const Edits hurried{two_stages[0], two_stages[1], {R"("cadence_s": 6)", R"("cadence_s": 5)"}};
  EXPECT_THAT(diff(two_stages, hurried, {"--limit", "2"}).out,
              AllOf(HasSubstr("2 -> 3 any 5 s in stage `last`"), HasSubstr("6 s -> 5 s `grunt` in stage `last`")));
}

/// The base pack with every rule of several directors, and then these edits.
Edits directed(const Edits& more = {}) {
  Edits edits{
      {R"("warden": {"tier": "boss"})",
       R"("warden": {"tier": "boss", "summons": ["swarm"]}, "bat": {"cost": 5}, "rat": {"cost": 5},
        "imp": {"cost": 5}, "mite": {}, "chief": {"variant_of": "grunt", "tier": "elite", "cost": 30})"},
      {R"("profiles": {)",
       R"("templates": {"swarm": {"members": {"mite": 2}, "cooldown_s": 9, "max_times": 2}}, "profiles": {
        "side": {"income_per_s": 9, "ceiling": 20, "cadence_s": 7, "rest_s": 3, "repeat": 2, "too_cheap": 8,
                 "by_players": [{"limit": 5}, {"limit": 4}], "by_difficulty": {"hard": {"limit": 3}},
                 "after_purchase_s": [1, 2], "scale": {"coefficient": {"weight": 0.4, "start": [1], "gain": [0.1]}},
                 "pool": [{"enemy": "bat", "cooldown_s": 11}, {"enemy": "grunt", "when": {"stage_from_s": 40}}]},
        "raid": {"income_per_s": 0, "ceiling": 10, "start_credits": 10, "cadence_s": 3, "pool": ["rat"]},
        "rage": {"income_per_s": 1, "ceiling": 10, "cadence_s": 9, "pool": ["imp"]},)"},
      {R"("cadence_s": 4)", R"("cadence_s": 4, "alongside": ["side"], "promote": ["elite"])"},
      {R"("profile": "explore",)", R"("profile": "explore", "encounters": [{"profile": "raid", "at_s": 50}],)"},
      {R"("profile": "adds")", R"("profile": "adds", "slots": 1, "phases": [{"name": "angry", "profile": "rage"}])"}};
  edits.insert(edits.end(), more.begin(), more.end());
  return edits;
}

TEST(Diff, ShowsEachFieldOfSeveralDirectorsInEveryFormat) {
  const Edits changed =
      directed({{R"(["side"])", R"(["side", "rage"])"},
                {R"("bat": {)", R"("bat": {"summons": ["swarm"], )"},
                {R"(["elite"])", R"([{"tier": "elite", "when": {"min_stage": 2}}])"},
                {R"("encounters": [)", R"("encounters": [{"profile": "rage"}, )"},
                {R"("at_s": 50)", R"("at_s": 51)"},
                {R"("phases": [)", R"("phases": [{"name": "cross", "profile": "adds"}, )"},
                {R"("slots": 1)", R"("slots": 2)"},
                {R"("rest_s": 3, "repeat": 2, "too_cheap": 8)", R"("rest_s": 4, "repeat": 3, "too_cheap": 7)"},
                {R"({"limit": 4})", R"({"limit": 2})"},
                {R"({"limit": 3})", R"({"limit": 1})"},
                {"[1, 2]", "[1, 3]"},
                {"[0.1]", "[0.1, 0.2]"},
                {R"("cooldown_s": 11)", R"("cooldown_s": 12)"},
                {R"("max_times": 2)", R"("max_times": 3)"},
                {R"("stage_from_s": 40)", R"("stage_from_s": 41)"}});
  const std::string text = diff(directed(), changed, {"--limit", "1"}).out;
  const std::string markdown = diff(directed(), changed, {"--limit", "1", "--format", "markdown"}).out;
  const std::string as_json = diff(directed(), changed, {"--limit", "1", "--format", "json"}).out;
  for (const auto& [figures, field] : Edits{{"[side] -> [side, rage]", "profiles.explore.alongside"},
                                            {"absent -> [swarm]", "enemies.bat.summons"},
                                            {"absent -> 2", "profiles.explore.promote.0.when.min_stage"},
                                            {"[raid] -> [rage, raid]", "stages.field.encounters"},
                                            {"50 -> 51", "stages.field.encounters.raid.at_s"},
                                            {"[angry] -> [cross, angry]", "stages.field.boss.phases"},
                                            {"absent -> adds", "stages.field.boss.phases.cross.profile"},
                                            {"1 -> 2", "stages.field.boss.slots"},
                                            {"3 -> 4", "profiles.side.rest_s"},
                                            {"2 -> 3", "profiles.side.repeat"},
                                            {"8 -> 7", "profiles.side.too_cheap"},
                                            {"4 -> 2", "profiles.side.by_players.1.limit"},
                                            {"3 -> 1", "profiles.side.by_difficulty.hard.limit"},
                                            {"[1, 2] -> [1, 3]", "profiles.side.after_purchase_s"},
                                            {"[0.1] -> [0.1, 0.2]", "profiles.side.scale.coefficient.gain"},
                                            {"11 -> 12", "profiles.side.pool.bat.cooldown_s"},
                                            {"2 -> 3", "templates.swarm.max_times"},
                                            {"40 -> 41", "profiles.side.pool.grunt.when.stage_from_s"}}) {
    const std::string name = '`' + field + '`';
    EXPECT_THAT(text, AllOf(HasSubstr(fmt::format("{} {}", figures, name)), Not(HasSubstr("phases.angry"))));
    EXPECT_THAT(markdown, HasSubstr("| " + name));
    EXPECT_THAT(as_json, HasSubstr('"' + field + '"'));
  }
}

TEST(Diff, ComparesTheOddsOfEveryDirector) {
  const Edits changed = directed({{R"("stage_from_s": 40)", R"("stage_from_s": 20)"},
                                  {R"(["rat"])", R"(["rat", "imp"])"},
                                  {R"(["imp"])", R"(["imp", "mite", "rat", "bat"])"},
                                  {R"("mite": {})", R"("mite": {"cost": 1})"}});
  EXPECT_THAT(diff(directed(), changed, {"--limit", "1", "--format", "json"}).out,
              AllOf(HasSubstr("single `grunt` at 20 s in stage `field` during `side`"),
                    HasSubstr("single `imp` at 0 s in stage `field` during `raid`"),
                    HasSubstr("single `bat` at 0 s in the boss fight of `field` during `rage`")));
}

/// The earliest times that `diff` would ask for, each as "enemy phase players difficulty".
std::vector<std::string> earliest_queries(const Edits& after) {
  const cli::Both<Pack> packs{pack_from(edited(directed())), pack_from(edited(directed(after)))};
  cli::Comparison comparison;
  std::vector<std::string> asked;
  for (const cli::Query& query : cli::queries_for({&packs.before, &packs.after}, Millis{5000}, 999, comparison)) {
    const cli::Setting& setting = query.change.setting;
    if (query.change.topic != cli::Topic::earliest) continue;
    asked.push_back(fmt::format("{} {} {} {}", query.change.name, name_of(setting.phase), setting.players.value_or(1),
                                setting.difficulty.value_or("normal")));
  }
  return asked;
}

TEST(Diff, AsksAboutEveryEnemyThatAStageCanBring) {
  EXPECT_THAT(earliest_queries({}),
              ::testing::UnorderedElementsAre("grunt before_boss 1 normal", "marksman before_boss 1 normal",
                                              "chief before_boss 1 normal", "bat before_boss 1 normal",
                                              "rat before_boss 1 normal", "grunt boss 1 normal", "imp boss 1 normal",
                                              "mite boss 1 normal"));
}

TEST(Diff, AsksWhereAnOverrideOrACoefficientChanged) {
  using ::testing::Contains;
  EXPECT_THAT(earliest_queries({{R"({"limit": 4})", R"({"limit": 4}, {"cadence_s": 1})"}}),
              AllOf(Contains("bat before_boss 3 normal"), Not(Contains("bat before_boss 2 normal"))));
  EXPECT_THAT(earliest_queries({{R"({"limit": 3})", R"({"cadence_s": 1})"}}), Contains("bat before_boss 1 hard"));
  EXPECT_THAT(earliest_queries({{"[0.1]", "[0.1, 0.2]"}}), Contains("bat before_boss 2 normal"));
}

TEST(Diff, KnowsAllThatAStageUses) {
  const Pack before = pack_from(edited(directed()));
  const auto touched = [&](const Edits& edits) {
    const Pack after = pack_from(edited(directed(edits)));
    return cli::touched_by({&before, &after}, {});
  };
  EXPECT_THAT(touched({}).stages, ::testing::IsEmpty());
  for (const auto& edit : Edits{{R"("cadence_s": 7)", R"("cadence_s": 8)"},
                                {R"("cadence_s": 3)", R"("cadence_s": 8)"},
                                {R"("cadence_s": 9)", R"("cadence_s": 8)"},
                                {R"("at_s": 50)", R"("at_s": 51)"},
                                {R"("mite": 2)", R"("mite": 3)"},
                                {R"("slots": 1)", R"("slots": 2)"},
                                {R"({"limit": 4})", R"({"limit": 2})"},
                                {R"({"limit": 3})", R"({"limit": 2})"},
                                {"[1, 2]", "[2, 2]"},
                                {"[0.1]", "[0.2]"}}) {
    EXPECT_THAT(touched({edit}).stages, ::testing::ElementsAre("field")) << edit.first;
  }
  EXPECT_THAT(touched({{R"("cooldown_s": 11)", R"("cooldown_s": 12)"}}).labels, ::testing::ElementsAre("bat"));
  EXPECT_THAT(touched({{R"("max_times": 2)", R"("max_times": 3)"}}).labels, ::testing::ElementsAre("mite"));
}

TEST(Diff, KeepsAPacksTextAsText) {
  const Edits renamed{{"marksman", R"(a|`<b>[x](www.y)@me\n::error::\u001b)"}};
  const std::string markdown = diff({}, renamed, {"--format", "markdown"}).out;
  EXPECT_THAT(markdown, HasSubstr("| enemy `marksman` | present | absent |\n"));
  for (const char* markup : {"a|", "<b>", "[x]", "www.", "@", "\n::", "\x1b"})
    EXPECT_THAT(markdown, Not(HasSubstr(markup)));
  EXPECT_THAT(diff({}, renamed).out, AllOf(HasSubstr(R"(@me\n::error::\u{1b})"), Not(HasSubstr("\x1b"))));
}

cli::Comparison with_figures(Range<Int> before, Range<Int> after) {
  return {.changes = {{cli::Topic::earliest, "label", "ogre", "`ogre`", {before, after}, {"field"}}}};
}

TEST(Diff, NeverCallsOverlappingBracketsAMove) {
  EXPECT_THAT(cli::changes_text(with_figures({1000, 3000}, {3000, solver::never}), false),
              AllOf(HasSubstr("1 s to 3 s -> 3 s to never  `ogre` in stage `field` (undecided"),
                    HasSubstr("nothing is known to have moved, 1 question undecided")));
  EXPECT_THAT(cli::changes_text(with_figures({1000, 3000}, {3001, 4000}), false), Not(HasSubstr("undecided")));
}

TEST(Diff, GivesFiguresInJson) {
  std::string text = cli::printed(cli::changes_json(with_figures({1000, 1000}, {solver::never, solver::never})));
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  EXPECT_THAT(text, HasSubstr(R"("changes":[{"topic":"earliest","kind":"label","name":"ogre","stage":"field",)"
                              R"("phase":"before_boss","old":{"low":1000,"high":1000},"new":{"low":null,"high":null},)"
                              R"("certain":true,)"));
  EXPECT_THAT(diff({}, {}, {"--format", "json"}).out, HasSubstr(R"("identical": true)"));
}

TEST(Diff, ListsTheLargestOfTooManyMoves) {
  cli::Comparison comparison;
  for (int move = 1; move <= 45; ++move)
    comparison.changes.push_back({cli::Topic::odds, "single", "", "move " + std::to_string(move), {0.0, move / 100.0}});
  EXPECT_THAT(cli::changes_text(comparison, false),
              AllOf(HasSubstr("move 40"), Not(HasSubstr("move 39")), HasSubstr("and 39 more")));
  EXPECT_THAT(cli::changes_markdown(comparison), AllOf(HasSubstr("| odds of move 45 | 0% | 45% |"),
                                                       HasSubstr("| odds of move 44 |"), HasSubstr("and 43 more")));
}

} // namespace
} // namespace muster::testing
