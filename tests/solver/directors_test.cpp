// Several directors, boss phases, summons, rations and overrides, each in a pack whose answer turns on it.
#include "sketch.hpp"

#include <gmock/gmock.h>

namespace muster::solver {
namespace {

/// `a`, `b` and `c` cost 1, and `e` is a boss that may summon two of `c`. A director is rich unless it says otherwise.
struct Directed {
  std::string p = R"("pool": ["a"])";
  std::string q = R"("pool": ["b"])";
  std::string stage{};
  std::string population = R"("hard_cap": 17)";
  std::string pair{}; ///< more fields of the template that is summoned
  std::string enemy_b = R"("cost": 1)";
};

Pack directed(const Directed& pack) {
  return testing::pack_from(fmt::format(
      R"({{"format": 2, "name": "t", "difficulties": ["normal", "hard"], "population": {{{}}}, "arrival": {{"stagger_s": 0.1}},
      "enemies": {{"a": {{"cost": 1}}, "b": {{{}}}, "c": {{"cost": 1}}, "d": {{"variant_of": "a", "tier": "elite", "cost": 6}},
                   "e": {{"tier": "boss", "summons": ["pair"]}}}},
      "templates": {{"pair": {{"members": {{"c": 2}}{}}}}},
      "profiles": {{"rich": {{"income_per_s": 100, "ceiling": 100, "cadence_s": 2}},
                    "p": {{"extends": "rich", {}}}, "q": {{"extends": "rich", {}}}}},
      "stages": [{{"name": "s", "profile": "p"{}}}]}})",
      pack.population, pack.enemy_b, pack.pair, pack.p, pack.q, pack.stage));
}

Int opening_burst(const Pack& pack, Int window_ms) {
  return exactly(ask(pack, content::BurstQuestion{Millis{window_ms}, true}, {}));
}

Int soonest(const Pack& pack, const char* label, Int count, const content::Scope& scope = {}) {
  return exactly(ask(pack, content::EarliestQuestion{*pack.labels.find(label), count}, scope));
}

const std::string with_side = R"("pool": ["a"], "alongside": ["q"])";
const std::string plain_boss = R"(, "boss": {"enemy": "e", "profile": "p"})";

TEST(Directors, EachBuysUpToItsOwnLimitOnItsOwnTimer) {
  const Pack pack = directed({.p = with_side + R"(, "limit": 3)", .q = R"("pool": ["b"], "limit": 9, "cadence_s": 3)"});
  EXPECT_EQ(cap_of(pack, "a"), 3);
  EXPECT_EQ(cap_of(pack, "melee"), 9);
  EXPECT_EQ(soonest(pack, "b", 2), 6000);
  EXPECT_EQ(soonest(pack, "melee", 3), 4000);
  EXPECT_EQ(cap_of(pack, "b", {.profile = pack.profiles.find("q")}), 9);
}

TEST(Directors, TheCapIsProvedOfTheirSum) {
  Directed pack{.p = with_side + R"(, "limit": 16)",
                .q = R"("pool": ["b"], "limit": 16)",
                .stage = plain_boss,
                .population = R"("hard_cap": 17, "boss_slots": 0)"};
  EXPECT_EQ(outcome_of(directed(pack), Guarantee::hard_cap), Outcome::proved);
  pack.q = R"("pool": ["b"], "limit": 17)";
  EXPECT_EQ(outcome_of(directed(pack), Guarantee::hard_cap), Outcome::violated);
  EXPECT_FALSE(cap_is_proved_closely(directed(pack)));
}

TEST(Directors, ACloseProofKnowsWhoseLimitBindsASplitter) {
  Directed pack{.p = with_side + R"(, "limit": 12)",
                .q = R"("pool": ["b"], "limit": 5, "cadence_s": 1)",
                .population = R"("hard_cap": 17, "descendants": "ignore_cap")",
                .enemy_b = R"("cost": 1, "splits_into": {"c": 2})"};
  EXPECT_EQ(cap_of(directed(pack), "melee"), 17);
  EXPECT_EQ(outcome_of(directed(pack), Guarantee::hard_cap), Outcome::proved);
  pack.q = R"("pool": ["b"], "limit": 6, "cadence_s": 1)";
  EXPECT_EQ(outcome_of(directed(pack), Guarantee::hard_cap), Outcome::violated);
}

