// Drawn frequencies against chances worked out by hand. Each test is seeded, and allows four standard deviations.
#include "engine/trace/run.hpp"
#include "rules/names.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <functional>
#include <map>

namespace muster {
namespace {

using Chances = std::map<std::string, double>;
using Describe = std::function<std::string(const Pack&, const event::Purchased&)>;

/// Each draw is many times slower under the sanitizers, which need only reach the code.
const Int draws = std::getenv("MUSTER_FEW_DRAWS") != nullptr ? 2'000 : 30'000;

Pack pack_drawing(std::string_view profile, std::string_view more = "") {
  return testing::pack_from(fmt::format(R"({{"format": 1, "name": "draws", "population": {{"hard_cap": 20}}, {}
    "enemies": {{"a": {{"cost": 1, "weight": 6}}, "b": {{"cost": 1, "weight": 3, "role": "ranged"}},
                 "c": {{"cost": 1, "role": "support"}}, "d": {{"cost": 1, "weight": 10, "role": "sniper"}}}},
    "templates": {{"pair": {{"members": {{"a": 2}}, "weight": 3}}, "trio": {{"members": {{"b": 3}}}}}},
    "profiles": {{"p": {{"income_per_s": 0, "ceiling": 50, "start_credits": 50, "cadence_s": 1, {}}}}},
    "stages": [{{"name": "s", "profile": "p"}}]}})",
                                        more, profile));
}

input::Party party_in(const std::vector<Int>& areas) {
  input::Party party;
  for (const Int area : areas)
    party.players.push_back({PlayerId{std::ssize(party.players)}, {}, true, {}, AreaId{area}});
  return party;
}

void expect_frequencies(const std::map<std::string, Int>& seen, const Chances& chances) {
  for (const auto& [outcome, count] : seen)
    EXPECT_TRUE(chances.contains(outcome)) << outcome << " came " << count << " times";
  for (const auto& [outcome, chance] : chances) {
    const double count = seen.contains(outcome) ? static_cast<double>(seen.at(outcome)) : 0;
    const double expected = static_cast<double>(draws) * chance;
    EXPECT_NEAR(count, expected, 4 * std::sqrt(expected * (1 - chance))) << outcome;
  }
}

/// Judges the purchase at each stage's `opportunity`-th opportunity.
void expect_purchases(const Pack& pack, const Describe& describe, const Chances& chances,
                      const std::vector<Int>& areas = {0}, const std::vector<Rolls>& before = {}) {
  engine::Run run(pack, 2026, DifficultyId{0});
  run.play({party_in(areas)});
  std::map<std::string, Int> seen;
  for (Int number = 1; number <= draws; ++number) {
    run.play({input::StartStage{"s", number}});
    for (const Rolls& rolls : before) run.play({input::Advance{Millis{1000}}, rolls});
    ++seen[describe(pack, std::get<event::Purchased>(run.play({input::Advance{Millis{1000}}}).out.front()))];
  }
  expect_frequencies(seen, chances);
}

std::string members(const Pack& pack, const event::Purchased& purchased) {
  std::string names;
  for (const event::Member& member : purchased.members) names += pack.kinds[member.kind].name;
  return names;
}

std::string area(const Pack& /*pack*/, const event::Purchased& purchased) {
  return std::to_string(number_of(purchased.area));
}

TEST(Draws, Pcg32GivesItsAuthorsPublishedOutput) {
  Pcg32 random = seed_pcg32(42, 54);
  for (const std::uint32_t published : {0xa15c02b7U, 0x7b47f409U, 0xba1d3330U, 0x83d2f293U, 0xbfa4784bU, 0xcbed606eU}) {
    EXPECT_EQ(next_u32(random), published);
  }
}

TEST(Draws, WeightsBeyond32BitsAreUnbiased) {
  // A bare modulo of 2^64 by this total would give the first index 37.5%.
  const std::vector<Int> weights{Int{1} << 61, Int{1} << 61, Int{1} << 61};
  Pcg32 random = seed_pcg32(7, 1);
  std::map<std::string, Int> seen;
  for (Int draw = 0; draw < draws; ++draw) ++seen[std::to_string(draw_weighted(random, weights))];
  expect_frequencies(seen, {{"0", 1 / 3.0}, {"1", 1 / 3.0}, {"2", 1 / 3.0}});
}

TEST(Draws, ModesAndThenChoicesFollowTheirWeights) {
  const Pack pack =
      pack_drawing(R"("modes": {"single": 5, "template": 2, "procedural": 3}, "templates": ["pair", "trio"],
                                 "pool": ["a", "b", "c", {"enemy": "d", "when": {"min_players": 2}}])");
  const auto describe = [](const Pack& in, const event::Purchased& purchased) {
    return fmt::format("{} {}", name_of(purchased.choice.mode), members(in, purchased));
  };
  expect_purchases(pack, describe,
                   {{"single a", 0.3},
                    {"single b", 0.15},
                    {"single c", 0.05},
                    {"template aa", 0.15},
                    {"template bbb", 0.05},
                    {"procedural a", 0.18},
                    {"procedural b", 0.09},
                    {"procedural c", 0.03}});
}

