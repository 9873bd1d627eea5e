#include "content/starter.hpp"
#include "solver/lints/lints.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace muster::solver {
namespace {

using content::Finding;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using FindingList = std::vector<Finding>;

FindingList lint_text(std::string_view text) {
  const content::Reading reading = content::read_pack(text);
  if (!reading.document) throw std::runtime_error(reading.findings.front().message);
  return lint(reading.document->pack, *reading.document);
}

FindingList lint_file(const std::string& path) { return lint_text(testing::file_text(testing::source_path(path))); }

/// Each field is on the line that its comment gives.
struct Layout {
  std::string population = R"("hard_cap": 10)";                                      // 2
  std::string enemies = R"("a": {"cost": 10}, "b": {"cost": 20, "role": "sniper"})"; // 3
  std::string more = R"("max_players": 4)";                                          // 4
  std::string income = R"("income_per_s": 5, "cadence_s": 5)";                       // 6
  std::string ceiling = "100";                                                       // 7
  std::string profile = R"("group_size": 1)";                                        // 8
  std::string first = R"("a")";                                                      // 9
  std::string second = R"("b")";                                                     // 10
  std::string others{};                                                              // 11
  std::string stages = R"({"name": "s", "profile": "p"})";                           // 12
};

FindingList lint_of(const Layout& layout) {
  return lint_text(fmt::format(R"({{"format": 1, "name": "sketch",
    "population": {{{}}},
    "enemies": {{{}}},
    {},
    "profiles": {{"p": {{
      {},
      "ceiling": {},
      {},
      "pool": [{},
               {}]}},
      {}}},
    "stages": [{}]}})",
                               layout.population, layout.enemies, layout.more, layout.income, layout.ceiling,
                               layout.profile, layout.first, layout.second, layout.others, layout.stages));
}

/// "dead-entry:10" for each.
std::vector<std::string> places(const FindingList& findings) {
  std::vector<std::string> words;
  for (const Finding& finding : findings) words.push_back(fmt::format("{}:{}", finding.code, finding.span.line));
  return words;
}

std::string procedural(std::string_view size) {
  return fmt::format(R"("modes": {{"procedural": 1}}, "group_size": {})", size);
}
std::string b_when(std::string_view when) { return fmt::format(R"({{"enemy": "b", "when": {{{}}}}})", when); }
std::string excluding(std::string_view pairs) { return fmt::format(R"("compatibility": {{"exclude": [{}]}})", pairs); }

/// The one finding, which must be at `place`.
Finding only(const FindingList& findings, const std::string& place) {
  EXPECT_THAT(places(findings), ElementsAre(place));
  return findings.empty() ? Finding{} : findings.front();
}

TEST(Lints, SoundPacksHaveNoFindings) {
  EXPECT_THAT(places(lint_of({})), IsEmpty());
  EXPECT_THAT(places(lint_file("content/packs/baseline.json")), IsEmpty());
  EXPECT_THAT(places(lint_text(content::starter_pack())), IsEmpty());
}

TEST(Lints, EachBadCaseHasItsOneFinding) {
  EXPECT_THAT(places(lint_file("tests/cases/bad/too_dear.json")), ElementsAre("dead-entry:15"));
  EXPECT_THAT(places(lint_file("tests/cases/bad/all_zero.json")), ElementsAre("empty-profile:10"));
  EXPECT_THAT(places(lint_file("tests/cases/bad/feud.json")), ElementsAre("dead-entry:17"));
  EXPECT_THAT(places(lint_file("tests/cases/bad/bad_template.json")), ElementsAre("template-conflict:10"));
  EXPECT_THAT(places(lint_file("tests/cases/bad/long_queue.json")), ElementsAre("cannot-arrive:14"));
}

TEST(Lints, CasesThatPassCheckHaveNoErrors) {
  for (const std::string name : {"full", "squeeze", "thrift"}) {
    for (const Finding& finding : lint_file("tests/cases/" + name + ".json")) {
      EXPECT_EQ(finding.severity, content::Severity::warning) << name << ": " << finding.message;
    }
  }
}

