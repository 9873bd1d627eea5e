// Each thing that the model must not forget, in a pack whose answer turns on it. The solver's mutants forget them.
#include "sketch.hpp"

#include <gmock/gmock.h>

namespace muster::solver {
namespace {

/// Income stops after 4 s, so the peak is the number of credits that can be earned by then.
Int peak_with_scale(const std::string& scales, const std::string& time = "[[0, 1], [4, 0]]") {
  return cap_of(pack_of({.more = R"("difficulties": ["normal", "hard"], "meters": {"m": {"max": 9, "host": true}},)",
                         .p = fmt::format(R"("pool": ["a"], "scale": {{"time": {}{}}})", time, scales)}),
                "a");
}

TEST(Model, HasTheBestIncomeOfEveryScale) {
  EXPECT_EQ(peak_with_scale(""), 4);
  EXPECT_EQ(peak_with_scale("", "[[0, 1], [2, 3], [4, 0]]"), 8);
  EXPECT_EQ(peak_with_scale(R"(, "stage": [1, 1, 2])"), 8);
  EXPECT_EQ(peak_with_scale(R"(, "difficulty": {"hard": 2})"), 8);
  EXPECT_EQ(peak_with_scale(R"(, "players": [1, 2, 1])"), 8);
  EXPECT_EQ(peak_with_scale(R"(, "meters": {"m": [[5, 2]]})"), 8);
}

TEST(Model, HasTheProfileThatFollowsTheBoss) {
  Sketch sketch{.p = R"("pool": ["a"], "limit": 2)",
                .q = R"("pool": ["b"], "limit": 6)",
                .stage = R"(, "boss": {"enemy": "a", "profile": "p", "after": "q"})"};
  EXPECT_EQ(cap_of(pack_of(sketch), "melee"), 6);
  sketch.population += R"(, "descendants": "ignore_cap")";
  sketch.enemies = R"("a": {"cost": 1}, "b": {"cost": 1, "splits_into": {"a": 2}})";
  EXPECT_EQ(cap_of(pack_of(sketch), "melee"), 12);
  EXPECT_EQ(outcome_of(pack_of(sketch), Guarantee::hard_cap), Outcome::violated);
}

TEST(Model, HasEverySuccessorThatMayFallDue) {
  const Pack pack = pack_of({.p = R"("pool": ["a"], "next": [{"profile": "p", "after_s": 3, "when": {"min_players": 2}},
                                                            {"profile": "q", "after_s": 5}])",
                             .q = R"("pool": ["b"])"});
  EXPECT_EQ(cap_of(pack, "b"), 10);
  EXPECT_EQ(earliest(pack, "b"), 7000);
}

TEST(Model, ACloseProofCoversTheSuccessorsToo) {
  Sketch sketch{.population = R"("hard_cap": 10, "descendants": "ignore_cap")",
                .enemies = R"("a": {"cost": 1}, "b": {"cost": 1, "splits_into": {"a": 2}})",
                .p = R"("pool": ["a"], "limit": 5, "next": [{"profile": "q", "after_s": 5}])",
                .q = R"("pool": ["b"], "limit": 5)"};
  EXPECT_TRUE(cap_is_proved_closely(pack_of(sketch)));
  sketch.q = R"("pool": ["b"], "limit": 6)";
  EXPECT_FALSE(cap_is_proved_closely(pack_of(sketch)));
}

TEST(Model, HasWhatOnlyALaterStageNumberOrAKillOpens) {
  EXPECT_EQ(cap_of(pack_of({.p = R"("pool": ["a", {"enemy": "b", "when": {"min_stage": 7}}])"}), "b"), 10);
  const Pack pack = pack_of({.more = R"("meters": {"m": {"max": 9, "kills": {"points": 1}}},)",
                             .p = R"("pool": ["a", {"enemy": "b", "when": {"meters": {"m": {"at_least": 2}}}}])"});
  EXPECT_EQ(ask(pack, content::CapQuestion{pack.labels.find("b")}, {}).high, 10);
}

Int burst_of(const Sketch& sketch, Int window_ms) {
  return exactly(ask(pack_of(sketch), content::BurstQuestion{Millis{window_ms}}, {}));
}

