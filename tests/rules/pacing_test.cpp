// Meters, phases, levels, anchors and cues, mostly as the shipped packs use them.
#include "field.hpp"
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
  Field field(shipped("capped_spawner"), spawner_waivers);
  EXPECT_THAT(all<event::Born>(field.play(11'900)), SizeIs(5));
  EXPECT_THAT(all<event::Born>(field.play(9000)), SizeIs(1));
  field.send(input::Killed{EnemyId{1}});
  EXPECT_THAT(all<event::Born>(field.play(1000)), IsEmpty());
  EXPECT_THAT(all<event::Born>(field.play(100)), SizeIs(1));
}

TEST(Anchor, ReplacesTheRingWithALevelDisc) {
  Field field(shipped("capped_spawner"), spawner_waivers);
  field.move_player(at(39, 30));
  field.advance(2000);
  EXPECT_THAT(field.send(input::Placed{RequestId{1}, {40'001, 0, 30'000}}),
              ElementsAre(event::PlacementRefused{RequestId{1}, RefusalReason::outside_anchor}));
  field.advance(1);
  EXPECT_THAT(all<event::Born>(field.send(input::Placed{RequestId{2}, {40'000, 5000, 30'000}})), SizeIs(1));
}

TEST(Meter, ScoresAKillByDistanceSightAndFacing) {
  const auto score = [](Position pos, bool in_sight, Position facing) {
    Field field(shipped("stress_director"), stress_waivers);
    field.play(100);
    field.send(input::Killed{EnemyId{1}, pos, PlayerId{1}, in_sight, facing});
    return field.meter("stress");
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
    Field field(shipped("arcade"));
    while (field.now() < Millis{170'000}) field.advance(frame);
    EXPECT_EQ(field.meter("rank"), 5);
    field.send(input::StartStage{"ramparts", 2});
    EXPECT_EQ(field.meter("rank"), 7);
    field.advance(1'000'000'000'000);
    field.send(input::StartStage{"keep", 3});
    EXPECT_EQ(field.meter("rank"), 15);
    field.send(input::Reset{});
    EXPECT_EQ(field.meter("rank"), 0);
  }
}

TEST(Meter, TheHostChangesOnlyItsOwnAndWithinBounds) {
  Field field(small_pack(R"("meters": {"ours": {"max": 9}, "theirs": {"min": 2, "max": 9, "host": true}})"));
  EXPECT_THAT(field.send(input::Meter{"ours", 1}), ElementsAre(event::Ignored{IgnoreReason::not_host_meter}));
  EXPECT_THAT(field.send(input::Meter{"nobody's", 1}), ElementsAre(event::Ignored{IgnoreReason::unknown_meter}));
  EXPECT_THAT(field.send(input::Meter{"theirs", INT64_MAX, INT64_MAX}),
              ElementsAre(event::MeterChanged{MeterId{1}, 9}));
  EXPECT_THAT(field.send(input::Meter{"theirs", std::nullopt, INT64_MIN}),
              ElementsAre(event::MeterChanged{MeterId{1}, 2}));
}

TEST(Meter, ScalesIncomeAndCadence) {
  Field field(small_pack(R"("meters": {"m": {"max": 9, "start": 3}})", "",
                         R"("scale": {"meters": {"m": [[3, 0.5], [4, 9]]}}, "cadence_scale": {"m": [[2, 3]]})"));
  EXPECT_THAT(field.advance(2999), IsEmpty());
  EXPECT_EQ(field.state().director.purse.bank, Credits{1'499'500});
  EXPECT_THAT(all<event::Purchased>(field.advance(1)), SizeIs(1));
}

TEST(Phases, StressLetsTheSwarmLooseAndIsThenForgotten) {
  Field field(shipped("stress_director"), stress_waivers);
  while (field.meter("stress") < 100) {
    ASSERT_LT(field.now(), Millis{100'000});
    field.play(100);
    EXPECT_EQ(field.profile(), "build_up");
    if (!field.state().enemies.empty()) field.send(input::Killed{field.state().enemies[0].body.id, at(1, 0), {}, true});
  }
  field.advance(1);
  EXPECT_EQ(field.profile(), "swarm");
  field.play(20'000);
  EXPECT_EQ(field.profile(), "relax");
  field.play(30'000);
  EXPECT_EQ(field.profile(), "build_up");
  EXPECT_EQ(field.meter("stress"), 0);
}

TEST(Phases, AHitchMovesOnByOneOnly) {
  Field field(shipped("timed_phases"));
  field.advance(59'999);
  EXPECT_EQ(field.profile(), "build_up");
  EXPECT_THAT(all<event::Purchased>(field.advance(1'000'000)), IsEmpty());
  EXPECT_EQ(field.profile(), "swarm");
}

TEST(Phases, WaitForTheBoss) {
  Field field(small_pack(""));
  field.send(input::BossEntered{1, {at(0, 30)}});
  field.play(5000);
  EXPECT_EQ(field.profile(), "fight");
}

TEST(Levels, TheLastRowHoldsAndEachBuildsOnTheOneBefore) {
  const Pack pack = small_pack("", "", R"("levels": [{}, {"cadence_s": 3, "group_size": 2}, {"limit": 2}])");
  Field field(pack);
  EXPECT_THAT(all<event::Born>(field.play(9000)), SizeIs(4));
  field.send(input::StartStage{"field", 1'000'000'000});
  EXPECT_THAT(all<event::Purchased>(field.play(2900)), IsEmpty());
  EXPECT_THAT(all<event::Born>(field.play(60'000)), SizeIs(2));
}

TEST(Cues, FireOnceAndKeepTheStagger) {
  Field field(small_pack(R"("cues": {"c": {"members": {"guard": 3}, "at_s": 2}})", R"("c")", R"("limit": 0)"));
  EXPECT_THAT(all<event::CueFired>(field.play(1900)), IsEmpty());
  EXPECT_THAT(all<event::Born>(field.play(400)), SizeIs(2));
  EXPECT_THAT(all<event::Born>(field.play(300)), SizeIs(1));
  field.send(input::Killed{EnemyId{1}});
  EXPECT_THAT(all<event::Born>(field.play(60'000)), IsEmpty());
}

TEST(Cues, WaitForRoom) {
  Field field(small_pack(R"("cues": {"c": {"members": {"guard": 3}, "at_s": 10}})", R"("c")", R"("limit": 2)"));
  const Events crowded = field.play(20'500);
  EXPECT_THAT(all<event::CueFired>(crowded), SizeIs(1));
  EXPECT_THAT(all<event::Cued>(crowded), IsEmpty());
  field.send(input::Killed{EnemyId{1}});
  EXPECT_THAT(all<event::Cued>(field.advance(1)), SizeIs(1));
}

TEST(Cues, OneLargerThanTheCapComesInParts) {
  Field field(small_pack(R"("cues": {"c": {"members": {"guard": 6}}})", R"("c")", R"("limit": 0)"));
  EXPECT_THAT(all<event::Born>(field.play(9000)), SizeIs(4));
  field.send(input::Killed{EnemyId{1}});
  field.send(input::Killed{EnemyId{2}});
  EXPECT_THAT(all<event::Born>(field.play(9000)), SizeIs(2));
}

TEST(Cues, SitOutTheBossAndLoseNobody) {
  Field field(small_pack(R"("cues": {"c": {"members": {"guard": 3}}})", R"("c")", R"("limit": 0)"));
  field.play(100);
  const Events entry = field.send(input::BossEntered{1, {at(0, 30)}});
  EXPECT_THAT(all<event::Cancelled>(entry), SizeIs(2));
  EXPECT_THAT(all<event::Born>(field.play(9000)), IsEmpty());
  field.send(input::Killed{all<event::Born>(entry).at(0).id});
  EXPECT_THAT(all<event::Born>(field.play(9000)), SizeIs(2));
}

TEST(Cues, PlacedEnemiesWakeNearAPlayerAndSleepUnseen) {
  Field field(small_pack(R"("anchors": {"a": {"pos_m": [100, 0, 0], "radius_m": 1}},
                            "cues": {"c": {"members": {"guard": 3}, "anchor": "a", "near_m": 30, "sleep_m": 50}})",
                         R"("c")", R"("limit": 0)"));
  field.move_player({69'999, 0, 0});
  EXPECT_THAT(all<event::Born>(field.play(5000)), IsEmpty());
  field.move_player(at(70, 0));
  EXPECT_THAT(all<event::Born>(field.play(5000)), SizeIs(3));
  field.send(input::Killed{EnemyId{1}});

  field.move_player({});
  field.send(input::Observe{{{.id = EnemyId{3}, .watched = true}}});
  EXPECT_THAT(all<event::Removed>(field.play(5000)), IsEmpty());
  field.send(input::Observe{});
  EXPECT_THAT(all<event::Removed>(field.play(5000)), SizeIs(2));

  field.move_player(at(70, 0));
  EXPECT_THAT(all<event::Born>(field.play(5000)), SizeIs(2));
}

TEST(Replay, OneSeedAndScriptGiveOneRun) {
  const auto run = [](std::uint64_t seed) { return Field(shipped("arcade"), {}, seed).play(120'000); };
  EXPECT_EQ(run(5), run(5));
  EXPECT_NE(run(5), run(6));
}

TEST(Ramp, EachArcadeStageHasPlacedEnemiesWithAReactionWindow) {
  Field field(shipped("arcade"));
  Int number = 1;
  for (const Stage& stage : field.pack().stages) {
    field.send(input::StartStage{stage.name, ++number});
    const event::Born first = all<event::Born>(field.play(300)).at(0);
    EXPECT_EQ(first.source, BirthSource::cue);
    EXPECT_GE(first.ready_at, field.now() + Millis{1000});
  }
}

} // namespace
} // namespace muster::testing