TEST(DeadEntry, OverTheCeiling) {
  const Finding finding = only(lint_of({.ceiling = "19.999"}), "dead-entry:10");
  EXPECT_EQ(finding.severity, content::Severity::error);
  EXPECT_EQ(finding.message, "`b` can never be bought in profile `p`");
  EXPECT_THAT(finding.notes, ElementsAre("one alone costs 20, and the bank holds at most 19.999 (line 7)"));
  EXPECT_EQ(finding.help, "raise `ceiling` to 20, or lower the cost");
  EXPECT_THAT(places(lint_of({.ceiling = "20"})), IsEmpty());
}

TEST(DeadEntry, NamesTheSizeOnlyWhenItMatters) {
  EXPECT_THAT(
      only(lint_of({.ceiling = "50", .profile = R"("group_size": 3)"}), "dead-entry:10").notes,
      ElementsAre(HasSubstr("at least 3 members (line 8)"), HasSubstr("costs 60, and the bank holds at most 50")));
}

TEST(DeadEntry, OverTheLimitTheCapOrMaxAlive) {
  const std::string four = R"({"enemy": "b", "group_size": 4})";
  EXPECT_THAT(only(lint_of({.profile = R"("limit": 3)", .second = four}), "dead-entry:10").notes,
              Contains(HasSubstr("`limit` allows 3 slots (line 8)")));
  EXPECT_THAT(only(lint_of({.population = R"("hard_cap": 4, "boss_slots": 1)", .second = four}), "dead-entry:10").help,
              HasSubstr("raise `hard_cap` to 5"));
  EXPECT_THAT(
      only(lint_of({.population = R"("hard_cap": 9, "max_alive": {"sniper": 3})", .second = four}), "dead-entry:10")
          .notes,
      Contains("`max_alive` allows 3 of `sniper` (line 2)"));
  EXPECT_THAT(places(lint_of({.population = R"("hard_cap": 4)", .second = four})), IsEmpty());
}

TEST(DeadEntry, AWhenThatNeverHolds) {
  const auto notes = [](std::string_view when) {
    return only(lint_of({.second = b_when(when)}), "dead-entry:10").notes;
  };
  EXPECT_THAT(notes(R"("min_players": 5)"), ElementsAre(HasSubstr("`max_players` is 4")));
  EXPECT_THAT(notes(R"("difficulty": [])"), ElementsAre(HasSubstr("lists no difficulty")));
  EXPECT_THAT(notes(R"("until_s": 5)"), ElementsAre(HasSubstr("first opportunity")));
  EXPECT_THAT(places(lint_of({.second = b_when(R"("until_s": 5.001, "min_players": 4)")})), IsEmpty());
}

TEST(DeadEntry, CreditsThatComeTooLate) {
  Layout layout{.income = R"("income_per_s": 1, "cadence_s": 5)", .second = b_when(R"("until_s": 20)")};
  EXPECT_THAT(only(lint_of(layout), "dead-entry:10").notes,
              ElementsAre(HasSubstr("at most 19.999 in time (line 6)"), HasSubstr("before 20 s (line 10)")));
  layout.second = b_when(R"("until_s": 20.001)");
  EXPECT_THAT(places(lint_of(layout)), IsEmpty());
}

TEST(DeadEntry, ALargerPartyMayFillTheBankAndLeave) {
  EXPECT_THAT(places(lint_of({.income = R"("income_per_s": 1, "cadence_s": 5, "scale": {"players": [1, 9]})",
                              .second = b_when(R"("until_s": 20, "max_players": 1)")})),
              IsEmpty());
}

TEST(DeadEntry, AWeightOfZeroIsASwitch) {
  EXPECT_THAT(places(lint_of({.ceiling = "15", .second = R"({"enemy": "b", "weight": 0})"})), IsEmpty());
  EXPECT_THAT(places(lint_of({.ceiling = "15",
                              .profile = R"("categories": {"on": 1, "off": 0})",
                              .first = R"({"enemy": "a", "category": "on"})",
                              .second = R"({"enemy": "b", "category": "off"})"})),
              IsEmpty());
}