TEST(Model, ABurstCanSpendASavedBankAndTheStartCreditsOfTheNextPhase) {
  Sketch sketch{.more = R"("arrival": {"stagger_s": 0.1},)",
                .p = R"("pool": ["a"], "group_size": [1, 4])",
                .pace = R"("income_per_s": 0.001, "ceiling": 4, "cadence_s": 1)"};
  EXPECT_EQ(burst_of(sketch, 3000), 4);
  sketch.q = R"("pool": ["a"], "group_size": [1, 4], "start_credits": 3)";
  sketch.stage = R"(, "boss": {"enemy": "b", "profile": "q"})";
  EXPECT_EQ(burst_of(sketch, 3000), 7);
}

TEST(Model, ABurstGoesOnThroughASuccessor) {
  const Sketch sketch{.more = R"("arrival": {"stagger_s": 0.1},)",
                      .p = R"("pool": ["a"], "group_size": [1, 4], "next": [{"profile": "q", "after_s": 3}])",
                      .q = R"("pool": ["b"], "group_size": [1, 4])",
                      .pace = R"("income_per_s": 0, "start_credits": 4, "ceiling": 4, "cadence_s": 1)"};
  EXPECT_EQ(burst_of(sketch, 5000), 8);
}

TEST(Model, APhaseHasTimeForABirthJustBeforeItEnds) {
  const Sketch sketch{.p = R"("pool": ["a"], "next": [{"profile": "q", "after_s": 2.1}])", .q = R"("pool": ["b"])"};
  EXPECT_EQ(cap_of(pack_of(sketch), "a"), 1);
  EXPECT_EQ(earliest(pack_of(sketch), "a"), 2000);
}

TEST(Model, CountsTheKillsOfDescendantsAndOfAnEarlierPhasesSurvivors) {
  const auto most_b = [](const std::string& enemies, Int first_credits, Int kills) {
    const Pack pack = pack_of({.enemies = R"("b": {"cost": 1}, )" + enemies,
                               .more = R"("meters": {"m": {"max": 9, "kills": {"points": 1}}},)",
                               .p = fmt::format(R"("pool": ["a"], "start_credits": {}, "resets": ["m"],
                             "next": [{{"profile": "q", "after_s": 20}}])",
                                                first_credits),
                               .q = fmt::format(R"("start_credits": 1, "resets": ["m"],
                             "pool": [{{"enemy": "b", "when": {{"meters": {{"m": {{"at_least": {}}}}}}}}}])",
                                                kills),
                               .pace = R"("income_per_s": 0, "ceiling": 10, "cadence_s": 2)"});
    return ask(pack, content::CapQuestion{pack.labels.find("b")}, {}).high;
  };
  EXPECT_EQ(most_b(R"("a": {"cost": 1})", 3, 3), 1);
  EXPECT_EQ(most_b(R"("a": {"cost": 1})", 3, 5), 0);
  EXPECT_EQ(most_b(R"("a": {"cost": 1, "splits_into": {"mite": 2}}, "mite": {})", 1, 3), 1);
}

// A run has 9: the dear member is born first, so the bank refills beside the cheap ones that still wait.
TEST(Model, TheMembersThatABurstLeavesOverMayBeTheCheapest) {
  const Pack pack = pack_of({.population = R"("hard_cap": 30)",
                             .enemies = R"("a": {"cost": 10}, "b": {"cost": 50}, "mite": {"cost": 1})",
                             .more = R"("arrival": {"stagger_s": 1, "expiry_s": 4},
                               "templates": {"t": {"members": {"b": 1, "mite": 5}, "when": {"until_s": 2.5}}},)",
                             .p = R"("modes": {"single": 1, "template": 1}, "pool": ["a"], "templates": ["t"])",
                             .pace = R"("income_per_s": 100, "ceiling": 55, "start_credits": 55, "cadence_s": 2)"});
  EXPECT_EQ(ask(pack, content::BurstQuestion{Millis{8000}}, {}).high, 9);
}

