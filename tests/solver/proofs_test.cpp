// Packs that are safe or unsafe by a hair, and the checks that keep a proof honest.
#include "properties/monitors/monitors.hpp"
#include "solver/proofs/induction.hpp"
#include "solver/questions/questions.hpp"
#include "solver/verdicts.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <iostream>
#include <limits>

namespace muster::solver {
namespace {

struct Parts {
  std::string population;
  std::string explore;
  std::string adds = R"("pool": ["grunt"], "cadence_s": 60)";
  std::string boss{};
  std::string more{};
};

/// Each profile is rich and quick unless its part says otherwise.
Pack edge_pack(const Parts& parts) {
  const std::string boss = parts.boss.empty() ? "" : fmt::format(R"(, "boss": {{"profile": "adds", {}}})", parts.boss);
  return testing::pack_from(fmt::format(R"({{"format": 1, "name": "edge", "population": {{{}}}, {}
    "difficulties": ["normal", "hard"],
    "enemies": {{"grunt": {{"cost": 10}}, "splitter": {{"cost": 10, "splits_into": {{"mite": 3}}}}, "mite": {{}},
                 "tether": {{"cost": 10, "role": "support"}}, "warden": {{}}, "hydra": {{"splits_into": {{"warden": 3}}}}}},
    "templates": {{"escort": {{"members": {{"splitter": 1, "grunt": 3}}}}}},
    "profiles": {{"rich": {{"income_per_s": 10, "ceiling": 100, "cadence_s": 1}},
                  "explore": {{"extends": "rich", {}}}, "adds": {{"extends": "rich", {}}}}},
    "stages": [{{"name": "s", "profile": "explore"{}}}]}})",
                                        parts.population, parts.more, parts.explore, parts.adds, boss));
}

Outcome outcome(const Pack& pack, Guarantee guarantee) {
  const Verdict verdict = prove_pack(pack, {}).verdicts[index_of(guarantee)];
  std::cout << verdict.problem << '\n'; // shown when a test fails
  if (verdict.outcome == Outcome::violated) {
    EXPECT_EQ(properties::first_breach(pack, *verdict.witness, guarantee), verdict.witness->inputs.size() - 1);
  }
  return verdict.outcome;
}

/// `cap` is the least hard cap at which the pack is safe.
void expect_cap_needs(Int cap, Parts parts) {
  const std::string rest = parts.population;
  parts.population = fmt::format(R"("hard_cap": {}, {})", cap, rest);
  EXPECT_EQ(outcome(edge_pack(parts), Guarantee::hard_cap), Outcome::proved);
  EXPECT_EQ(ask(edge_pack(parts), content::CapQuestion{}, {}).high, cap);
  parts.population = fmt::format(R"("hard_cap": {}, {})", cap - 1, rest);
  EXPECT_EQ(outcome(edge_pack(parts), Guarantee::hard_cap), Outcome::violated);
}

constexpr const char* ignore_cap = R"("descendants": "ignore_cap")";

TEST(HardCap, ALimitThatLeavesRoomForEveryChildIsSafe) {
  expect_cap_needs(13, {ignore_cap, R"("limit": 4, "pool": ["splitter", "grunt"])",
                        R"("limit": 2, "pool": ["splitter"])", R"("enemy": "warden")"});
}

TEST(HardCap, MaxAliveCanBeWhatLeavesTheRoom) {
  expect_cap_needs(14, {R"("descendants": "ignore_cap", "max_alive": {"splitter": 2})",
                        R"("limit": 10, "pool": ["splitter", "grunt"])"});
}

TEST(HardCap, SoCanCreditsThatRunOut) {
  expect_cap_needs(9, {ignore_cap, R"("income_per_s": 0, "start_credits": 39, "pool": ["splitter"])"});
}

TEST(HardCap, SoCanTheRestOfATemplate) {
  // One splitter is kept from an earlier escort, and a whole one follows: 3 + 3 + 3.
  expect_cap_needs(9, {ignore_cap, R"("limit": 5, "modes": {"template": 1}, "templates": ["escort"])"});
}

