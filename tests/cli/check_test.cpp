#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

namespace muster::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::string example(const std::string& name) { return file_text(source_path("content/examples/" + name + ".json")); }
std::string baseline() { return file_text(source_path("content/packs/baseline.json")); }

/// Replaces the last occurrence of `from`, since an example's opening comment may quote the same words.
std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.rfind(from), from.size(), to);
}

std::string with_field(const std::string& pack, const std::string& field) {
  return replaced(pack, R"("stages")", field + R"(, "stages")");
}

std::string sound() { return replaced(example("splitters_overflow"), R"("ignore_cap")", R"("reserve")"); }

Ran check(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"check", "--runs", "20"});
  return muster(arguments);
}

TEST(Check, TheBaselineHasSevenProvedAndNineTested) {
  const Scratch scratch;
  const Ran ran = muster({"check", "--strict", scratch.write("p.json", baseline())});
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, AllOf(ContainsRegex("hard-cap +proved"), ContainsRegex("earned-space +tested"),
                             HasSubstr("pass: 7 proved, 9 tested")));
  EXPECT_THAT(ran.out, Not(HasSubstr("\x1b")));
  EXPECT_FALSE(std::filesystem::exists("out"));
}

TEST(Check, AShippedPackFailsAtTheFieldWithoutAnyOneOfItsWaivers) {
  struct Need {
    std::string pack, waiver, field;
  };
  const std::vector<Need> needs{{"capped_spawner", "reaction-window", R"("reaction_s": 0)"},
                                {"capped_spawner", "safe-placement", R"("anchor": "crypt")"},
                                {"rts_commander", "no-adaptation", R"("cadence_scale")"},
                                {"stress_director", "no-adaptation", R"("cadence_scale")"},
                                {"stress_director", "earned-space", R"("cadence_scale")"}};
  const Scratch scratch;
  for (const Need& need : needs) {
    const std::string text = file_text(source_path("content/packs/" + need.pack + ".json"));
    SCOPED_TRACE(need.pack + " " + need.waiver);
    const Ran ran = check({scratch.write("p.json", replaced(text, '"' + need.waiver + '"', R"("dead-end")"))});
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.out,
                AllOf(HasSubstr("error[" + need.waiver + "]"), HasSubstr(need.field), HasSubstr("1 violated")));
    const std::string witness = "out/p." + need.waiver + ".jsonl";
    EXPECT_THAT(muster({"replay", "p.json", witness}).out, HasSubstr("error[" + need.waiver + "]"));
    EXPECT_EQ(muster({"replay", scratch.write("p.json", text), witness}).status, 0);
  }
}

TEST(Check, AWaiverOfWhatNoFieldGivesUpIsUnused) {
  const std::string pack = with_field(file_text(source_path("content/packs/timed_phases.json")),
                                      R"("waive": [{"id": "no-adaptation", "reason": "It has a meter."}])");
  const Scratch scratch;
  const Ran ran = check({scratch.write("p.json", pack)});
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("warning[unused]"), ContainsRegex("no-adaptation +tested")));
}

TEST(Check, EachExampleFailsAsItSaysAndEachOfItsFixesMendsIt) {
  struct Repair {
    std::string name, error, from, to;
  };
  const std::vector<Repair> repairs{
      {"splitters_overflow", "hard-cap", R"("ignore_cap")", R"("reserve")"},
      {"splitters_overflow", "hard-cap", R"("pool")", R"("limit": 2, "pool")"},
      {"second_boss", "hard-cap", R"("boss_slots": 1)", R"("boss_slots": 2)"},
      {"opening_rush", "boss-no-burst", R"("cadence_s": 2)", R"("cadence_s": 3)"},
      {"snipers_from_pods", "expectation", R"("cost": 25)", R"("cost": 25, "tags": ["sniper"])"},
  };
  const Scratch scratch;
  for (const Repair& repair : repairs) {
    SCOPED_TRACE(repair.name);
    const Ran failing = check({scratch.write("p.json", example(repair.name))});
    EXPECT_EQ(failing.status, 1);
    EXPECT_THAT(failing.out, AllOf(HasSubstr("error[" + repair.error + "]"), HasSubstr("muster replay p.json out/p."),
                                   HasSubstr("= help:")));
    EXPECT_EQ(
        check({"--strict", scratch.write("p.json", replaced(example(repair.name), repair.from, repair.to))}).status, 0);
  }
}