// If what is left over were always as cheap as a grunt, the bound would stay above every run.
TEST(Model, WhatABurstLeavesOverIsDearUnlessTheCeilingWastesIncome) {
  EXPECT_GT(
      burst_of(
          {.population = R"("hard_cap": 14)",
           .enemies = R"("a": {"cost": 5}, "b": {"cost": 15})",
           .more = R"("templates": {"t": {"members": {"a": 4, "b": 2}}},)",
           .p = R"("modes": {"single": 1, "template": 1}, "pool": ["a"], "group_size": [1, 3], "templates": ["t"])",
           .pace = R"("income_per_s": 11, "ceiling": 70, "cadence_s": 2)"},
          30'000),
      60);
}

// A run takes 2.6 s: the egg is killed, its mites sleep while `b` is bought, and then they wake.
TEST(Model, AKillCountsThoughItsDescendantsSleep) {
  const Pack pack = pack_of(
      {.enemies = R"("a": {"splits_into": {"mite": 2}}, "mite": {"tags": ["x"]}, "b": {"cost": 10, "tags": ["x"]})",
       .more =
           R"("meters": {"m": {"max": 9, "kills": {"points": 1}}}, "anchors": {"n": {"pos_m": [30, 0, 0], "radius_m": 3}},
                  "cues": {"c": {"members": {"a": 1}, "anchor": "n", "near_m": 40, "sleep_m": 60}},)",
       .p = R"("limit": 1, "pool": [{"enemy": "b", "when": {"meters": {"m": {"at_least": 1}}}}])",
       .stage = R"(, "cues": ["c"])",
       .pace = R"("income_per_s": 10, "ceiling": 10, "cadence_s": 2)"});
  EXPECT_LE(ask(pack, content::EarliestQuestion{*pack.labels.find("x"), 3}, {}).low, 2600);
}

TEST(Model, KillsOfAnEarlierStageCountUnlessTheMeterIsReset) {
  const auto soonest = [](const std::string& resets) {
    const Pack pack =
        pack_of({.more = R"("meters": {"m": {"max": 9, "kills": {"points": 1}}},)",
                 .p = resets + R"("pool": ["a", {"enemy": "b", "when": {"meters": {"m": {"at_least": 5}}}}])"});
    return ask(pack, content::EarliestQuestion{*pack.labels.find("b")}, {.stage_number = 2});
  };
  EXPECT_EQ(exactly(soonest(R"("resets": ["m"],)")), 12'000);
  EXPECT_EQ(soonest("").low, 2000);
  EXPECT_THAT(soonest("").advice.cause, ::testing::HasSubstr("an earlier stage"));
}

TEST(Model, AProofCountsTheFamiliesOfACuesMembers) {
  Sketch sketch{.population = R"("hard_cap": 7, "descendants": "ignore_cap")",
                .enemies = R"("a": {"cost": 1}, "b": {"splits_into": {"a": 3}})",
                .more = R"("cues": {"c": {"members": {"b": 2}}},)",
                .p = R"("pool": ["a"], "limit": 1)",
                .stage = R"(, "cues": ["c"])"};
  EXPECT_TRUE(cap_is_proved_closely(pack_of(sketch)));
  sketch.p = R"("pool": ["a"], "limit": 2)";
  EXPECT_FALSE(cap_is_proved_closely(pack_of(sketch)));
}

TEST(WrongModel, AWitnessThatBeatsItsBoundIsAnErrorThatNamesBoth) {
  const Pack pack = pack_of({.p = R"("pool": ["a"])",
                             .q = R"("pool": ["a"])",
                             .stage = R"(, "boss": {"enemy": "b", "count": 2, "profile": "q"})"});
  std::vector<StageModel> stages = Model(pack).stages_within({});
  const auto peak = [&] {
    return peak_on(pack, with_label(pack.labels.find("b")), stages, pack.profiles.find("q"), never);
  };
  EXPECT_EQ(exactly(peak()), 2);
  stages.front().boss->kind = *pack.kinds.find("a");
  EXPECT_THAT(peak, ::testing::ThrowsMessage<WrongModel>(::testing::ContainsRegex("at most 0, .* gives 2")));
}

TEST(WrongModel, SoIsOneThatComesTooSoon) {
  using ::testing::ContainsRegex;
  using ::testing::ThrowsMessage;
  EXPECT_NO_THROW(require_no_sooner("`earliest`", 2000, 2000));
  EXPECT_THAT([] { require_no_sooner("`earliest`", 2000, 1999); },
              ThrowsMessage<WrongModel>(ContainsRegex("no sooner than 2 s, .* gives 1.999 s")));
  EXPECT_THAT([] { require_no_sooner("`earliest`", never, 5000); }, ThrowsMessage<WrongModel>(ContainsRegex("never")));
}

} // namespace
} // namespace muster::solver