TEST(HardCap, SplittersBoughtBeforeTheFightCountWithTheAddsBoughtDuringIt) {
  expect_cap_needs(15, {ignore_cap, R"("limit": 2, "pool": ["splitter"])", R"("limit": 10, "pool": ["grunt"])",
                        R"("enemy": "warden")"});
}

TEST(HardCap, OffersOfDifferentDifficultiesNeverMeet) {
  expect_cap_needs(13, {ignore_cap, R"("limit": 4, "pool": [{"enemy": "splitter", "when": {"difficulty": ["hard"]}}])",
                        R"("limit": 9, "pool": [{"enemy": "grunt", "when": {"difficulty": ["normal"]}}])",
                        R"("enemy": "warden")"});
}

TEST(HardCap, TooFewBossSlotsAreSafeUnderALowLimit) {
  for (const char* policy : {"reserve", "if_room"}) {
    expect_cap_needs(11,
                     {fmt::format(R"("boss_slots": 0, "descendants": "{}")", policy),
                      R"("limit": 5, "pool": ["grunt"])", R"("pool": ["grunt"])", R"("enemy": "hydra", "count": 2)"});
  }
}

TEST(HardCap, ASplitterThatIsNeverOnOfferBreaksNothing) {
  const Parts parts{R"("hard_cap": 5, "descendants": "ignore_cap")",
                    R"("pool": ["grunt", {"enemy": "splitter", "weight": 0}])"};
  EXPECT_EQ(outcome(edge_pack(parts), Guarantee::hard_cap), Outcome::proved);
}

TEST(HardCap, PendingMembersCountThoughTheyCouldNeverAllBeBorn) {
  // Only one of each four is born, so no more than 2 + 1 live at a purchase, and 9 after the splits.
  // But two splitters can die while a whole group is pending: 6 + 4.
  const Parts parts{R"("hard_cap": 9, "descendants": "ignore_cap")",
                    R"("limit": 6, "group_size": 4, "pool": ["splitter"])", R"("limit": 0)", "",
                    R"("arrival": {"expiry_s": 0.1},)"};
  EXPECT_EQ(ask(edge_pack(parts), content::CapQuestion{}, {}).high, 9);
  EXPECT_EQ(outcome(edge_pack(parts), Guarantee::hard_cap), Outcome::violated);
}

TEST(HardCap, AnOfferThatClosesLeavesTimeForOnlySoManyPurchases) {
  expect_cap_needs(10,
                   {ignore_cap, R"("limit": 6, "pool": ["grunt", {"enemy": "splitter", "when": {"until_s": 2.5}}])"});
}

TEST(HardCap, OrCreditsForOnlySoMany) {
  expect_cap_needs(9, {ignore_cap, R"("income_per_s": 2, "pool": [{"enemy": "splitter", "when": {"until_s": 20}}])"});
}

TEST(HardCap, AnExclusionCanBeWhatLeavesTheRoom) {
  // One splitter is kept from an earlier group, and the next three hold only one more: 3 + 3 + 2.
  expect_cap_needs(
      8, {.population = ignore_cap,
          .explore = R"("limit": 4, "modes": {"procedural": 1}, "group_size": 3, "pool": ["splitter", "grunt"])",
          .more = R"("compatibility": {"exclude": [["splitter", "splitter"]]},)"});
}

/// `births` is the most that the first 5 s of the fight can hold.
void expect_budget_needs(Int births, const std::string& adds, const std::string& more = "",
                         const std::string& population = "") {
  const auto at = [&](Int budget) {
    const std::string boss = fmt::format(R"("enemy": "warden", "entry_burst": {{"max_births": {}}})", budget);
    return outcome(edge_pack({R"("hard_cap": 20)" + population, R"("pool": ["grunt"])", adds, boss, more}),
                   Guarantee::boss_no_burst);
  };
  EXPECT_EQ(at(births), Outcome::proved);
  EXPECT_EQ(at(births - 1), Outcome::violated);
}