TEST(Check, ABurstFailurePrintsTheBudgetThatWouldPass) {
  const Scratch scratch;
  EXPECT_THAT(check({scratch.write("p.json", example("opening_rush"))}).out,
              HasSubstr("raise `entry_burst.max_births` to 6"));
  const std::string raised = replaced(example("opening_rush"), R"("profile": "boss_adds")",
                                      R"("profile": "boss_adds", "entry_burst": {"max_births": 6})");
  EXPECT_EQ(check({scratch.write("p.json", raised)}).status, 0);
}

TEST(Check, EnforcesEveryKindOfExpectation) {
  const std::vector<std::pair<std::string, int>> cases{
      {R"({"ask": "cap", "at_least": 17})", 0},
      {R"({"ask": "cap", "profile": "explore", "at_least": 17})", 1},
      {R"({"ask": "burst", "after_boss": true, "window_s": 5, "at_most": 1})", 0},
      {R"({"ask": "burst", "after_boss": true, "window_s": 5, "at_most": 0})", 1},
      {R"({"ask": "earliest", "of": "elite", "at_least": 90})", 0},
      {R"({"ask": "earliest", "of": "elite", "at_least": 90.001})", 1},
      {R"({"ask": "earliest", "of": "splitter", "at_most": 9000})", 1},
      {R"({"ask": "together", "of": ["sniper", "grunt"], "answer": false})", 0},
      {R"({"ask": "together", "of": ["sniper", "tether"], "answer": false})", 1},
  };
  const Scratch scratch;
  for (const auto& [expectation, status] : cases) {
    const Ran ran = check({scratch.write(
        "p.json", replaced(baseline(), R"({ "ask": "cap", "of": "sniper", "at_most": 2 })", expectation))});
    EXPECT_EQ(ran.status, status) << expectation;
    EXPECT_EQ(ran.out.find("error[expectation]") != std::string::npos, status == 1) << expectation;
  }
}

TEST(Check, AWaiverCoversWhatItNamesUnlessStrict) {
  const Scratch scratch;
  const std::string waiver = R"("waive": [{"id": "reaction-window", "reason": "mites are mines"}])";
  const std::string sudden = replaced(sound(), R"("mite": {})", R"("mite": {"reaction_s": 0})");
  const Ran unwaived = check({scratch.write("p.json", sudden)});
  EXPECT_EQ(unwaived.status, 1);
  EXPECT_THAT(unwaived.out, AllOf(HasSubstr("error[reaction-window]"), HasSubstr("p.json:9:")));

  const Ran waived = check({scratch.write("p.json", with_field(sudden, waiver))});
  EXPECT_EQ(waived.status, 0);
  EXPECT_THAT(waived.out, ContainsRegex("reaction-window +waived +mites are mines"));
  EXPECT_EQ(check({"--strict", "p.json"}).status, 1);

  const Ran needless = check({scratch.write("p.json", with_field(sound(), waiver))});
  EXPECT_EQ(needless.status, 0);
  EXPECT_THAT(needless.out, HasSubstr("warning[unused]: the waiver of `reaction-window` has nothing to waive"));
}

TEST(Check, AWarningFailsOnlyWhenStrictAndCanBeWaived) {
  const Scratch scratch;
  const std::string spare = replaced(sound(), R"("mite": {})", R"("mite": {}, "spare": {})");
  EXPECT_EQ(check({scratch.write("p.json", spare)}).status, 0);
  EXPECT_EQ(check({"--strict", "p.json"}).status, 1);
  const Ran waived =
      check({scratch.write("p.json", with_field(spare, R"("waive": [{"id": "unused", "reason": "next season"}])"))});
  EXPECT_THAT(waived.out, AllOf(Not(HasSubstr("warning[")), HasSubstr("1 waived warning")));
}

