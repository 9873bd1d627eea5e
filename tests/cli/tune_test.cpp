// `tune`.
#include "cli/tune/rewrite.hpp"
#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;

class Tune : public ::testing::Test {
protected:
  std::string example(const std::string& name) {
    return scratch.write("p.json", file_text(source_path("content/examples/" + name + ".json")));
  }

  /// Two profiles follow each other, and each can fill the cap of 9.
  std::string pair_of_waves(const std::string& expect) {
    return scratch.write(
        "p.json", fmt::format(R"({{"format": 2, "name": "waves", "max_players": 1, "population": {{"hard_cap": 9}},
      "enemies": {{"rat": {{"cost": 1, "weight": 9}}, "ogre": {{"cost": 2}}}},
      "profiles": {{"one": {{"income_per_s": 1, "ceiling": 9, "cadence_s": 5, "pool": ["rat", "ogre"], "next": [{{"profile": "two", "after_s": 600}}]}},
                   "two": {{"income_per_s": 1, "ceiling": 9, "cadence_s": 5, "pool": ["rat"]}}}},
      "stages": [{{"name": "field", "profile": "one"}}], "expect": [{}]}})",
                              expect));
  }

  /// The edit that was written, as "field=value" for each part.
  static std::string mend(const std::string& pack, std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"tune", pack, "--write", "--format", "json"});
    const Ran ran = muster(flags);
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
    EXPECT_EQ(muster({"check", pack, "--seed", "99", "--runs", "50"}).status, 0);
    const json report = json::parse(ran.out);
    std::string edit;
    for (const json& part : report.at("edit"))
      edit += fmt::format("{}={} ", part.at("field").get<std::string>(), part.at("new").get<std::string>());
    return edit;
  }

  Scratch scratch;
};

TEST_F(Tune, MendsACapAndChangesNothingElse) {
  const std::string pack = example("second_boss");
  std::string expected = file_text(pack);
  const Ran shown = muster({"tune", pack}, "", true);
  EXPECT_THAT(shown.out, AllOf(HasSubstr("@@ -6 +6 @@\n-  \"population\": { \"hard_cap\": 6, \"boss_slots\": 1 },\n"),
                               HasSubstr("births a minute")));
  EXPECT_THAT(shown.err, HasSubstr("edits tried"));
  EXPECT_EQ(file_text(pack), expected) << "only --write writes";
  EXPECT_FALSE(fs::exists("out"));

  fs::permissions(pack, fs::perms(0640));
  fs::create_symlink(pack, "link.json");
  EXPECT_EQ(mend("link.json"), "population.boss_slots=2 ");
  expected[expected.rfind("\"boss_slots\": 1") + 14] = '2';
  EXPECT_EQ(file_text(pack), expected);
  EXPECT_TRUE(fs::is_symlink("link.json") && fs::status(pack).permissions() == fs::perms(0640));
  EXPECT_THAT(muster({"tune", pack, "--write"}).out, HasSubstr("needs no edit"));
}

TEST_F(Tune, MendsABudgetWithoutRaisingIt) {
  EXPECT_EQ(mend(example("opening_rush")), "profiles.boss_adds.cadence_s=3 ");
}

TEST_F(Tune, MendsAChanceByARoundNumber) {
  EXPECT_THAT(mend(example("late_elite")), ::testing::MatchesRegex("enemies.champion.weight=[0-9]+ "));
}

TEST_F(Tune, AddsTheFieldThatAnExactExpectationNeeds) {
  const std::string pack = pair_of_waves(R"({"ask": "earliest", "of": "ogre", "at_least": 77})");
  EXPECT_EQ(mend(pack), "profiles.one.pool.ogre.when.from_s=77 ");
  EXPECT_THAT(file_text(pack), HasSubstr(R"(["rat", { "enemy": "ogre", "when": { "from_s": 77 } }])"));
}

TEST_F(Tune, ChangesTwoFieldsWhereNeitherHelpsAlone) {
  EXPECT_THAT(mend(pair_of_waves(R"({"ask": "cap", "at_most": 6})")),
              AllOf(HasSubstr("profiles.one.limit=6 "), HasSubstr("profiles.two.limit=6 ")));
}

TEST_F(Tune, AddsAMaxAliveForALabel) {
  EXPECT_EQ(mend(pair_of_waves(R"({"ask": "cap", "of": "ogre", "at_most": 2})")), "population.max_alive.ogre=2 ");
}

TEST_F(Tune, DoesNotPassByTakingAnEnemyOutOfTheMatch) {
  const std::string pack =
      pair_of_waves(R"({"ask": "chance", "measure": "rest", "of": "ogre", "at_most": 1, "chance": 0.9, "minutes": 4})");
  const Ran ran = muster({"tune", pack, "--vary", "profiles.one.pool.ogre.when.from_s"});
  EXPECT_EQ(ran.status, 1) << ran.out;
}

TEST_F(Tune, ChangesIncomeAndCadenceWhereBothHoldThePaceBack) {
  const std::string pack =
      scratch.write("p.json", R"({"format": 2, "name": "slow", "max_players": 1, "population": {"hard_cap": 20},
    "enemies": {"rat": {"cost": 10}}, "stages": [{"name": "field", "profile": "main"}],
    "profiles": {"main": {"income_per_s": 0.5, "ceiling": 50, "cadence_s": [15, 25], "pool": ["rat"]}},
    "expect": [{"ask": "chance", "measure": "silence", "at_most": 10, "chance": 0.9, "minutes": 3}]})");
  EXPECT_THAT(mend(pack, {"--vary", "profiles.main"}),
              AllOf(HasSubstr("profiles.main.cadence_s="), HasSubstr("profiles.main.income_per_s="),
                    ::testing::Not(HasSubstr("ceiling"))));
}