TEST(Directors, TheEntryBudgetIsAboutTheirSum) {
  const auto with_budget = [](Int births) {
    return directed(
        {.p = with_side + R"(, "group_size": 2)",
         .q = R"("pool": ["b"], "cadence_s": 5, "group_size": 3)",
         .stage = fmt::format(R"(, "boss": {{"enemy": "e", "profile": "p", "entry_burst": {{"max_births": {}}}}})",
                              births)});
  };
  EXPECT_EQ(opening_burst(with_budget(5), 5000), 5); // 2 at 2 s, 2 at 4 s, and the first of 3 at 5 s
  EXPECT_EQ(outcome_of(with_budget(5), Guarantee::boss_no_burst), Outcome::proved);
  EXPECT_EQ(outcome_of(with_budget(4), Guarantee::boss_no_burst), Outcome::violated);
  EXPECT_FALSE(entry_budget_is_proved_closely(with_budget(4)));
}

TEST(Directors, TheyShareTheStagger) {
  const auto with_budget = [](Int births) {
    return directed(
        {.p = with_side + R"(, "cadence_s": 5)",
         .q = R"("pool": ["b"], "cadence_s": 5)",
         .stage = fmt::format(R"(, "boss": {{"enemy": "e", "profile": "p", "entry_burst": {{"max_births": {}}}}})",
                              births)});
  };
  EXPECT_EQ(outcome_of(with_budget(1), Guarantee::boss_no_burst), Outcome::proved);
  EXPECT_EQ(outcome_of(with_budget(0), Guarantee::boss_no_burst), Outcome::violated);
}

TEST(Directors, ABurstHasTheSavingsOfEach) {
  const std::string saver = R"(, "income_per_s": 0.01, "ceiling": 4, "group_size": [1, 4], "cadence_s": [1, 3])";
  const Pack pack = directed({.p = with_side + saver, .q = R"("pool": ["b"])" + saver});
  EXPECT_EQ(exactly(ask(pack, content::BurstQuestion{Millis{2000}}, {})), 8);
}