TEST(EntryBudget, CreditsAndTheStaggerTogether) {
  expect_budget_needs(
      1, R"("income_per_s": 2, "start_credits": 10, "cadence_s": [4, 7], "group_size": [1, 3], "pool": ["grunt"])");
}

TEST(EntryBudget, TheCadenceAndTheStaggerTogether) {
  // Three at 2.4 s, and one of the three bought at 4.8 s.
  expect_budget_needs(4, R"("start_credits": 100, "cadence_s": 2.4, "group_size": 3, "pool": ["grunt"])");
}

TEST(EntryBudget, AnExclusionKeepsGroupsSmall) {
  expect_budget_needs(
      2,
      R"("start_credits": 100, "cadence_s": 2, "group_size": [1, 4], "modes": {"procedural": 1}, "pool": ["tether"])",
      R"("compatibility": {"exclude": [["support", "support"]]},)");
}

TEST(EntryBudget, TheBossTakesAPlaceUnderMaxAlive) {
  expect_budget_needs(2, R"("start_credits": 100, "cadence_s": 3, "group_size": [1, 5], "pool": ["grunt"])", "",
                      R"(, "max_alive": {"melee": 3})");
}

TEST(EntryBudget, ItHoldsAtTheRichestTimeAndParty) {
  // Only from 100 s to 110 s, with two players, does the fight earn 6 a second.
  expect_budget_needs(
      3,
      R"("income_per_s": 1, "scale": {"time": [[0, 1], [100, 3], [110, 1]], "players": [1, 2, 1]}, "pool": ["grunt"])");
}

TEST(EntryBudget, ALongWindowWhereOnlyTheOddChangeIsLost) {
  // 280 credits come by 30 s, but the last purchase needs 20 for the one birth that there is time for.
  const Pack pack = edge_pack(
      {R"("hard_cap": 20)", R"("pool": ["grunt"])",
       R"("income_per_s": 9, "ceiling": 35, "start_credits": 10, "cadence_s": 1.5, "group_size": [2, 4], "pool": ["grunt"])",
       R"("enemy": "warden", "entry_burst": {"window_s": 30, "max_births": 27})"});
  EXPECT_EQ(outcome(pack, Guarantee::boss_no_burst), Outcome::proved);
}

TEST(Verdicts, AZeroReactionIsAViolationOnlyIfThatEnemyCanBeBorn) {
  Pack pack = edge_pack({R"("hard_cap": 9)", R"("pool": ["splitter"])"});
  pack.kinds[*pack.kinds.find("tether")].reaction = Millis{0};
  EXPECT_EQ(prove_pack(pack, {}).verdicts.back().guarantee, Guarantee::no_catch_up);
  pack.kinds[*pack.kinds.find("mite")].reaction = Millis{0};
  const Verdict last = prove_pack(pack, {}).verdicts.back();
  EXPECT_EQ(last.guarantee, Guarantee::reaction_window);
  EXPECT_EQ(last.outcome, Outcome::violated);
}

TEST(Verdicts, RunningOutOfBudgetIsNeverAProof) {
  const Proofs proofs = prove_pack(testing::pack_at("content/packs/baseline.json"), {.budget = 1});
  ASSERT_EQ(proofs.verdicts.size(), 7U);
  for (const Verdict& verdict : proofs.verdicts) {
    EXPECT_EQ(verdict.outcome, Outcome::unknown);
    EXPECT_NE(verdict.problem.find("budget"), std::string::npos) << verdict.problem;
  }
}

TEST(Proof, OneWithAGuardThatCannotBeMetDoesNotHold) {
  Prover prover;
  Proof proof(prover);
  EXPECT_FALSE(proof.holds());
  const Truth impossible = variable("bank") > 5 && variable("bank") < 6;
  proof.require("anything", impossible, truth(false));
  EXPECT_TRUE(proof.holds());
  require_step(proof, "anything", truth(true), {"purchase", Act::purchase, truth(true), impossible}, truth(false));
  EXPECT_THAT(proof.failure(), ::testing::HasSubstr("the proof would be empty"));
  EXPECT_FALSE(proof.holds());
}

