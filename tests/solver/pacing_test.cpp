// Proofs, questions and lints on packs with meters, phases, levels, anchors and cues.
#include "content/document.hpp"
#include "sketch.hpp"
#include "solver/lints/lints.hpp"
#include "solver/questions/odds.hpp"
#include "solver/questions/questions.hpp"
#include "solver/verdicts.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace muster::solver {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Pack shipped(const std::string& name) { return testing::pack_at("content/packs/" + name + ".json"); }

std::vector<std::string> findings_of(const Sketch& sketch) {
  const content::Reading reading = content::read_pack(text_of(sketch));
  if (!reading.document) return {reading.findings.front().message};
  std::vector<std::string> lines;
  for (const content::Finding& finding : lint(reading.document->pack, *reading.document))
    lines.push_back(finding.code + ": " + finding.message +
                    (finding.notes.empty() ? "" : ": " + finding.notes.front()));
  return lines;
}

TEST(Pacing, TheShippedPacksAreProvedAndTheirPeaksExact) {
  for (const auto& [name, peak] : std::map<std::string, Int>{{"capped_spawner", 6},
                                                             {"rts_commander", 1000},
                                                             {"arcade", 20},
                                                             {"stress_director", 30},
                                                             {"timed_phases", 30}}) {
    SCOPED_TRACE(name);
    const Pack pack = shipped(name);
    for (const Verdict& verdict : prove_pack(pack, {}).verdicts) {
      if (verdict.guarantee == Guarantee::reaction_window) continue;
      EXPECT_EQ(verdict.outcome, Outcome::proved) << promise_of(verdict.guarantee).id;
    }
    EXPECT_EQ(exactly(ask(pack, content::CapQuestion{}, {})), peak);
  }
}

TEST(Pacing, ACueComesOnTopOfTheLimit) {
  const Pack pack = pack_of({.more = R"("cues": {"x": {"members": {"b": 4}, "at_s": 1}},)",
                             .p = R"("pool": ["a"], "limit": 3)",
                             .stage = R"(, "cues": ["x"])"});
  EXPECT_EQ(cap_of(pack, "melee"), 7);
  EXPECT_EQ(cap_of(pack, "b"), 4);
  EXPECT_EQ(earliest(pack, "b"), 1000);
}

TEST(Pacing, TheDescendantsOfACueCanBreakTheCap) {
  const auto with_cap = [](Int cap) {
    return pack_of({.population = fmt::format(R"("hard_cap": {}, "descendants": "ignore_cap")", cap),
                    .enemies = R"("a": {"cost": 1}, "b": {"splits_into": {"a": 3}})",
                    .more = R"("cues": {"x": {"members": {"b": 2}}},)",
                    .p = R"("pool": ["a"], "limit": 2)",
                    .stage = R"(, "cues": ["x"])"});
  };
  EXPECT_EQ(outcome_of(with_cap(7), Guarantee::hard_cap), Outcome::violated);
  EXPECT_EQ(outcome_of(with_cap(12), Guarantee::hard_cap), Outcome::proved);
}

TEST(Pacing, EachStartOfAPhaseBringsItsCreditsAgain) {
  Sketch sketch{.p = R"("pool": ["a"], "next": [{"profile": "q", "after_s": 5}])",
                .q = R"("pool": ["b"])",
                .pace = R"("income_per_s": 0, "ceiling": 2, "start_credits": 2, "cadence_s": 2)"};
  EXPECT_EQ(cap_of(pack_of(sketch), "melee"), 4);
  EXPECT_EQ(earliest(pack_of(sketch), "b"), 7000);
  Sketch with_boss = sketch;
  with_boss.stage = R"(, "boss": {"enemy": "a", "profile": "q"})";
  EXPECT_EQ(earliest(pack_of(with_boss), "b"), 7000);
  EXPECT_EQ(earliest(pack_of(with_boss), "b", {.profile = pack_of(with_boss).profiles.find("q")}), 2000);
  sketch.q += R"(, "next": [{"profile": "p", "after_s": 5}])";
  EXPECT_EQ(cap_of(pack_of(sketch), "melee"), 10);
}

TEST(Pacing, ALevelOrAMeterCanBreakTheEntryBudget) {
  const auto fight = [](const std::string& fields) {
    return outcome_of(
        pack_of({.more = R"("meters": {"m": {"max": 9, "host": true}},)",
                 .q = R"("pool": ["a"], "start_credits": 10)" + fields,
                 .stage = R"(, "boss": {"enemy": "b", "profile": "q", "entry_burst": {"max_births": 2}})"}),
        Guarantee::boss_no_burst);
  };
  EXPECT_EQ(fight(""), Outcome::proved);
  EXPECT_EQ(fight(R"(, "levels": [{}, {}, {"cadence_s": 1}])"), Outcome::violated);
  EXPECT_EQ(fight(R"(, "cadence_scale": {"m": [[9, 0.5]]})"), Outcome::violated);
  EXPECT_EQ(fight(R"(, "cadence_scale": {"m": [[10, 0.5]]})"), Outcome::proved);
}