TEST_F(Tune, GivesUpAtOnceOnAChanceOfOne) {
  const Ran ran =
      muster({"tune", pair_of_waves(R"({"ask": "chance", "measure": "first", "at_most": 9, "chance": 1})")});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("no edit found: no number of matches can show"));
}

TEST_F(Tune, KeepsWhatPassedAlready) {
  const std::string pack =
      pair_of_waves(R"({"ask": "chance", "measure": "first", "of": "ogre", "at_most": 30, "chance": 0.8, "minutes": 1},
                                            {"ask": "chance", "measure": "births", "of": "ogre", "at_most": 6, "chance": 0.8, "minutes": 2})");
  EXPECT_THAT(mend(pack), ::testing::Not(""));
}

TEST_F(Tune, ChangesTheHardCapOnlyIfItIsNamed) {
  const std::string pack = pair_of_waves(R"({"ask": "cap", "at_least": 11})");
  const std::string before = file_text(pack);
  const Ran failed = muster({"tune", pack, "--write", "--vary", "population", "--vary", "profiles.one.cadence_s"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, AllOf(HasSubstr("fields tried\n  `profiles.one.cadence_s`\n\n"), HasSubstr("no edit found")));
  EXPECT_EQ(file_text(pack), before);
  EXPECT_EQ(mend(pack, {"--vary", "hard_cap"}), "population.hard_cap=11 ");
}

TEST_F(Tune, SaysHowNearItCame) {
  const std::string pack =
      pair_of_waves(R"({"ask": "chance", "measure": "births", "at_least": 100, "chance": 0.9, "minutes": 1})");
  const Ran failed = muster({"tune", pack, "--vary", "profiles.one.cadence_s"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out,
              AllOf(HasSubstr("the nearest edit\n  5 -> "), HasSubstr("which still leaves\n  error[expectation]")));
}

TEST_F(Tune, RefusesWhatItMustNotOrCannotChange) {
  const std::string pack = example("late_elite");
  for (const auto& [field, cause] : {std::pair{"expect.0.chance", "never changes `expect`"},
                                     {"enemies.grunt.wieght", "did you mean `enemies.grunt.weight`"},
                                     {"max_players", "or `max_players`"}}) {
    const Ran ran = muster({"tune", pack, "--vary", field});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
  fs::permissions(pack, fs::perms::owner_read);
  EXPECT_THAT(muster({"tune", pack, "--write"}).err, HasSubstr("it is read-only"));
  EXPECT_EQ(muster({"tune", scratch.write("bad.json", "{")}).status, 2);
}

std::string saved_as(std::u16string text, const std::u16string& line_break, bool big_endian) {
  std::string bytes;
  for (std::size_t at = text.find(u'\n'); at != std::u16string::npos; at = text.find(u'\n', at + line_break.size()))
    text.replace(at, 1, line_break);
  for (const char16_t unit : text) {
    const std::string pair{static_cast<char>(unit >> 8U), static_cast<char>(unit & 0xFFU)};
    bytes += big_endian ? pair : std::string(pair.rbegin(), pair.rend());
  }
  return bytes;
}

TEST(Rewrite, KeepsCommentsLayoutAndEncoding) {
  const auto edited = [](std::string bytes) {
    parts::PackFiles pack{{{"p.json", std::move(bytes)}}};
    cli::set_value(pack, {"a", "1"}, "2.5");
    cli::set_value(pack, {"b", "new"}, "7");
    cli::set_value(pack, {"c", "when", "from_s"}, "9");
    return pack.files[0].bytes;
  };
  EXPECT_EQ(
      edited(
          "\xEF\xBB\xBF{/* é😀 */ \"a\": [1, /* 3 */ 3e0],\r\n\"b\": {\r\n\t// why\r\n\t\"x\": 1,\r\n},\r\n\"c\": {}}"),
      "\xEF\xBB\xBF{/* é😀 */ \"a\": [1, /* 3 */ 2.5],\r\n\"b\": {\r\n\t\"new\": 7,\r\n\t// why\r\n\t\"x\": "
      "1,\r\n},\r\n\"c\": { \"when\": { \"from_s\": 9 } }}");
  EXPECT_EQ(edited(R"({"a": [1, 2], "b": {"new": null}, "c": {"when": null}})"),
            R"({"a": [1, 2.5], "b": {"new": 7}, "c": {"when": { "from_s": 9 }}})");
  for (const std::u16string mark : {u"", u"\uFEFF"}) {
    for (const std::u16string line_break : {u"\n", u"\r\n", u"\r"}) {
      for (const bool big_endian : {false, true}) {
        EXPECT_EQ(
            edited(saved_as(mark + u"{\"\u010A😀\": 0, \"a\": [1, 3],\n\"b\": {\n \"x\": 1},\n\"c\": {\"y\": [1],}}",
                            line_break, big_endian)),
            saved_as(mark + u"{\"\u010A😀\": 0, \"a\": [1, 2.5],\n\"b\": {\n \"new\": 7,\n \"x\": 1},\n\"c\": {\"y\": "
                            u"[1], \"when\": { \"from_s\": 9 },}}",
                     line_break, big_endian));
      }
    }
  }
}

TEST(Rewrite, ShowsAPatchThatCannotControlATerminal) {
  EXPECT_EQ(cli::patch_of("p", "{\n\ta\nb\x1b\n}\n", "{\n\tnew\n\ta\nc\x1b\n}\n"),
            "--- p\n+++ p\n@@ -1,0 +2 @@\n+\tnew\n@@ -3 +4 @@\n-b\\u{1b}\n+c\\u{1b}\n");
}

} // namespace
} // namespace muster::testing
