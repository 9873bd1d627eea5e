#include "solver/questions/questions.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace muster::solver {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Bracket together(const Pack& pack, std::string_view first, std::string_view second, const content::Scope& scope = {}) {
  return ask(pack, content::TogetherQuestion{pack.labels.find(first).value(), pack.labels.find(second).value()}, scope);
}

/// The names of the members that the last input of a yes buys.
std::vector<std::string> bought(const Pack& pack, const Bracket& answer) {
  std::vector<std::string> names;
  if (answer.low != 1 || !answer.witness) return names;
  const std::vector<engine::Line> lines = engine::play(pack, *answer.witness);
  for (const Event& event : lines.back().out) {
    const auto* purchase = std::get_if<event::Purchased>(&event);
    if (purchase == nullptr) continue;
    for (const event::Member& member : purchase->members) names.push_back(pack.kinds[member.kind].name);
  }
  std::ranges::sort(names);
  return names;
}

/// The cause of a no.
std::string why_not(const Bracket& answer) {
  return answer.high == 0 && !answer.witness ? answer.advice.cause : "not a no";
}

Pack pack_with(std::string_view profile) {
  return testing::pack_from(fmt::format(R"({{"format": 1, "name": "pairs", "difficulties": ["easy", "hard"],
    "population": {{"hard_cap": 10}},
    "enemies": {{"a": {{"cost": 10}}, "b": {{"cost": 20, "role": "sniper", "tags": ["rare"]}}}},
    "profiles": {{"p": {{"income_per_s": 1, "ceiling": 100, "cadence_s": 5, {}}}}},
    "stages": [{{"name": "s", "profile": "p"}}]}})",
                                        profile));
}

Pack mixing(std::string_view a_when, std::string_view b_when) {
  return pack_with(fmt::format(R"("modes": {{"procedural": 1}}, "group_size": [1, 2],
    "pool": [{{"enemy": "a", "when": {{{}}}}}, {{"enemy": "b", "when": {{{}}}}}])",
                               a_when, b_when));
}

TEST(Together, Baseline) {
  const Pack pack = testing::pack_at("content/packs/baseline.json");
  EXPECT_THAT(why_not(together(pack, "marksman", "grunt")), HasSubstr("`sniper` excludes `melee`"));
  EXPECT_THAT(together(pack, "marksman", "grunt").advice.field, ElementsAre("compatibility", "exclude", "0"));
  EXPECT_THAT(bought(pack, together(pack, "marksman", "tether")), ElementsAre("gunner", "marksman", "tether"));
  EXPECT_THAT(why_not(together(pack, "support", "support")), HasSubstr("at most one"));
  const content::Scope fight{.profile = pack.profiles.find("boss_adds")};
  EXPECT_THAT(why_not(together(pack, "grunt", "gunner", fight)), HasSubstr("no template or pool"));
  EXPECT_THAT(bought(pack, together(pack, "grunt", "grunt", fight)), ElementsAre("grunt", "grunt"));
}

TEST(Together, Mix) {
  const Pack pack = testing::pack_at("tests/cases/mix.json");
  EXPECT_THAT(why_not(together(pack, "brute", "marksman")), HasSubstr("excludes"));
  EXPECT_THAT(why_not(together(pack, "marksman", "brute")), HasSubstr("excludes"));
  EXPECT_THAT(why_not(together(pack, "mortar", "gunner")), HasSubstr("holds at most 60"));
  EXPECT_THAT(together(pack, "mortar", "gunner").advice.help, HasSubstr("raise `ceiling` to 64"));
  EXPECT_THAT(bought(pack, together(pack, "gunner", "marksman")), ElementsAre("gunner", "marksman"));
  EXPECT_THAT(bought(pack, together(pack, "mortar", "grunt")), ElementsAre("grunt", "mortar"));
}

TEST(Together, TemplatesIgnoreExclusions) {
  const Pack pack = testing::pack_at("tests/cases/bad/bad_template.json");
  EXPECT_THAT(bought(pack, together(pack, "sniper", "melee")), ElementsAre("grunt", "marksman"));
}

TEST(Together, OneMemberMayCarryTwoLabelsButNotOneTwice) {
  const Pack pack = pack_with(R"("pool": ["b"])");
  EXPECT_THAT(bought(pack, together(pack, "sniper", "rare")), ElementsAre("b"));
  EXPECT_EQ(together(pack, "sniper", "sniper").high, 0);
}

TEST(Together, WhensMustOverlap) {
  EXPECT_THAT(why_not(together(mixing(R"("until_s": 60)", R"("from_s": 60)"), "a", "b")), HasSubstr("only from 60 s"));
  EXPECT_EQ(together(mixing(R"("until_s": 60.001)", R"("from_s": 60)"), "a", "b").low, 1);
  EXPECT_EQ(together(mixing(R"("difficulty": ["easy"])", R"("difficulty": ["hard"])"), "a", "b").high, 0);
  EXPECT_EQ(together(mixing(R"("max_stage": 2)", R"("min_stage": 3)"), "a", "b").high, 0);
}

TEST(Together, CreditsMustComeInTime) {
  EXPECT_THAT(why_not(together(mixing(R"("until_s": 30)", ""), "a", "b")), HasSubstr("at most 29.999 in time"));
  EXPECT_EQ(together(mixing(R"("until_s": 30.001)", ""), "a", "b").low, 1);
}

TEST(Together, RangesOverWhatTheScopeLeavesOpen) {
  const Pack pack = mixing(R"("min_players": 3, "difficulty": ["hard"])", R"("min_stage": 7)");
  EXPECT_THAT(bought(pack, together(pack, "a", "b")), ElementsAre("a", "b"));
  EXPECT_EQ(together(pack, "a", "b", {.players = 2}).high, 0);
  EXPECT_EQ(together(pack, "a", "b", {.stage_number = 6}).high, 0);
  EXPECT_EQ(together(pack, "a", "b", {.difficulty = pack.difficulties.find("easy")}).high, 0);
}

TEST(Together, TheBossTakesItsPlaceUntilTheFightIsOver) {
  const Pack pack = testing::pack_from(R"({"format": 1, "name": "court",
    "population": {"hard_cap": 9, "max_alive": {"a": 2, "b": 3}},
    "enemies": {"a": {"cost": 1}, "b": {"cost": 1}, "king": {"tags": ["a", "b"]}},
    "profiles": {"p": {"income_per_s": 1, "ceiling": 9, "cadence_s": 5, "group_size": 2, "pool": ["a", "b"]},
                 "fight": {"extends": "p"}, "after": {"extends": "p"}, "spare": {"extends": "p"}},
    "stages": [{"name": "s", "profile": "p",
                "boss": {"enemy": "king", "count": 3, "profile": "fight", "after": "after"}}]})");
  const auto during = [&](const char* profile) { return content::Scope{.profile = pack.profiles.find(profile)}; };
  EXPECT_THAT(why_not(together(pack, "a", "a", during("fight"))), HasSubstr("the boss included"));
  EXPECT_THAT(bought(pack, together(pack, "b", "b", during("fight"))), ElementsAre("b", "b"));
  EXPECT_THAT(bought(pack, together(pack, "a", "a", during("after"))), ElementsAre("a", "a"));
  EXPECT_THAT(why_not(together(pack, "a", "a", during("spare"))), HasSubstr("never active"));
}

} // namespace
} // namespace muster::solver