TEST(Check, WhatIsNeitherProvedNorBrokenIsUndecided) {
  // The pack is safe only because three of every four members expire unborn, which the proof does not know.
  const Scratch scratch;
  const std::string fours = replaced(replaced(example("splitters_overflow"), R"("hard_cap": 8)", R"("hard_cap": 12)"),
                                     R"("ceiling": 30)", R"("ceiling": 40, "limit": 6, "group_size": 4)");
  const Ran ran = check({scratch.write("p.json", with_field(fours, R"("arrival": {"expiry_s": 0.1})"))});
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.out, AllOf(ContainsRegex("hard-cap +unknown"), HasSubstr("undecided:")));
  EXPECT_EQ(muster({"diff", "--runs", "20", scratch.write("old.json", sound()), "p.json"}).status, 3);
}

TEST(Check, ManyPacksGiveOneOutputWhateverTheJobsAndShardsPartitionThem) {
  const Scratch scratch;
  scratch.write("packs/a/p.json", example("splitters_overflow"));
  scratch.write("packs/b/p.json", example("second_boss"));
  scratch.write("packs/c.jsonc", "{");
  scratch.write("packs/.git/hidden.json", "{");
  const Ran one = check({"packs", "packs/a/../a/p.json", "--jobs", "1"});
  EXPECT_EQ(one.status, 1);
  EXPECT_THAT(one.out, AllOf(HasSubstr("3 packs: 0 pass, 3 fail"), HasSubstr("out/p.hard-cap.jsonl"),
                             HasSubstr("out/p-2.hard-cap.jsonl")));
  EXPECT_EQ(check({"packs", "--jobs", "7"}).out, one.out);
  EXPECT_THAT(check({"packs", "--shard", "1/2"}).out,
              AllOf(HasSubstr("packs/a/p"), Not(HasSubstr("packs/b/p")), HasSubstr("packs/c.")));
  EXPECT_THAT(check({"packs", "--shard", "2/2"}).out,
              AllOf(Not(HasSubstr("packs/a/p")), HasSubstr("out/p-2."), Not(HasSubstr("packs/c."))));
  EXPECT_EQ(check({"packs", "--shard", "4/4"}).status, 0);
}

TEST(Check, AWitnessStaysInItsFolderAndAFailedWriteLeavesNothing) {
  const Scratch scratch;
  const std::string hostile = replaced(example("second_boss"), R"("second_boss")", R"("../../escape")");
  EXPECT_EQ(check({scratch.write("..;x.json", hostile), "--witness-dir", "w"}).status, 1);
  EXPECT_TRUE(std::filesystem::exists("w/pack.._x.hard-cap.jsonl"));

  std::filesystem::create_directories("blocked/p.hard-cap.jsonl");
  const Ran ran = check({scratch.write("p.json", hostile), "--witness-dir", "blocked"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("cannot write blocked/p.hard-cap.jsonl"));
  EXPECT_THAT(ran.out, ContainsRegex("hard-cap +violated"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("blocked"), {}), 1);
}

TEST(Check, ExportsEachObligationWithTheStatusThatItShouldHave) {
  const Scratch scratch;
  ASSERT_EQ(check({scratch.write("p.json", sound()), "--smt2", "smt"}).status, 0);
  for (const char* name :
       {"hard-cap.any-stage.explore.purchase", "hard-cap.any-stage.explore.purchase.possible",
        "ledger.overflow.advance", "hard-exclusions.clash", "no-kill-refund.death", "boss-no-burst.clean-start.birth",
        "report-age.merge", "bank-ceiling.refund", "no-catch-up.purchase"}) {
    EXPECT_THAT(file_text(std::string("smt/p.") + name + ".smt2"),
                AllOf(HasSubstr(":status unsat"), HasSubstr("(check-sat)")));
  }
}

TEST(Check, ATerminalGetsColourAndProgress) {
  const Scratch scratch;
  const Ran ran = muster({"check", "--runs", "20", scratch.write("p.json", sound())}, "", true);
  EXPECT_THAT(ran.out, HasSubstr("\x1b[1;32mproved"));
  EXPECT_THAT(ran.err, HasSubstr("checked 0 of 1"));
}

TEST(Usage, AMistakeIsNamedAndExitsWithTwo) {
  const Scratch scratch;
  scratch.write("p.json", baseline());
  scratch.write("bad.json", R"({"format": 1})");
  std::filesystem::create_directory("empty");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"chek", "p.json"}, "did you mean `check`?"},
      {{"check"}, "PATH is required"},
      {{"check", "gone.json"}, "cannot read gone.json: No such file"},
      {{"check", "empty"}, "no pack found in empty"},
      {{"check", "p.json", "--shard", "3/2"}, "from 1 to 2, not `3`"},
      {{"check", "p.json", "--seed", "-1"}, "--seed takes"},
      {{"compile", "bad.json"}, "error[missing-field]"},
      {{"ask", "p.json", "cap", "--of", "snipr"}, "did you mean `sniper`?"},
      {{"ask", "p.json", "cap", "--window", "5"}, "--window does not go with `cap`"},
      {{"ask", "p.json", "cap", "--players", "5"}, "from 1 to 4"},
      {{"ask", "p.json", "cap", "--format", "sarif"}, "no format `sarif`"},
      {{"ask", "p.json", "burst"}, "needs --window"},
      {{"ask", "p.json", "burst", "--window", "1,5"}, "such as 2.5"},
      {{"ask", "p.json", "together", "grunt"}, "two labels"},
      {{"step", "p.json", "--difficulty", "Hard"}, "did you mean `hard`?"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Ran ran = muster(arguments);
    EXPECT_EQ(ran.status, 2) << cause;
    EXPECT_THAT(ran.err, HasSubstr(cause));
    EXPECT_EQ(ran.out, "");
  }
}

