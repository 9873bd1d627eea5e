// Meters, phases, levels, anchors and cues, mostly as the shipped packs use them.
#include "test_run.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

namespace muster::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

Pack shipped(const std::string& name) { return pack_at("content/packs/" + name + ".json"); }

const std::vector spawner_waivers{Guarantee::reaction_window, Guarantee::safe_placement};
const std::vector stress_waivers{Guarantee::no_adaptation, Guarantee::earned_space};

/// `fields` are more of the pack's. Its one profile buys a grunt a second, and its boss's buys nothing.
Pack small_pack(const std::string& fields, const std::string& cues = "", const std::string& profile = "") {
  return pack_from(R"({"format": 1, "name": "test", "population": {"hard_cap": 5},
    "enemies": {"grunt": {"cost": 1}, "guard": {}, "king": {}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 9, "cadence_s": 1, "pool": ["grunt"], )" +
                   profile + R"(},
                 "fight": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "next": [{"profile": "main"}]}},
    "stages": [{"name": "field", "profile": "main", "cues": [)" +
                   cues + R"(], "boss": {"enemy": "king", "profile": "fight"}}], )" + fields + "}");
}

TEST(Spawner, FillsToSixEveryTwoSecondsAndKeepsItsTimer) {
  TestRun run(shipped("capped_spawner"), spawner_waivers);
  EXPECT_THAT(all<event::Born>(run.play(11'900)), SizeIs(5));
  EXPECT_THAT(all<event::Born>(run.play(9000)), SizeIs(1));
  run.send(input::Killed{EnemyId{1}});
  EXPECT_THAT(all<event::Born>(run.play(1000)), IsEmpty());
  EXPECT_THAT(all<event::Born>(run.play(100)), SizeIs(1));
}

TEST(Anchor, ReplacesTheRingWithALevelDisc) {
  TestRun run(shipped("capped_spawner"), spawner_waivers);
  run.move_player(at(39, 30));
  run.advance(2000);
  EXPECT_THAT(run.send(input::Placed{RequestId{1}, {40'001, 0, 30'000}}),
              ElementsAre(event::PlacementRefused{RequestId{1}, RefusalReason::outside_anchor}));
  run.advance(1);
  EXPECT_THAT(all<event::Born>(run.send(input::Placed{RequestId{2}, {40'000, 5000, 30'000}})), SizeIs(1));
}

TEST(Meter, ScoresAKillByDistanceSightAndFacing) {
  const auto score = [](Position pos, bool in_sight, Position facing) {
    TestRun run(shipped("stress_director"), stress_waivers);
    run.play(100);
    run.send(input::Killed{EnemyId{1}, pos, PlayerId{1}, in_sight, facing});
    return run.meter("stress");
  };
  EXPECT_EQ(score(at(5, 0), true, at(-1, 0)), 10);
  EXPECT_EQ(score(at(27, 0), true, at(-1, 0)), 6);
  EXPECT_EQ(score(at(60, 0), true, at(-1, 0)), 0);
  EXPECT_EQ(score(at(5, 0), false, at(-1, 0)), 5);
  EXPECT_EQ(score(at(5, 0), true, at(1, 0)), 6);
  EXPECT_EQ(score(at(5, 0), false, at(1, 0)), 3);
}

TEST(Meter, RankIsTheSameAtAnyFrameRateAndStopsAtItsCap) {
  for (const Int frame : {17, 20, 170'000}) {
    TestRun run(shipped("arcade"));
    while (run.now() < Millis{170'000}) run.advance(frame);
    EXPECT_EQ(run.meter("rank"), 5);
    run.send(input::StartStage{"ramparts", 2});
    EXPECT_EQ(run.meter("rank"), 7);
    run.advance(1'000'000'000'000);
    run.send(input::StartStage{"keep", 3});
    EXPECT_EQ(run.meter("rank"), 15);
    run.send(input::Reset{});
    EXPECT_EQ(run.meter("rank"), 0);
  }
}

TEST(Meter, TheHostChangesOnlyItsOwnAndWithinBounds) {
  TestRun run(small_pack(R"("meters": {"ours": {"max": 9}, "theirs": {"min": 2, "max": 9, "host": true}})"));
  EXPECT_THAT(run.send(input::Meter{"ours", 1}), ElementsAre(event::Ignored{IgnoreReason::not_host_meter}));
  EXPECT_THAT(run.send(input::Meter{"nobody's", 1}), ElementsAre(event::Ignored{IgnoreReason::unknown_meter}));
  EXPECT_THAT(run.send(input::Meter{"theirs", INT64_MAX, INT64_MAX}), ElementsAre(event::MeterChanged{MeterId{1}, 9}));
  EXPECT_THAT(run.send(input::Meter{"theirs", std::nullopt, INT64_MIN}),
              ElementsAre(event::MeterChanged{MeterId{1}, 2}));
}

TEST(Meter, ScalesIncomeAndCadence) {
  TestRun run(small_pack(R"("meters": {"m": {"max": 9, "start": 3}})", "",
                         R"("scale": {"meters": {"m": [[3, 0.5], [4, 9]]}}, "cadence_scale": {"m": [[2, 3]]})"));
  EXPECT_THAT(run.advance(2999), IsEmpty());
  EXPECT_EQ(run.state().director.purse.bank, Credits{1'499'500});
  EXPECT_THAT(all<event::Purchased>(run.advance(1)), SizeIs(1));
}

TEST(Phases, StressLetsTheSwarmLooseAndIsThenForgotten) {
  TestRun run(shipped("stress_director"), stress_waivers);
  while (run.meter("stress") < 100) {
    ASSERT_LT(run.now(), Millis{100'000});
    run.play(100);
    EXPECT_EQ(run.profile(), "build_up");
    if (!run.state().enemies.empty()) run.send(input::Killed{run.state().enemies[0].body.id, at(1, 0), {}, true});
  }
  run.advance(1);
  EXPECT_EQ(run.profile(), "swarm");
  run.play(20'000);
  EXPECT_EQ(run.profile(), "relax");
  run.play(30'000);
  EXPECT_EQ(run.profile(), "build_up");
  EXPECT_EQ(run.meter("stress"), 0);
}

TEST(Phases, AHitchMovesOnByOneOnly) {
  TestRun run(shipped("timed_phases"));
  run.advance(59'999);
  EXPECT_EQ(run.profile(), "build_up");
  EXPECT_THAT(all<event::Purchased>(run.advance(1'000'000)), IsEmpty());
  EXPECT_EQ(run.profile(), "swarm");
}

TEST(Phases, WaitForTheBoss) {
  TestRun run(small_pack(""));
  run.send(input::BossEntered{1, {at(0, 30)}});
  run.play(5000);
  EXPECT_EQ(run.profile(), "fight");
}

TEST(Levels, TheLastRowHoldsAndEachBuildsOnTheOneBefore) {
  const Pack pack = small_pack("", "", R"("levels": [{}, {"cadence_s": 3, "group_size": 2}, {"limit": 2}])");
  TestRun run(pack);
  EXPECT_THAT(all<event::Born>(run.play(9000)), SizeIs(4));
  run.send(input::StartStage{"field", 1'000'000'000});
  EXPECT_THAT(all<event::Purchased>(run.play(2900)), IsEmpty());
  EXPECT_THAT(all<event::Born>(run.play(60'000)), SizeIs(2));
}

TEST(Cues, FireOnceAndKeepTheStagger) {
  TestRun run(small_pack(R"("cues": {"c": {"members": {"guard": 3}, "at_s": 2}})", R"("c")", R"("limit": 0)"));
  EXPECT_THAT(all<event::CueFired>(run.play(1900)), IsEmpty());
  EXPECT_THAT(all<event::Born>(run.play(400)), SizeIs(2));
  EXPECT_THAT(all<event::Born>(run.play(300)), SizeIs(1));
  run.send(input::Killed{EnemyId{1}});
  EXPECT_THAT(all<event::Born>(run.play(60'000)), IsEmpty());
}

TEST(Cues, WaitForRoom) {
  TestRun run(small_pack(R"("cues": {"c": {"members": {"guard": 3}, "at_s": 10}})", R"("c")", R"("limit": 2)"));
  const Events crowded = run.play(20'500);
  EXPECT_THAT(all<event::CueFired>(crowded), SizeIs(1));
  EXPECT_THAT(all<event::Cued>(crowded), IsEmpty());
  run.send(input::Killed{EnemyId{1}});
  EXPECT_THAT(all<event::Cued>(run.advance(1)), SizeIs(1));
}

TEST(Cues, OneLargerThanTheCapComesInParts) {
  TestRun run(small_pack(R"("cues": {"c": {"members": {"guard": 6}}})", R"("c")", R"("limit": 0)"));
  EXPECT_THAT(all<event::Born>(run.play(9000)), SizeIs(4));
  run.send(input::Killed{EnemyId{1}});
  run.send(input::Killed{EnemyId{2}});
  EXPECT_THAT(all<event::Born>(run.play(9000)), SizeIs(2));
}

TEST(Cues, SitOutTheBossAndLoseNobody) {
  TestRun run(small_pack(R"("cues": {"c": {"members": {"guard": 3}}})", R"("c")", R"("limit": 0)"));
  run.play(100);
  const Events entry = run.send(input::BossEntered{1, {at(0, 30)}});
  EXPECT_THAT(all<event::Cancelled>(entry), SizeIs(2));
  EXPECT_THAT(all<event::Born>(run.play(9000)), IsEmpty());
  run.send(input::Killed{all<event::Born>(entry).at(0).id});
  EXPECT_THAT(all<event::Born>(run.play(9000)), SizeIs(2));
}

TEST(Cues, PlacedEnemiesWakeNearAPlayerAndSleepUnseen) {
  TestRun run(small_pack(R"("anchors": {"a": {"pos_m": [100, 0, 0], "radius_m": 1}},
                            "cues": {"c": {"members": {"guard": 3}, "anchor": "a", "near_m": 30, "sleep_m": 50}})",
                         R"("c")", R"("limit": 0)"));
  run.move_player({69'999, 0, 0});
  EXPECT_THAT(all<event::Born>(run.play(5000)), IsEmpty());
  run.move_player(at(70, 0));
  EXPECT_THAT(all<event::Born>(run.play(5000)), SizeIs(3));
  run.send(input::Killed{EnemyId{1}});

  run.move_player({});
  run.send(input::Observe{{{.id = EnemyId{3}, .watched = true}}});
  EXPECT_THAT(all<event::Removed>(run.play(5000)), IsEmpty());
  run.send(input::Observe{});
  EXPECT_THAT(all<event::Removed>(run.play(5000)), SizeIs(2));

  run.move_player(at(70, 0));
  EXPECT_THAT(all<event::Born>(run.play(5000)), SizeIs(2));
}

TEST(Replay, OneSeedAndScriptGiveOneRun) {
  const auto run = [](std::uint64_t seed) { return TestRun(shipped("arcade"), {}, seed).play(120'000); };
  EXPECT_EQ(run(5), run(5));
  EXPECT_NE(run(5), run(6));
}

TEST(Ramp, EachArcadeStageHasPlacedEnemiesWithAReactionWindow) {
  TestRun run(shipped("arcade"));
  Int number = 1;
  for (const Stage& stage : run.pack().stages) {
    run.send(input::StartStage{stage.name, ++number});
    const event::Born first = all<event::Born>(run.play(300)).at(0);
    EXPECT_EQ(first.source, BirthSource::cue);
    EXPECT_GE(first.ready_at, run.now() + Millis{1000});
  }
}

} // namespace
} // namespace muster::testing
