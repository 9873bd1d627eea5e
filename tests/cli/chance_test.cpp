// `ask chance`, and `check` on an expectation of a chance.
#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace muster::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Chance : public ::testing::Test {
protected:
  /// Every 6 s one enemy is drawn: an ogre one time in five. With two players on `hard` it is one in nine.
  std::string dice(const std::string& expect = "", const std::string& profile = R"("income_per_s": 0, "cadence_s": 6)",
                   int cost = 0) {
    return scratch.write("dice.json", fmt::format(R"({{"format": 2, "name": "dice", "max_players": 2,
      "difficulties": ["normal", "hard"], "population": {{"hard_cap": 400}},
      "enemies": {{"rat": {{"cost": 0, "weight": 4}}, "ogre": {{"cost": {}, "tier": "elite"}}, "ghost": {{"cost": 1}}}},
      "profiles": {{"main": {{{}, "ceiling": 90, "patience_s": 99, "pool": ["rat", "ogre",
        {{"enemy": "rat", "when": {{"difficulty": ["hard"], "min_players": 2}}}}]}}}},
      "stages": [{{"name": "field", "profile": "main"}}], "expect": [{}]}})",
                                                  cost, profile, expect));
  }

  static Ran ask(const std::string& pack, const std::string& flags) {
    std::vector<std::string> words{"ask", pack, "chance"};
    std::istringstream all(flags);
    for (std::string word; all >> word;) words.push_back(word);
    return muster(words);
  }

  static json answer(const std::string& pack, const std::string& flags) {
    return json::parse(ask(pack, flags + " --format json").out);
  }

  static bool covers(const json& answer, double truth) {
    return answer.at("low") <= truth && truth <= answer.at("high");
  }

  Ran check(const std::string& fields, const std::string& format = "text") {
    return muster(
        {"check", dice(R"({"ask": "chance", "minutes": 1, )" + fields + "}"), "--runs", "20", "--format", format});
  }

  Scratch scratch;
};

TEST_F(Chance, CoversClosedForms) {
  const std::string flags = "--measure first --minutes 2 --runs 20000 ";
  const json five_draws = answer(dice(), flags + "--of elite --at-most 30");
  EXPECT_TRUE(covers(five_draws, 1 - std::pow(0.8, 5)));
  EXPECT_EQ(five_draws.at("percentiles"), json::parse(R"({"5": 6, "50": 24, "95": 84})"));
  EXPECT_TRUE(covers(answer(dice(), flags + "--of elite --at-least 18 --at-most 36"), 0.64 * (1 - std::pow(0.8, 4))));
  EXPECT_TRUE(covers(answer(dice(), flags + "--of elite --at-least 121"), std::pow(0.8, 20)))
      << "never is later than any bound";
  EXPECT_TRUE(
      covers(answer(dice("", R"("income_per_s": 0, "cadence_s": [2, 6])"), flags + "--at-most 3"), 1001.0 / 4001));
  // An ogre that is drawn by 30 s is saved for, and bought at 30 s.
  const json saved =
      answer(dice("", R"("income_per_s": 1, "cadence_s": 6)", 30), flags + "--of ogre --at-least 30 --at-most 30");
  EXPECT_TRUE(covers(saved, 1 - std::pow(0.8, 5)));
  // At most one ogre in ten draws.
  EXPECT_TRUE(covers(answer(dice(), "--measure births --of ogre --at-most 1 --minutes 1"),
                     std::pow(0.8, 10) + 2 * std::pow(0.8, 9)));
}

TEST_F(Chance, ItsIntervalsCoverAcrossSeeds) {
  const std::string pack = dice();
  int covered = 0;
  double scatter = 0;
  constexpr double truth = 1 - 0.8 * 0.8 * 0.8;
  for (int seed = 1; seed <= 400; ++seed) {
    const json one = answer(
        pack, fmt::format("--measure first --of ogre --at-most 18 --minutes 0.3 --runs 200 -j 1 --seed {}", seed));
    covered += covers(one, truth) ? 1 : 0;
    scatter += std::pow(one.at("chance").get<double>() - truth, 2) / 400;
  }
  EXPECT_GE(covered, 392);
  EXPECT_NEAR(scatter / (truth * (1 - truth) / 200), 1, 0.25) << "matches and series are independent";
}