TEST(Usage, HelpAndVersionGoToStdout) {
  EXPECT_THAT(muster({"--help"}).out, HasSubstr("replay"));
  EXPECT_THAT(muster({"ask", "--help"}).out, HasSubstr("--after-boss"));
  EXPECT_THAT(muster({"--version"}).out, ContainsRegex("^muster [0-9]+\\.[0-9]+\\.[0-9]+\n$"));
}

TEST(Ask, SaysWhatLimitsThePeakAndWhichLineToChange) {
  const Scratch scratch;
  const Ran ran = muster({"ask", scratch.write("p.json", baseline()), "cap", "--of", "sniper"});
  EXPECT_EQ(ran.out, "no: it can never exceed the hard cap of 17\n"
                     "at most 2 `sniper` can live at once (exact)\n"
                     "  over:    every stage, every stage number, 1 to 4 players, every difficulty, before, in and "
                     "after a boss fight, any rolls and kills\n"
                     "  why:     `max_alive` allows 2 of `sniper`\n"
                     "  help:    change `sniper` in `population.max_alive` (p.json:5:77)\n"
                     "  watch:   muster replay p.json out/p.cap.jsonl\n");
}

TEST(Ask, EachFlagNarrowsTheQuestion) {
  const Scratch scratch;
  scratch.write("p.json", baseline());
  const auto answer = [](std::vector<std::string> words) {
    words.insert(words.begin(), {"ask", "p.json"});
    return muster(words).out;
  };
  EXPECT_THAT(answer({"cap", "--of", "mite", "--stage-number", "1"}), HasSubstr("at most 0 `mite`"));
  // A splitter costs 10 more than the start credits, and the second is 30 more: 40 / (2.5 x 1.15 x 0.75) is 18.553 s.
  EXPECT_THAT(answer({"earliest", "--of", "splitter", "--count", "2", "--stage-number", "2", "--difficulty", "easy"}),
              HasSubstr("at 18.553 s"));
  EXPECT_THAT(answer({"earliest", "--of", "gunner", "--profile", "boss_adds"}), HasSubstr("at 4 s"));
  // Two opportunities, and 10 + 2 x 9 credits.
  EXPECT_THAT(answer({"burst", "--window", "9", "--after-boss", "--players", "1", "--stage", "ruins"}),
              HasSubstr("at most 2 purchased"));
}

} // namespace
} // namespace muster::testing