TEST(Directors, AnEncounterSpendsItsBudgetOnce) {
  Directed pack{
      .q = R"("pool": ["b"], "income_per_s": 0, "start_credits": 5)",
      .stage =
          R"(, "encounters": [{"profile": "q", "at_s": 30}], "boss": {"enemy": "e", "profile": "p", "after": "p"})"};
  EXPECT_EQ(cap_of(directed(pack), "b"), 5);
  EXPECT_EQ(soonest(directed(pack), "b", 1), 32'000);
  pack.stage = R"(, "encounters": [{"profile": "q", "at_s": 30, "for_s": 7}])";
  EXPECT_EQ(cap_of(directed(pack), "b"), 3);
  EXPECT_EQ(exactly(ask(
                directed(pack),
                content::TogetherQuestion{*directed(pack).labels.find("b"), *directed(pack).labels.find("melee")}, {})),
            1);
}

TEST(Directors, ABossPhaseHasItsOwnLimitAndWaitsForTheEntryWindow) {
  const Pack pack = directed(
      Directed{.p = R"("pool": ["a"], "limit": 4, "cadence_s": 4)",
               .q = R"("pool": ["b"], "cadence_s": 1, "limit": 16)",
               .stage = R"(, "boss": {"enemy": "e", "profile": "p", "phases": [{"name": "late", "profile": "q"}]})"});
  EXPECT_EQ(cap_of(pack, "b"), 16);
  EXPECT_EQ(cap_of(pack, "melee"), 17);
  EXPECT_EQ(soonest(pack, "b", 1, {.profile = pack.profiles.find("q")}), 5001);
  EXPECT_EQ(opening_burst(pack, 5000), 1);
  EXPECT_EQ(opening_burst(pack, 8000), 5);
  EXPECT_EQ(outcome_of(pack, Guarantee::boss_no_burst), Outcome::proved);
  EXPECT_EQ(outcome_of(pack, Guarantee::hard_cap), Outcome::proved);
}

TEST(Directors, ASummonFillsTheLeadsLimitWhileItsRationLasts) {
  Directed pack{.p = R"("pool": ["a"], "limit": 8)", .stage = plain_boss};
  EXPECT_EQ(cap_of(directed(pack), "c"), 8);
  pack.pair = R"(, "max_times": 2)";
  EXPECT_EQ(cap_of(directed(pack), "c"), 4);
}

TEST(Directors, ASummonerMayGoOnceItHasSummoned) {
  const Pack pack = directed({.p = R"("pool": ["b"], "limit": 7)", .enemy_b = R"("cost": 1, "summons": ["pair"])"});
  EXPECT_EQ(cap_of(pack, "c"), 6);
  EXPECT_EQ(soonest(pack, "c", 2), 2200);
}

TEST(Directors, SummonedSplittersCountTowardsTheCap) {
  const auto with_limit = [](Int limit) {
    Pack pack = directed({.p = fmt::format(R"("pool": ["a"], "limit": {})", limit),
                          .stage = plain_boss,
                          .population = R"("hard_cap": 17, "descendants": "ignore_cap")"});
    pack.kinds[*pack.kinds.find("c")].splits_into = {{*pack.kinds.find("b"), 2}};
    return derive(pack);
  };
  EXPECT_EQ(outcome_of(with_limit(8), Guarantee::hard_cap), Outcome::proved);
  EXPECT_EQ(outcome_of(with_limit(10), Guarantee::hard_cap), Outcome::violated);
}

TEST(Directors, ABossHasItsOwnReserve) {
  Directed pack{
      .stage = R"(, "boss": {"enemy": "e", "count": 3, "slots": 3, "profile": "p"}}, {"name": "t", "profile": "q")"};
  EXPECT_EQ(cap_of(directed(pack), "a"), 14);
  EXPECT_EQ(cap_of(directed(pack), "b"), 17);
  EXPECT_EQ(outcome_of(directed(pack), Guarantee::hard_cap), Outcome::proved);
  pack.stage = R"(, "boss": {"enemy": "e", "count": 3, "slots": 2, "profile": "p"})";
  pack.population = R"("hard_cap": 17, "boss_slots": 3)";
  EXPECT_EQ(outcome_of(directed(pack), Guarantee::hard_cap), Outcome::violated);
}

TEST(Directors, ThePartyAndTheDifficultyChangeTheLimitAndTheCadence) {
  const Pack pack = directed({.p = R"("pool": ["a"], "limit": 4, "by_players": [{}, {"limit": 6}, {"cadence_s": 1}],
                                             "by_difficulty": {"hard": {"limit": 9}})",
                              .stage = plain_boss});
  const content::Scope normal{.difficulty = DifficultyId{0}};
  EXPECT_EQ(cap_of(pack, "a"), 9);
  EXPECT_EQ(cap_of(pack, "a", normal), 6);
  EXPECT_EQ(cap_of(pack, "a", {.players = 1, .difficulty = DifficultyId{0}}), 4);
  EXPECT_EQ(soonest(pack, "a", 1, {.players = 3}), 1000);
  EXPECT_EQ(opening_burst(pack, 5000), 5);
  EXPECT_EQ(outcome_of(pack, Guarantee::boss_no_burst), Outcome::violated);
}