TEST_F(Chance, IsTheSameForAnyJobs) {
  const std::string pack = source_path("content/packs/horde.json");
  const std::string flags = "--measure neglect --at-most 60 --players 3 --runs 150 --jobs ";
  EXPECT_EQ(ask(pack, flags + "1").out, ask(pack, flags + "5").out);
}

TEST_F(Chance, AMissRepeatsFromItsSeedAndAsATrace) {
  const std::string flags = "--measure first --of ogre --at-most 60 --seed ";
  const json many = answer(dice(), flags + "77 --runs 200");
  const Ran replayed = muster({"replay", "dice.json", many.at("witness")});
  const json one = answer("dice.json", flags + many.at("miss_seed").get<std::string>() + " --runs 1 --trace t.jsonl");
  EXPECT_EQ(one.at("chance"), 0);
  EXPECT_EQ(replayed.status, 0);
  EXPECT_THAT(replayed.out, HasSubstr(fmt::format("the time to the first `ogre` is {} s, which is outside",
                                                  one["percentiles"]["50"].get<double>())));
  EXPECT_EQ(muster({"replay", "dice.json", "t.jsonl"}).status, 0);
  EXPECT_TRUE(answer("dice.json", "--measure first --at-most 6").at("miss_seed").is_null());
}

TEST_F(Chance, NoBarOfTheHistogramStraddlesABound) {
  for (const char* flags : {"first --of ogre --at-least 18 --at-most 60", "first --at-least 6 --at-most 6",
                            "alive --at-least 2.5 --at-most 3", "births --of ogre --at-most 2", "wasted --at-most 0",
                            "rest --at-least 900"}) {
    const json found = answer(dice(), fmt::format("--runs 300 --minutes 2 --measure {}", flags));
    int within = 0;
    int all = found.at("never");
    for (const json& bar : found.at("histogram")) {
      all += bar.at("matches").get<int>();
      if (bar.at("within")) within += bar.at("matches").get<int>();
    }
    EXPECT_EQ(all, 300) << flags;
    EXPECT_EQ(within / 300.0, found.at("chance")) << flags;
  }
  EXPECT_THAT(ask(dice(), "--measure first --of ghost --at-most 9 --runs 9").out, HasSubstr("\n  never    100% -----"));
}

TEST_F(Chance, NamesWhatIsWrongWithTheFlags) {
  const std::string pack = dice();
  const std::string before = file_text(pack);
  for (const auto& [flags, cause] : {std::pair{"", "needs --measure"},
                                     {"--measure silense", "did you mean `silence`"},
                                     {"--measure first --of orge", "did you mean `ogre`"},
                                     {"--measure wasted --of ogre", "--of does not go"},
                                     {"--measure wasted --at-most 25", "from 0 to 1,"},
                                     {"--measure first --at-least 9 --at-most 8", "above --at-most"},
                                     {"--measure first --minutes 0", "--minutes"},
                                     {"--measure first --runs 0", "--runs"},
                                     {"--measure first --window 3", "--window does not go"},
                                     {"--measure first --html dice.json", "would overwrite the pack"}}) {
    const Ran ran = ask(pack, flags);
    EXPECT_EQ(ran.status, 2) << flags;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
  EXPECT_EQ(file_text(pack), before);
  EXPECT_THAT(muster({"ask", pack, "cap", "--skill", "2"}).err, HasSubstr("--skill does not go with `cap`"));
}

// Within a minute an ogre comes in 89% of matches, but in 69% with two players on `hard`.
TEST_F(Chance, AnExpectationCoversEverySettingThatItDoesNotName) {
  const std::string fields = R"("measure": "first", "of": "ogre", "at_most": 60, "chance": 0.8)";
  const Ran failed = check(fields);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, AllOf(HasSubstr("error[expectation]"), HasSubstr("with 2 players on `hard`"),
                                HasSubstr("muster tune dice.json")));
  EXPECT_EQ(check(fields).out, failed.out);
  EXPECT_THAT(muster({"replay", "dice.json", "out/dice.expect-1.jsonl"}).out,
              HasSubstr("they show error[expectation]"));
  EXPECT_EQ(check(fields + R"(, "players": 1)").status, 0);

  const json passed =
      json::parse(check(fields + R"(, "difficulty": "normal")", "json").out).at("packs").at(0).at("expectations").at(0);
  EXPECT_EQ(passed.at("verdict"), "pass");
  EXPECT_TRUE(covers(passed, 1 - std::pow(0.8, 10)) && passed.at("low") >= 0.8);
  EXPECT_THAT(passed.dump(), AllOf(HasSubstr("an estimate"), Not(HasSubstr("prove"))));
}