TEST(DeadEntry, OneModeIsEnough) {
  EXPECT_THAT(
      places(lint_of({.ceiling = "30", .profile = R"("modes": {"single": 1, "procedural": 1}, "group_size": 2)"})),
      IsEmpty());
}

TEST(DeadEntry, TemplatesAndListsThatNoModeUses) {
  Layout layout{.more = R"("templates": {"t": {"members": {"a": 1, "b": 5}}})", .profile = R"("templates": ["t"])"};
  EXPECT_EQ(only(lint_of(layout), "dead-entry:8").message, "nothing in `templates` can ever be bought in profile `p`");
  layout.profile += R"(, "modes": {"template": 1})";
  const FindingList findings = lint_of(layout);
  ASSERT_THAT(places(findings), ElementsAre("empty-profile:5", "dead-entry:8", "dead-entry:9"));
  EXPECT_THAT(findings[1].notes, ElementsAre("it costs 110, and the bank holds at most 100 (line 7)"));
}

TEST(DeadEntry, TheLivingBossKeepsItOutOfAProfileThatOnlyServesFights) {
  Layout layout{.population = R"("hard_cap": 10, "max_alive": {"sniper": 1}, "skip_barred": true)",
                .others = R"("calm": {"extends": "p", "pool": ["a"]})",
                .stages = R"({"name": "s", "profile": "calm", "boss": {"enemy": "b", "profile": "p"}})"};
  EXPECT_THAT(only(lint_of(layout), "dead-entry:10").notes, Contains(HasSubstr("the boss included")));
  layout.stages = R"({"name": "s", "profile": "calm", "boss": {"enemy": "b", "profile": "p", "after": "p"}})";
  EXPECT_THAT(lint_of(layout), IsEmpty());
}

TEST(DeadEntry, NamesOnlyTheFieldsThatAreNeeded) {
  // `max_alive` and the last exclusion turn candidates away too, but the ceiling would do so without them.
  const FindingList findings = lint_of({
      .population = R"("hard_cap": 10, "max_alive": {"c": 0})",
      .enemies = R"("a": {"cost": 10}, "b": {"cost": 60, "role": "sniper"}, "c": {"cost": 45, "role": "ranged"})",
      .more = excluding(R"(["sniper", "melee"], ["sniper", "sniper"])"),
      .income = R"("income_per_s": 50, "cadence_s": 5)",
      .profile = procedural("2"),
      .first = R"("a", "c")",
  });
  ASSERT_THAT(places(findings), ElementsAre("dead-entry:9", "dead-entry:10"));
  EXPECT_THAT(findings[1].notes, ElementsAre("a procedural group has at least 2 members (line 8)",
                                             "such a group costs at least 105, and the bank holds at most 100 (line 7)",
                                             "`sniper` excludes `melee` (line 4)"));
}

TEST(DeadEntry, CompanionsThatAreNeverOnOfferWithIt) {
  Layout layout{.more = excluding(R"(["b", "b"])"),
                .profile = procedural("2"),
                .first = R"({"enemy": "a", "when": {"until_s": 60}})",
                .second = b_when(R"("from_s": 60)")};
  EXPECT_THAT(only(lint_of(layout), "dead-entry:10").notes,
              ElementsAre(HasSubstr("(line 8)"), HasSubstr("at most one `b`"), HasSubstr("from 60 s (line 10)"),
                          HasSubstr("before 60 s (line 9)")));
  layout.second = b_when(R"("from_s": 59.999)");
  EXPECT_THAT(only(lint_of(layout), "dead-end:8").notes.front(), HasSubstr("draw `b` from 60 s"));
}

TEST(DeadEntry, CountingSettlesWhatNoSearchCould) {
  Layout layout{.population = R"("hard_cap": 99, "max_alive": {"melee": 10, "sniper": 1})",
                .ceiling = "999",
                .profile = procedural("12")};
  for (int index = 0; index < 60; ++index) {
    layout.enemies += fmt::format(R"(, "e{}": {{"cost": 10}})", index);
    layout.first += fmt::format(R"(, "e{}")", index);
  }
  EXPECT_THAT(places(lint_of(layout)), Contains("dead-entry:10"));
  layout.profile = procedural("11");
  EXPECT_THAT(places(lint_of(layout)), IsEmpty());
}

