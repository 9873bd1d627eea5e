// `diff`.
#include "cli/formats/changes.hpp"
#include "muster.hpp"
#include "solver/questions/answer.hpp"

#include <gmock/gmock.h>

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
  std::string text = cli::changes_json(with_figures({1000, 1000}, {solver::never, solver::never}));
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
  EXPECT_THAT(cli::changes_markdown(comparison), AllOf(HasSubstr("| move 45 | 0% | 45% |"), HasSubstr("| move 40 |"),
                                                       Not(HasSubstr("| move 39 |")), HasSubstr("and 39 more")));
}

} // namespace
} // namespace muster::testing