TEST_F(Chance, AnExpectationTooCloseToTellIsUndecided) {
  const Ran close =
      check(R"("measure": "first", "of": "ogre", "at_most": 6, "chance": 0.2, "players": 1, "difficulty": "normal")");
  EXPECT_EQ(close.status, 3);
  EXPECT_THAT(close.out, AllOf(HasSubstr("warning[expectation]"), HasSubstr("too close")));
  EXPECT_THAT(check(R"("measure": "first", "at_most": 6, "chance": 1)").out,
              HasSubstr("no number of matches can show a chance of 1"));
}

TEST_F(Chance, AnExpectationThatCannotFailIsAFinding) {
  for (const char* fields :
       {R"("measure": "first", "at_most": 9, "chance": 0)", R"("measure": "silence", "at_most": 60, "chance": 0.5)",
        R"("measure": "births", "at_least": 0, "chance": 0.5)", R"("measure": "alive", "at_most": 400, "chance": 0.5)",
        R"("measure": "first", "of": "ghost", "at_least": 9, "chance": 0.5)"})
    EXPECT_THAT(check(fields).out, HasSubstr("warning[vacuous]")) << fields;
  EXPECT_THAT(check(R"("measure": "silence", "at_most": 59, "chance": 0.5)").out, Not(HasSubstr("vacuous")));
  EXPECT_THAT(check(R"("measure": "first", "of": "ogre", "at_least": 61, "chance": 0.01)").out,
              HasSubstr("a match lasts only 60 s"));
}

/// The field has rats, and from 40 s bats in their place, but only for two players. The cave has ogres.
constexpr const char* campaign =
    R"({{"format": 2, "name": "campaign", "max_players": 2, "population": {{"hard_cap": 99}},
  "enemies": {{"rat": {{"cost": 0}}, "bat": {{"cost": 0}}, "ogre": {{"cost": 0}}}},
  "profiles": {{"rats": {{"income_per_s": 0, "ceiling": 0, "cadence_s": 7, "pool": ["rat"],
                         "next": [{{"profile": "bats", "after_s": 40, "when": {{"min_players": 2}}}}]}},
               "bats": {{"income_per_s": 0, "ceiling": 0, "cadence_s": 9, "pool": ["bat"]}},
               "ogres": {{"income_per_s": 0, "ceiling": 0, "cadence_s": 30, "pool": ["ogre"]}}}},
  "stages": [{{"name": "field", "profile": "rats"}}, {{"name": "cave", "profile": "ogres"}}],
  "expect": [{{"ask": "chance", "chance": 0.8, {}}}]}})";

TEST_F(Chance, AMatchStaysInItsStageUnlessItGoesOnward) {
  const std::string pack = scratch.write("c.json", fmt::format(campaign, R"("measure": "silence", "at_most": 20)"));
  EXPECT_TRUE(answer(pack, "--measure first --of ogre --runs 1").at("percentiles").at("50").is_null());
  EXPECT_EQ(answer(pack, "--measure first --of ogre --runs 1 --onward").at("percentiles").at("50"), 270);
  EXPECT_EQ(answer(pack, "--measure alive --skill 0 --runs 1").at("percentiles").at("50"), 600 / 7);
  EXPECT_THAT(muster({"check", pack, "--runs", "20"}).out, HasSubstr("the worst setting, in stage `cave` (number 2)"));
}