TEST(Proof, OverflowIsSeenInTheArmThatIsNotTaken) {
  Prover prover;
  const Term x = variable("x");
  const Truth fits = fits_64_bits({select(x < 0, x * 2, Term(0))}, truth(true));
  constexpr Int half = std::numeric_limits<Int>::max() / 2;
  EXPECT_EQ(prover.check(within(x, {0, half}) && !fits), Answer::unsat);
  EXPECT_EQ(prover.check(within(x, {0, half + 1}) && !fits), Answer::sat);
}

TEST(Peak, IsExactAtALargeCapWithOverlappingLimits) {
  // Each pair of three kinds shares a limit of 301, so the three make at most 451.
  const Pack pack = testing::pack_from(R"({"format": 1, "name": "wide",
    "population": {"hard_cap": 2000, "max_alive": {"x": 301, "y": 301, "z": 301}},
    "enemies": {"a": {"cost": 1, "tags": ["x", "y"]}, "b": {"cost": 1, "tags": ["y", "z"]}, "c": {"cost": 1, "tags": ["z", "x"]}},
    "profiles": {"p": {"income_per_s": 1, "ceiling": 9, "cadence_s": 1, "group_size": [2, 4], "pool": ["a", "b", "c"],
                       "modes": {"procedural": 1}}},
    "stages": [{"name": "s", "profile": "p"}]})");
  const Bracket peak = ask(pack, content::CapQuestion{}, {});
  EXPECT_EQ(peak.low, 451);
  EXPECT_EQ(peak.high, 451);
}

TEST(Burst, MembersBornBeforeTheWindowMakeRoomForMore) {
  const auto expect_burst = [](Int births, Int window_ms, const std::string& explore, const std::string& more = "") {
    const Pack pack = edge_pack({.population = R"("hard_cap": 20)", .explore = explore, .more = more});
    const Bracket burst = ask(pack, content::BurstQuestion{Millis{window_ms}}, {});
    EXPECT_EQ(burst.low, births) << explore;
    EXPECT_EQ(burst.high, births) << explore;
  };
  // One of a group of four is born and killed, so that the next four fit beside the other three: the stagger's bound.
  expect_burst(11, 3000, R"("limit": 7, "ceiling": 120, "cadence_s": 3, "group_size": 4, "pool": ["grunt"])");
  expect_burst(8, 2100, R"("limit": 5, "cadence_s": 2, "group_size": 3, "pool": ["grunt"])");
  // Likewise under the ceiling.
  expect_burst(5, 2000, R"("income_per_s": 1, "ceiling": 50, "start_credits": 50, "cadence_s": 5, "group_size": 3,
                           "pool": [{"enemy": "grunt", "when": {"until_s": 20}}])",
               R"("arrival": {"expiry_s": 30},)");
}

TEST(Earliest, EachMemberAheadInATemplateCostsAMillisecond) {
  // The escort's 40 credits are there at 4 s, and its splitter must be passed over.
  Parts parts{R"("hard_cap": 9)", R"("modes": {"template": 1}, "templates": ["escort"])"};
  const Pack pack = edge_pack(parts);
  const Bracket first = ask(pack, content::EarliestQuestion{*pack.labels.find("grunt")}, {});
  EXPECT_EQ(first.low, 4001);
  EXPECT_EQ(first.high, 4001);
  parts.more = R"("arrival": {"expiry_s": 0},)";
  EXPECT_EQ(ask(edge_pack(parts), content::CapQuestion{pack.labels.find("grunt")}, {}).high, 0);
}

TEST(Peak, CountsOnlyThoseOfAGroupThatArriveBeforeItExpires) {
  // 17 of each 30 are born, and a purchase needs 30 of the 40 slots.
  const Bracket peak = ask(edge_pack({R"("hard_cap": 40)", R"("ceiling": 300, "group_size": 30, "pool": ["grunt"])"}),
                           content::CapQuestion{}, {});
  EXPECT_EQ(peak.low, 27);
  EXPECT_EQ(peak.high, 27);
}

} // namespace
} // namespace muster::solver