TEST(Pacing, AMeterGatesOddsTimesAndPairs) {
  const auto with_b_from = [](Int value) {
    return pack_of({.more = R"("meters": {"m": {"max": 9, "drift": {"by": 1, "every_s": 10}}},)",
                    .p = fmt::format(R"("modes": {{"procedural": 1}}, "group_size": [1, 2], "pool": [
                      {{"enemy": "a", "when": {{"meters": {{"m": {{"at_most": 3}}}}}}}},
                      {{"enemy": "b", "when": {{"meters": {{"m": {{"at_least": {}}}}}}}}}])",
                                     value)});
  };
  const auto together = [](const Pack& pack) {
    return exactly(ask(pack, content::TogetherQuestion{*pack.labels.find("a"), *pack.labels.find("b")}, {}));
  };
  const Pack pack = with_b_from(3);
  EXPECT_EQ(odds_of(pack, {}, {}, 0).choices.size(), 1);
  EXPECT_EQ(odds_of(pack, {}, {}, 0, {{MeterId{0}, 3}}).choices.size(), 2);
  EXPECT_EQ(earliest(pack, "b"), 30'000);
  EXPECT_EQ(together(pack), 1);
  EXPECT_EQ(together(with_b_from(4)), 0);
}

TEST(PacingLints, NothingIsDeadThatOneLevelPhaseCueOrMeterValueUses) {
  EXPECT_THAT(findings_of({.p = R"("pool": ["a", {"enemy": "b", "group_size": 3}],
                                   "levels": [{"limit": 1}, {"limit": 3}, {"limit": 1}])"}),
              IsEmpty());
  EXPECT_THAT(findings_of({.p = R"("next": [{"profile": "q", "after_s": 1}])", .q = R"("pool": ["a", "b"])"}),
              IsEmpty());
  EXPECT_THAT(findings_of({.more = R"("cues": {"x": {"members": {"a": 30, "b": 1}, "wait_for_opportunity": true}},)",
                           .p = R"("pool": [])",
                           .stage = R"(, "cues": ["x"])"}),
              IsEmpty());
  EXPECT_THAT(findings_of({.more = R"("meters": {"m": {"max": 9, "kills": {"points": 1}}},)",
                           .p = R"("pool": ["a", "b"], "scale": {"meters": {"m": [[0, 0], [9, 1]]}})"}),
              IsEmpty());
}

TEST(PacingLints, WhatCanNeverHappenIsReported) {
  EXPECT_THAT(findings_of({.more = R"("meters": {"m": {"max": 9, "start": 2, "per_stage": -1}},)",
                           .p = R"("pool": ["a", {"enemy": "b", "when": {"meters": {"m": {"at_least": 3}}}}])"}),
              ElementsAre(HasSubstr("`b` needs `m` at 3 or more, and it never rises above 2")));
  EXPECT_THAT(findings_of({.enemies = R"("a": {"cost": 1}, "b": {"cost": 11})",
                           .p = R"("pool": ["a", {"enemy": "b", "when": {"max_stage": 1}}], "levels": [{}, {}])"}),
              ElementsAre(HasSubstr("one alone costs 11")));
  EXPECT_THAT(findings_of({.more = R"("cues": {"x": {"members": {"a": 1}, "at_s": 9, "when": {"until_s": 9}}},)",
                           .stage = R"(, "cues": ["x"])"}),
              ElementsAre(HasSubstr("dead-entry: cue `x` can never fire")));
  EXPECT_THAT(findings_of({.enemies = R"("a": {"cost": 1}, "b": {"splits_into": {"a": 11}})",
                           .more = R"("cues": {"x": {"members": {"b": 1}}},)",
                           .p = R"("pool": ["a"])",
                           .stage = R"(, "cues": ["x"])"}),
              ElementsAre(HasSubstr("dead-entry: cue `x` can never release `b`")));
  EXPECT_THAT(
      findings_of({.p = R"("pool": ["a"], "next": [{"profile": "q", "after_s": 2}, {"profile": "p", "after_s": 3}])",
                   .q = R"("pool": ["b"])"}),
      ElementsAre(HasSubstr("empty-profile: profile `p` always ends before its first opportunity"),
                  HasSubstr("unused: successor `p` can never take over")));
  EXPECT_THAT(findings_of({.more = R"("meters": {"m": {"max": 9}}, "cues": {"x": {"members": {"a": 1}}},
                             "anchors": {"z": {"pos_m": [0, 0, 0], "radius_m": 1}}, "bodies": {"w": {"flying": true}},)"}),
              ElementsAre(HasSubstr("meter `m` is never used"), HasSubstr("cue `x` is never used"),
                          HasSubstr("anchor `z` is never used"), HasSubstr("body `w` is never used")));
}

TEST(PacingLints, RampWarningsAreOffUnlessListed) {
  Sketch sketch{.population = R"("hard_cap": 10, "max_attackers": [3, 2])",
                .p = R"("pool": ["a", {"enemy": "b", "when": {"min_stage": 2}}])",
                .stage = R"(}, {"name": "second", "profile": "p"}, {"name": "third", "profile": "p")"};
  EXPECT_THAT(findings_of(sketch), IsEmpty());
  sketch.more = R"("warn": ["nothing-new", "falling-attackers"],)";
  EXPECT_THAT(findings_of(sketch), ElementsAre(HasSubstr("falling-attackers: `max_attackers` falls from 3 to 2"),
                                               HasSubstr("nothing-new: stage `third`")));
}

} // namespace
} // namespace muster::solver