TEST_F(Chance, MatchesInWhichTheProfileNeverRanAreLeftOut) {
  const auto checked = [&](const char* fields) {
    const std::string text =
        fmt::format(campaign, fmt::format(R"("measure": "silence", "profile": "bats", {})", fields));
    return muster({"check", scratch.write("c.json", text), "--runs", "20"});
  };
  EXPECT_THAT(checked(R"("at_least": 9, "at_most": 9, "minutes": 1)").out,
              AllOf(HasSubstr("  pass: "), HasSubstr("160 in which the profile never ran")));
  EXPECT_EQ(checked(R"("at_most": 8, "minutes": 1)").status, 1);
  const Ran too_short = checked(R"("at_most": 8, "minutes": 0.5)");
  EXPECT_EQ(too_short.status, 3);
  EXPECT_THAT(too_short.out, HasSubstr("the profile runs in too few"));
  EXPECT_THAT(ask("c.json", "--measure silence --profile bats --runs 9").err, HasSubstr("`bats` ran in none of 9"));
}

TEST_F(Chance, SaysWhatWouldMislead) {
  std::string shouting = file_text(dice());
  shouting.replace(shouting.find("elite"), 5, "ELITE");
  EXPECT_THAT(ask(scratch.write("s.json", shouting), "--measure first --of elite --runs 9").out,
              HasSubstr("no enemy has the label `elite`, though one has `ELITE`"));
  EXPECT_THAT(ask(dice(), "--measure rest --of ghost --at-most 1 --runs 9").out,
              HasSubstr("but:     no `ghost` was born in any match; 9 of the matches had no such birth"));
  EXPECT_THAT(ask(dice(), "--measure first --of ghost --at-least 601 --runs 9").out,
              HasSubstr("a match ends at 600 s, before the bound"));
}

TEST_F(Chance, AMatchThatIsTooSlowIsGivenUp) {
  const std::string pack =
      dice(R"({"ask": "chance", "measure": "births", "at_least": 1, "chance": 0.5, "minutes": 1000})",
           R"("income_per_s": 0, "cadence_s": 0.001)");
  EXPECT_THAT(ask(pack, "--measure births --minutes 1000").err, HasSubstr("lower --minutes"));
  const Ran checked = muster({"check", pack, "--runs", "1"});
  EXPECT_NE(checked.status, 0);
  EXPECT_THAT(checked.out, HasSubstr("these matches take too long"));
}

TEST_F(Chance, AMalformedExpectationNamesTheCause) {
  for (const auto& [fields, cause] :
       {std::pair{R"("measure": "first", "chance": 0.5)", "needs `at_most` or `at_least`"},
        {R"("measure": "first", "at_most": 9)", "`chance`"},
        {R"("measure": "first", "at_most": 9, "chance": 95)", "error[out-of-range]"},
        {R"("measure": "wasted", "at_most": 25, "chance": 0.5)", "write 25% as 0.25"},
        {R"("measure": "wasted", "of": "rat", "at_most": 1, "chance": 0.5)", "`of` does not go"},
        {R"("measure": "frist", "at_most": 9, "chance": 0.5)", "did you mean `first`"}})
    EXPECT_THAT(check(fields).out, AllOf(HasSubstr(cause), HasSubstr("malformed")));
}

TEST_F(Chance, TheCardKeepsTheOrderOfExpect) {
  const std::string pack = dice(R"({"ask": "chance", "measure": "first", "at_most": 6, "chance": 0.5},
                                   {"ask": "earliest", "of": "ogre", "at_least": 7})");
  const json card = json::parse(muster({"check", pack, "--runs", "20", "--format", "json"}).out).at("packs").at(0);
  EXPECT_EQ(card.at("expectations").at(0).at("verdict"), "pass");
  EXPECT_EQ(card.at("expectations").at(1).at("witness"), "out/dice.expect-2.jsonl");
}

} // namespace
} // namespace muster::testing