TEST(Draws, AModeWithNothingOnOfferIsLeftOut) {
  expect_purchases(
      pack_drawing(R"("modes": {"single": 1, "template": 99}, "pool": ["a", {"enemy": "a", "weight": 3}, "c"])"),
      members, {{"a", 0.9}, {"c", 0.1}});
}

TEST(Draws, SizesAreUniform) {
  expect_purchases(pack_drawing(R"("pool": [{"enemy": "a", "group_size": [2, 5]}])"), members,
                   {{"aa", 0.25}, {"aaa", 0.25}, {"aaaa", 0.25}, {"aaaaa", 0.25}});
}

constexpr const char* categories = R"("categories": {"common": 3, "special": 1, "rare": 50}, "pool": [
  {"enemy": "a", "category": "common"}, {"enemy": "b", "category": "common"}, {"enemy": "c", "category": "special"},
  {"enemy": "d", "category": "rare", "when": {"min_players": 2}}])";

TEST(Draws, ACategorySharesItsWeightAmongItsEntriesOnOffer) {
  expect_purchases(pack_drawing(categories), members, {{"a", 0.5}, {"b", 0.25}, {"c", 0.25}});
}

TEST(Draws, FollowersAreWeighedByCategoryAndPreference) {
  // Alone, a : b : c is 2 : 1 : 1. After b, c counts four times.
  const Pack pack = pack_drawing(fmt::format(R"("modes": {{"procedural": 1}}, "group_size": 2, {})", categories),
                                 R"("compatibility": {"prefer": [{"given": "ranged", "then": "c", "factor": 4}]},)");
  expect_purchases(pack, members,
                   {{"aa", 0.25},
                    {"ab", 0.125},
                    {"ac", 0.125},
                    {"ba", 0.5 / 7},
                    {"bb", 0.25 / 7},
                    {"bc", 1.0 / 7},
                    {"ca", 0.125},
                    {"cb", 0.0625},
                    {"cc", 0.0625}});
}

TEST(Draws, APreferenceCountsOnceHoweverManyMembersGiveIt) {
  // After any b, c goes from 1 to 6 beside b's 3; a second b does not make it 36.
  const Pack pack = pack_drawing(
      R"("modes": {"procedural": 1}, "group_size": 3, "pool": ["b", "c"])",
      R"("compatibility": {"prefer": [{"given": "b", "then": "c", "factor": 6}], "exclude": [["c", "c"]]},)");
  expect_purchases(pack, members, {{"bbb", 0.75 / 9}, {"bbc", 1.5 / 9}, {"bcb", 0.5}, {"cbb", 0.25}});
}

TEST(Draws, PreferencesMultiplyAndAnExclusionWorksBothWays) {
  // After a, b is 3 x 4 x 0.5 = 6 beside a's 6. Neither a nor d follows the other.
  const Pack pack =
      pack_drawing(R"("modes": {"procedural": 1}, "group_size": 2, "pool": ["a", "b", {"enemy": "d", "weight": 1}])",
                   R"("compatibility": {"exclude": [["sniper", "melee"]], "prefer": [
                                 {"given": "a", "then": "b", "factor": 4}, {"given": "melee", "then": "ranged", "factor": 0.5}]},)");
  expect_purchases(pack, members,
                   {{"aa", 0.3}, {"ab", 0.3}, {"ba", 0.18}, {"bb", 0.09}, {"bd", 0.03}, {"db", 0.075}, {"dd", 0.025}});
}

TEST(Draws, ALegalWeightNeverRoundsToZero) {
  const std::string shun = R"({"given": "a", "then": "c", "factor": 0.001})";
  const Pack pack = pack_drawing(
      R"("modes": {"procedural": 1}, "group_size": 2, "pool": ["a", "c"])",
      fmt::format(R"("compatibility": {{"exclude": [["a", "a"], ["c", "c"]], "prefer": [{0}, {0}, {0}, {0}]}},)",
                  shun));
  expect_purchases(pack, members, {{"ac", 6 / 7.0}, {"ca", 1 / 7.0}});
}

TEST(Draws, AnAreaIsWeighedByItsPlayers) {
  expect_purchases(pack_drawing(R"("pool": ["a"])"), area, {{"4", 0.75}, {"9", 0.25}}, {4, 9, 4, 4});
}

TEST(Draws, AnAreaIsWeighedDownByWhatIsAlreadyOnItsWay) {
  // Two such groups are pending for area 4, so its one player counts for a third.
  const Rolls to_four{.area = AreaId{4}};
  expect_purchases(pack_drawing(R"("pool": ["a"])"), area, {{"4", 0.25}, {"9", 0.75}}, {4, 9}, {to_four, to_four});
}

} // namespace
} // namespace muster
