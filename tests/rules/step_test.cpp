// What scenarios cannot show: the snapshot as a value, and arithmetic at its limits.
#include "engine/trace/run.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <limits>

namespace muster {
namespace {

Pack pack_with(std::string_view profile) {
  return testing::pack_from(fmt::format(R"({{"format": 1, "name": "step", "population": {{"hard_cap": 9}},
    "difficulties": ["normal", "hard"], "enemies": {{"grunt": {{"cost": 10}}}},
    "profiles": {{"p": {{{}}}}}, "stages": [{{"name": "s", "profile": "p"}}]}})",
                                        profile));
}

engine::Run started(const Pack& pack, Int players = 1, Int number = 1, DifficultyId difficulty = {}) {
  engine::Run run(pack, 5, difficulty);
  input::Party party;
  for (Int id = 1; id <= players; ++id) party.players.push_back({PlayerId{id}, {}, id == 1, {}, AreaId{0}});
  run.play({party});
  run.play({input::StartStage{"s", number}});
  return run;
}

Int bank_after(engine::Run run, Int ms) { return run.play({input::Advance{Millis{ms}}}).totals.bank.value; }

constexpr const char* busy =
    R"("income_per_s": 9, "ceiling": 90, "cadence_s": [1, 3], "group_size": [1, 3], "pool": ["grunt"])";

TEST(Step, IncomeIsRoundedDownAfterEachFactorInOrder) {
  const Pack pack =
      pack_with(R"("income_per_s": 1.001, "ceiling": 900, "cadence_s": 900, "scale": {"time": [[0, 1.5], [2, 0.333]],
                                 "stage": [1, 1.999], "difficulty": {"hard": 0.7}, "players": [1, 2.5]})");
  // 1001 -> 1501 -> 3000 -> 2100 -> 5250, and from 2 s 1001 -> 333 -> 665 -> 465 -> 1162. The dead are connected too.
  EXPECT_EQ(bank_after(started(pack, 3, 7, DifficultyId{1}), 2003), 5250 * 2000 + 1162 * 3);
  EXPECT_EQ(bank_after(started(pack), 1), 1501);
}

TEST(Step, TheLargestIncomeOverTheLongestTimeFillsTheBankExactly) {
  const Pack pack = pack_with(R"("income_per_s": 100000000, "ceiling": 100000000, "cadence_s": 1)");
  EXPECT_EQ(bank_after(started(pack), limits::run_time.value), limits::credits.value);
}

TEST(Step, AnInputOutOfBoundsChangesNothing) {
  const Pack pack = pack_with(busy);
  engine::Run run = started(pack);
  run.play({input::Advance{Millis{3000}}});
  const Snapshot before = run.snapshot();
  constexpr Int largest = std::numeric_limits<Int>::max();
  constexpr Position beyond{0, limits::coordinate.value + 1, 0};
  const input::Advance due{Millis{3000}};
  const std::vector<std::pair<Input, IgnoreReason>> cases{
      {{input::Advance{Millis{-1}}}, IgnoreReason::bad_time},
      {{input::Advance{Millis{largest}}}, IgnoreReason::bad_time},
      {{input::Advance{limits::run_time - Millis{2999}}}, IgnoreReason::bad_time},
      {{input::Placed{RequestId{1}, beyond}}, IgnoreReason::bad_position},
      {{input::Placed{RequestId{1}, {-largest - 1, 0, 0}}}, IgnoreReason::bad_position},
      {{input::Observe{{{EnemyId{1}, beyond}}}}, IgnoreReason::bad_position},
      {{input::Party{{Player{.pos = beyond}}}}, IgnoreReason::bad_position},
      {{input::Party{{Player{}, Player{}}}}, IgnoreReason::duplicate_player},
      {{input::Party{std::vector<Player>(5)}}, IgnoreReason::too_many_players},
      {{input::StartStage{"elsewhere", 2}}, IgnoreReason::unknown_stage},
      {{input::BossEntered{1, {Position{}}}}, IgnoreReason::no_boss},
      {{due, Rolls{.cadence = Millis{999}}}, IgnoreReason::illegal_roll},
      {{due, Rolls{.mode = Mode::procedural}}, IgnoreReason::illegal_roll},
      {{due, Rolls{.choice = Int{1}}}, IgnoreReason::illegal_roll},
      {{due, Rolls{.choice = Int{-1}}}, IgnoreReason::illegal_roll},
      {{due, Rolls{.choice = "grunt"}}, IgnoreReason::illegal_roll},
      {{due, Rolls{.size = 4}}, IgnoreReason::illegal_roll},
      {{due, Rolls{.area = AreaId{1}}}, IgnoreReason::illegal_roll},
  };
  for (const auto& [input, reason] : cases) {
    const Step result = step(pack, before, input);
    EXPECT_TRUE(result.events == Events{event::Ignored{reason}}) << "reason " << number_of(reason);
    EXPECT_TRUE(result.next == before);
  }
}

TEST(Step, AdvancingByZeroDoesNothing) {
  const Pack pack = pack_with(busy);
  engine::Run run = started(pack);
  run.play({input::Advance{Millis{3000}}});
  run.play({input::PlacementFailed{RequestId{1}}});
  const Step result = step(pack, run.snapshot(), {input::Advance{}});
  EXPECT_TRUE(result.events.empty());
  EXPECT_TRUE(result.next == run.snapshot());
}

TEST(Step, AProfilesDrawsDoNotDependOnThoseBeforeItStarted) {
  const Pack pack = pack_with(busy);
  engine::Run quiet = started(pack);
  engine::Run eventful = started(pack);
  quiet.play({input::Advance{Millis{30'000}}});
  for (int second = 0; second < 30; ++second) eventful.play({input::Advance{Millis{1000}}});
  ASSERT_FALSE(quiet.snapshot().director.streams == eventful.snapshot().director.streams);

  quiet.play({input::StartStage{"s", 2}});
  eventful.play({input::StartStage{"s", 2}});
  EXPECT_TRUE(quiet.snapshot().director.streams == eventful.snapshot().director.streams);
  EXPECT_FALSE(quiet.snapshot().director.streams == started(pack).snapshot().director.streams);
}

} // namespace
} // namespace muster