TEST(Directors, ARationBoundsEveryAnswerAndTheEntryBudget) {
  const std::string stage =
      R"(, "boss": {"enemy": "e", "profile": "p", "entry_burst": {"window_s": 10, "max_births": 2}})";
  const Pack pack = directed({.p = R"("pool": [{"enemy": "a", "cooldown_s": 6, "max_times": 3}])", .stage = stage});
  EXPECT_EQ(cap_of(pack, "a"), 3);
  EXPECT_EQ(soonest(pack, "a", 3), 14'000);
  EXPECT_EQ(opening_burst(pack, 10'000), 2);
  EXPECT_EQ(outcome_of(pack, Guarantee::boss_no_burst), Outcome::proved);
  const Pack quicker = directed({.p = R"("pool": [{"enemy": "a", "cooldown_s": 4}])", .stage = stage});
  EXPECT_EQ(outcome_of(quicker, Guarantee::boss_no_burst), Outcome::violated);
  EXPECT_FALSE(entry_budget_is_proved_closely(quicker));
}

TEST(Directors, TheStagesOwnClockOpensAndClosesOffers) {
  Directed pack{
      .p = R"("pool": [{"enemy": "a", "when": {"stage_until_s": 7}}, {"enemy": "b", "when": {"stage_from_s": 20}}])"};
  EXPECT_EQ(cap_of(directed(pack), "a"), 3);
  EXPECT_EQ(soonest(directed(pack), "b", 1), 20'000);
  pack.p =
      R"("pool": [{"enemy": "a", "when": {"stage_until_s": 7, "from_s": 60}}])"; // only in a stage that starts late
  EXPECT_EQ(cap_of(directed(pack), "a"), 3);
}

TEST(Directors, APromotionIsOnOfferOnceTheBankCoversIt) {
  const Pack pack = directed({.p = R"("pool": ["a"], "promote": ["elite"], "income_per_s": 1)"});
  EXPECT_EQ(soonest(pack, "elite", 1), 6000);
  EXPECT_EQ(cap_of(pack, "elite"), 17);
}

TEST(Directors, ASeriesKeepsItsTierAfterThePromotionHasClosed) {
  const std::string promoting = R"("pool": ["a"], "promote": [{"tier": "elite", "when": {"stage_until_s": 3}}])";
  EXPECT_EQ(cap_of(directed({.p = promoting}), "elite"), 1);
  const Pack pack = directed({.p = promoting + R"(, "repeat": 5)"});
  EXPECT_GE(ask(pack, content::CapQuestion{pack.labels.find("elite")}, {}).high, 5);
}

TEST(Directors, WhatIsScarceIsCountedInTheProofOfTheCap) {
  const auto with = [](Int cap, const std::string& p, const std::string& stage) {
    return directed({.p = p + R"(, "limit": 8)",
                     .q = R"("pool": ["b"], "income_per_s": 0, "start_credits": 2, "limit": 8)",
                     .stage = stage,
                     .population = fmt::format(R"("hard_cap": {}, "descendants": "ignore_cap")", cap),
                     .enemy_b = R"("cost": 1, "splits_into": {"c": 3})"});
  };
  for (const auto& [p, stage] : {std::pair(R"("pool": ["a", {"enemy": "b", "max_times": 2}])", ""),
                                 std::pair(R"("pool": ["a"])", R"(, "encounters": [{"profile": "q"}])")}) {
    EXPECT_EQ(outcome_of(with(12, p, stage), Guarantee::hard_cap), Outcome::proved) << p;
    EXPECT_EQ(outcome_of(with(11, p, stage), Guarantee::hard_cap), Outcome::violated) << p;
    EXPECT_FALSE(cap_is_proved_closely(with(11, p, stage))) << p;
  }
}

TEST(Directors, ABossKeepsItsReserveInAQuestionThatLeavesItOut) {
  const Pack pack = directed({.stage = R"(, "boss": {"enemy": "e", "slots": 1, "profile": "p"})",
                              .population = R"("hard_cap": 5, "boss_slots": 4)"});
  EXPECT_EQ(soonest(pack, "a", 4), 8000);
  EXPECT_EQ(soonest(pack, "a", 5), never);
}

TEST(Directors, TheKillsThatAnOfferNeedsMayBeOfSummons) {
  const Pack pack = pack_of(
      {.enemies = R"("a": {"cost": 1, "summons": ["t"]}, "b": {"cost": 1}, "c": {})",
       .more = R"("meters": {"m": {"max": 9, "kills": {"points": 1}}}, "templates": {"t": {"members": {"c": 4}}},)",
       .p = R"("pool": ["a", {"enemy": "b", "when": {"meters": {"m": {"at_least": 4}}}}])"});
  EXPECT_EQ(ask(pack, content::EarliestQuestion{*pack.labels.find("b")}, {}).low, 4000);
}

TEST(Directors, ALaterStageMayStartLateEnoughForBothClocks) {
  const Pack pack =
      pack_of({.more = R"("meters": {"m": {"max": 9, "drift": {"by": 1, "every_s": 60}}},)",
               .p = R"("resets": ["m"], "pool": [{"enemy": "a", "when": {"from_s": 100, "stage_until_s": 30}},
                               {"enemy": "b", "when": {"stage_until_s": 30, "meters": {"m": {"at_least": 1}}}}])"});
  EXPECT_EQ(earliest(pack, "a"), never);
  EXPECT_EQ(ask(pack, content::EarliestQuestion{*pack.labels.find("a")}, {.stage_number = 2}).low, 100'000);
  EXPECT_EQ(
      ask(pack, content::EarliestQuestion{*pack.labels.find("b"), 1, content::Since::stage}, {.stage_number = 2}).low,
      2000);
}

TEST(Directors, ASeriesOfRepeatsEndsInTheLongWait) {
  Directed pack{.p = R"("pool": ["a"], "after_purchase_s": 0.5)", .stage = plain_boss};
  EXPECT_EQ(opening_burst(directed(pack), 5000), 7);
  pack.p += R"(, "repeat": 3)";
  EXPECT_EQ(opening_burst(directed(pack), 5000), 4); // at 2, 2.5, 3 and 5 s
  EXPECT_EQ(outcome_of(directed(pack), Guarantee::no_catch_up), Outcome::proved);
  pack.stage = R"(, "boss": {"enemy": "e", "profile": "p", "entry_burst": {"max_births": 4}})";
  EXPECT_EQ(outcome_of(directed(pack), Guarantee::boss_no_burst), Outcome::proved);
}

TEST(Directors, ACoefficientRaisesTheIncomeWithThePartyAndTheStage) {
  const auto peak = [](const content::Scope& scope) {
    return cap_of(directed({.p = R"("pool": ["a"], "income_per_s": 1, "scale": {"time": [[0, 1], [4, 0]],
      "coefficient": {"gain": [1, 2], "every_s": 2, "per_stage": 2}})"}),
                  "a", scope);
  };
  EXPECT_EQ(peak({.stage_number = 1, .players = 1}), 6);
  EXPECT_EQ(peak({.stage_number = 1}), 8);
  EXPECT_EQ(peak({.stage_number = 2}), 12);
  EXPECT_EQ(peak({}), 17);
}

TEST(Directors, TheKillsThatASuccessorNeedsMayBeOfAnyDirectors) {
  // The lead can pay for only three enemies, so its own could never make the five kills.
  const Pack pack = pack_of({.more = R"("meters": {"m": {"max": 9, "kills": {"points": 1}}},)",
                             .p = R"("pool": [{"enemy": "b", "when": {"meters": {"m": {"at_least": 5}}}}],
                                     "start_credits": 3, "resets": ["m"], "alongside": ["q"])",
                             .q = R"("pool": ["a"], "start_credits": 5)",
                             .pace = R"("income_per_s": 0, "ceiling": 5, "cadence_s": 2)"});
  EXPECT_EQ(cap_of(pack, "b"), 3);
}

} // namespace
} // namespace muster::solver