TEST(DeadEntry, HeirsShareOneFinding) {
  const FindingList findings = lint_of({.ceiling = "15",
                                        .others = R"("q": {"extends": "p"}, "rich": {"extends": "p", "ceiling": 50})",
                                        .stages = R"({"name": "s", "profile": "p"}, {"name": "t", "profile": "q"},
                                                  {"name": "u", "profile": "rich"})"});
  EXPECT_EQ(only(findings, "dead-entry:10").message, "`b` can never be bought in profiles `p` and `q`");
}

TEST(DeadEnd, ShowsTheDrawOrder) {
  const Finding finding = only(lint_of({.ceiling = "45", .profile = procedural("[3, 4]")}), "dead-end:8");
  EXPECT_EQ(finding.severity, content::Severity::warning);
  EXPECT_THAT(finding.notes, ElementsAre(HasSubstr("draw 2 x `b`:"),
                                         HasSubstr("at least 50, and the bank holds at most 45 (line 7)")));
  EXPECT_EQ(finding.help, "lower the minimum of `group_size` to 2, or raise `ceiling` to 50");
  EXPECT_THAT(places(lint_of({.ceiling = "50", .profile = procedural("[3, 4]")})), IsEmpty());
}

TEST(DeadEnd, OnOneDifficultyOnly) {
  const FindingList findings = lint_of({.more = excluding(R"(["b", "b"])") + R"(, "difficulties": ["easy", "hard"])",
                                        .profile = procedural("2"),
                                        .first = R"({"enemy": "a", "when": {"difficulty": ["easy"]}})"});
  EXPECT_THAT(only(findings, "dead-end:8").notes.front(), HasSubstr("draw `b` on `hard`:"));
}

TEST(StarvedEntry, SaysHowMuchPatienceIsEnough) {
  Layout layout{.enemies = R"("a": {"cost": 10}, "b": {"cost": 90})",
                .income = R"("income_per_s": 4, "cadence_s": [4, 6], "scale": {"stage": [1, 0.5]})",
                .profile = R"("patience_s": 33.999)"};
  const Finding finding = only(lint_of(layout), "starved-entry:8");
  EXPECT_THAT(finding.notes, ElementsAre("`b` needs 90 credits, at as little as 2 a second (line 10)"));
  EXPECT_THAT(finding.help, HasSubstr("raise `patience_s` to 47"));
  layout.second = b_when(R"("max_stage": 1)");
  EXPECT_THAT(places(lint_of(layout)), IsEmpty());
  layout.second = R"("b")";
  layout.profile = R"("patience_s": 34)";
  EXPECT_THAT(places(lint_of(layout)), IsEmpty());
}

TEST(StarvedEntry, NeedsACheaperChoiceToDrainTheBank) {
  EXPECT_THAT(places(lint_of({.enemies = R"("a": {"cost": 0}, "b": {"cost": 90})", .profile = R"("patience_s": 0)"})),
              IsEmpty());
}

TEST(StarvedEntry, OneFindingForEachPatience) {
  FindingList findings = lint_file("tests/release/packs/ror2.json");
  std::erase_if(findings, [](const Finding& one) { return one.code != "starved-entry"; });
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_THAT(findings[0].message, HasSubstr("save for `overloading_worm`, `scavenger`"));
}

TEST(CannotArrive, OnlyForAGroupThatCanBeBought) {
  Layout layout{.more = R"("arrival": {"stagger_s": 1, "expiry_s": 3})", .profile = R"("group_size": [1, 6])"};
  EXPECT_THAT(only(lint_of(layout), "cannot-arrive:8").help, HasSubstr("4 members, raise `expiry_s` to 5"));
  layout.profile = procedural("[1, 6]");
  EXPECT_THAT(places(lint_of(layout)), ElementsAre("cannot-arrive:8"));
  layout.ceiling = "49";
  EXPECT_THAT(places(lint_of(layout)), IsEmpty());
  layout.ceiling = "100";
  layout.profile = R"("group_size": [1, 4], "modes": {"single": 1, "template": 1}, "templates": ["t"])";
  layout.more += R"(, "templates": {"t": {"members": {"a": 5}}})";
  EXPECT_THAT(places(lint_of(layout)), ElementsAre("cannot-arrive:4"));
}

TEST(TemplateConflict, AMemberDoesNotExcludeItself) {
  const auto with = [](int count) {
    return places(
        lint_of({.more = excluding(R"(["b", "sniper"])") +
                         fmt::format(R"(, "templates": {{"t": {{"members": {{"b": {}}}}}}})", count),
                 .profile = R"("modes": {"procedural": 1, "template": 1}, "group_size": [1, 2], "templates": ["t"])"}));
  };
  EXPECT_THAT(with(1), IsEmpty());
  EXPECT_THAT(with(2), ElementsAre("template-conflict:4"));
}

TEST(Unused, Enemies) {
  EXPECT_EQ(only(lint_of({.second = R"("a")"}), "unused:3").message, "enemy `b` is never used");
  EXPECT_THAT(
      places(lint_of({.enemies = R"("base": {"cost": 10}, "a": {"variant_of": "base"}, "king": {}, "mite": {},)"
                                 R"("b": {"cost": 10, "splits_into": {"mite": 2}})",
                      .stages = R"({"name": "s", "profile": "p", "boss": {"enemy": "king", "profile": "p"}})"})),
      IsEmpty());
}

TEST(Unused, Profiles) {
  const std::string heir = R"("q": {"extends": "p", "ceiling": 50})";
  EXPECT_EQ(only(lint_of({.others = heir}), "unused:11").message, "profile `q` is never used");
  EXPECT_THAT(places(lint_of({.ceiling = "1", .others = heir, .stages = R"({"name": "s", "profile": "q"})"})),
              IsEmpty());
}

TEST(Unused, TemplatesRolesAndCategories) {
  EXPECT_THAT(only(lint_of({.more = R"("templates": {"t": {"members": {"a": 1}}})"}), "unused:4").message,
              HasSubstr("template `t`"));
  EXPECT_THAT(only(lint_of({.more = R"("roles": {"sniper": {}, "ranged": {}})"}), "unused:4").message,
              HasSubstr("role `ranged`"));
  const FindingList findings = lint_of({.profile = R"("categories": {"x": 1, "y": 1})",
                                        .first = R"({"enemy": "a", "category": "x"})",
                                        .second = R"({"enemy": "b", "category": "x"})"});
  EXPECT_THAT(only(findings, "unused:8").message, HasSubstr("category `y`"));
}

TEST(Unused, Rules) {
  EXPECT_THAT(places(lint_of({.population = R"("hard_cap": 10, "max_alive": {"elite": 1, "a": 10, "b": 9})"})),
              ElementsAre("unused:2", "unused:2", "stall:2"));
  Layout layout{
      .more = R"("compatibility": {"exclude": [["a", "b"]], "prefer": [{"given": "a", "then": "a", "factor": 2}]})"};
  EXPECT_THAT(places(lint_of(layout)), ElementsAre("unused:4", "unused:4"));
  layout.profile = procedural("[1, 2]");
  EXPECT_THAT(places(lint_of(layout)), IsEmpty());
  layout.more = R"("compatibility": {"prefer": [{"given": "a", "then": "b", "factor": 1}]})";
  EXPECT_THAT(only(lint_of(layout), "unused:4").notes, ElementsAre("its factor is 1"));
}

TEST(Lints, ANameCannotBreakTheLine) {
  const FindingList findings = lint_of({.enemies = R"("a": {"cost": 10}, "b": {"cost": 10}, "x\n\u001b[2J": {})"});
  EXPECT_THAT(only(findings, "unused:3").message, Not(::testing::ContainsRegex("[\n\x1b]")));
}

} // namespace
} // namespace muster::solver
