// Assignments, intents, pursuit, support and elites.
#include "rules/geometry.hpp"
#include "test_run.hpp"

#include <gmock/gmock.h>

#include <set>

namespace muster::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

TEST(Geometry, SquareRootsRoundDown) {
  for (const Int root : {Int{1}, Int{2}, Int{3}, Int{1000}, Int{94'906'267}, Int{346'410'161}, Int{3'037'000'498}}) {
    EXPECT_EQ(square_root(root * root - 1), root - 1);
    EXPECT_EQ(square_root(root * root), root);
    EXPECT_EQ(square_root(root * root + 2 * root), root);
  }
}

TEST(Geometry, BearingsGoRoundAndComeBack) {
  EXPECT_EQ(on_bearing({}, 4, Length{1000}), at(0, 1));
  for (Int bearing = 0; bearing < bearings; ++bearing) {
    EXPECT_EQ(bearing_of(at(7, -9), on_bearing(at(7, -9), bearing, Length{30'000})), bearing);
  }
}

TEST(Geometry, RegionsAreEqualOnBothSidesOfZero) {
  const Length size{20'000};
  EXPECT_EQ(region_of({0, -9000, 19'999}, size), at(10, 10));
  EXPECT_EQ(region_of({-1, 9999, -20'000}, size), at(-10, -10));
  EXPECT_EQ(region_of({0, 10'000, -20'001}, size), (Position{10'000, 20'000, -30'000}));
}

TEST(Assignment, FollowsThePartyCoarselyAndSeldom) {
  TestRun run(pack_of_squads({R"("grunt": 1)"}, ""));
  run.give_birth({at(50, 0)});
  EXPECT_EQ(run.intent(1), (Intent{Goal::advance, at(10, 10)}));
  run.move_player(at(19, 3));
  EXPECT_THAT(run.advance(5000), IsEmpty());
  run.move_player(at(-70, 3));
  EXPECT_THAT(run.advance(4999), IsEmpty());
  EXPECT_THAT(all<event::Assigned>(run.advance(1)),
              ElementsAre(event::Assigned{GroupId{1}, {Objective::press, at(-70, 10)}}));
}

TEST(Assignment, HoldsWhenNobodyCanBeReached) {
  TestRun run(pack_of_squads({R"("grunt": 1)"}, ""));
  run.give_birth({at(50, 0)});
  run.send(input::Party{{Player{PlayerId{1}, LifeId{1}, true, at(900, 0), std::nullopt}}});
  run.advance(5000);
  EXPECT_EQ(run.intent(1), (Intent{Goal::hold, at(50, 0)}));
}

TEST(Pursuit, EndsWhileAnUnseenPlayerRunsOn) {
  TestRun run(pack_of_squads({R"("grunt": 1)"}, R"("squads": {"memory_s": 20})"));
  run.give_birth({at(30, 0)});
  const Millis seen = run.now();
  run.see({1});
  EXPECT_EQ(run.intent(1), (Intent{Goal::close, at(0, 0), PlayerId{1}}));
  run.move_player(at(15, 15));
  run.advance(250);
  EXPECT_EQ(run.intent(1), (Intent{Goal::pursue, at(0, 0), PlayerId{1}, std::nullopt, seen + Millis{8000}}));
  run.advance((seen + Millis{7999} - run.now()).value);
  EXPECT_EQ(run.intent(1).goal, Goal::pursue);
  run.advance(1);
  EXPECT_EQ(run.intent(1).goal, Goal::advance);
}

TEST(Pursuit, IsNotLengthenedByReports) {
  TestRun run(pack_of_squads({R"("grunt": 2)"}, ""));
  run.give_birth({at(30, 0), at(31, 0)});
  run.see({1});
  const std::optional<Millis> deadline = run.intent(2).until;
  ASSERT_TRUE(deadline);
  run.advance(3000);
  run.move_player(at(0, 18));
  run.see({1});
  EXPECT_EQ(run.intent(2).pos, at(0, 18));
  EXPECT_EQ(run.intent(2).until, deadline);
}

TEST(Pursuit, OnlyThoseWhoSawADeathKnowOfIt) {
  TestRun run(pack_of_squads({R"("grunt": 2)"}, ""));
  run.give_birth({at(30, 0), at(31, 0)});
  run.see({1});
  run.send(input::Party{{Player{PlayerId{1}, LifeId{2}, true, at(5, 5), AreaId{0}}}});
  run.advance(1);
  EXPECT_EQ(run.intent(1).goal, Goal::advance);
  EXPECT_EQ(run.intent(2).goal, Goal::pursue);
  EXPECT_EQ(run.intent(2).pos, at(0, 0));
}

TEST(Lanes, EachShooterHasItsOwnWithinItsBand) {
  TestRun run(pack_of_squads({R"("gunner": 5)"}, ""));
  run.give_birth(std::vector(5, at(40, 0)));
  run.see({1, 2, 3, 4, 5});
  std::set<Int> lanes;
  for (Int id = 1; id <= 5; ++id) {
    EXPECT_EQ(run.intent(id).goal, Goal::take_lane);
    EXPECT_TRUE((Range<Int>{12'000, 25'000}).contains(square_root(distance_squared(run.intent(id).pos, {}))));
    lanes.insert(bearing_of({}, run.intent(id).pos));
  }
  EXPECT_THAT(lanes, ElementsAre(0, 1, 2, 14, 15));
}

TEST(Lanes, ABlockedOneIsGivenUp) {
  TestRun run(pack_of_squads({R"("gunner": 1)"}, ""));
  run.give_birth({at(18, 0)});
  run.see({1});
  EXPECT_EQ(run.intent(1).goal, Goal::hold);
  run.advance(4000);
  run.send(input::Observe{{{EnemyId{1}, std::nullopt, {PlayerId{1}}, {}}}});
  run.advance(1);
  EXPECT_EQ(run.intent(1).goal, Goal::take_lane);
  EXPECT_EQ(bearing_of({}, run.intent(1).pos), 1);
}

TEST(Support, KeepsToItsEligibilityRangeSightAndStacking) {
  TestRun run(pack_of_squads({R"("medic": 2, "gunner": 1, "grunt": 1)"},
                             R"("roles": {"odd": {}, "support": {"support": {"allies": ["melee"], "range_m": 10}}})"));
  run.give_birth({at(30, 0), at(31, 0), at(32, 0), at(40, 0)});
  EXPECT_THAT(run.enemy(4).supported_by, ElementsAre(EnemyId{1}));
  EXPECT_THAT(run.enemy(2).supports, IsEmpty());
  EXPECT_EQ(run.intent(2).ally, EnemyId{4});

  const Events apart = run.move(4, {40'001, 0, 0});
  EXPECT_THAT(all<event::SupportEnded>(apart), ElementsAre(event::SupportEnded{EnemyId{1}, EnemyId{4}}));
  EXPECT_THAT(run.enemy(4).supported_by, ElementsAre(EnemyId{2}));

  run.send(input::Observe{{{.id = EnemyId{2}, .unseen_allies = {EnemyId{4}}}}});
  run.advance(1);
  EXPECT_THAT(run.enemy(4).supported_by, IsEmpty());
}

TEST(Elite, JoinsTheNearestReachablePackAndStaysForItsDwell) {
  TestRun run(pack_of_squads({R"("champion": 1)", R"("grunt": 1)", R"("grunt": 1)"}, ""));
  run.give_birth({at(100, 0), at(30, 0), at(50, 0)});
  run.send(input::Observe{
      {{.id = EnemyId{1}, .pos = at(44, 0), .island = IslandId{1}}, {.id = EnemyId{3}, .island = IslandId{2}}}});
  EXPECT_THAT(all<event::Joined>(run.advance(1)), ElementsAre(event::Joined{EnemyId{1}, GroupId{2}}));
  EXPECT_THAT(all<event::Left>(run.move(1, at(100, 0))), IsEmpty());
  EXPECT_THAT(all<event::Left>(run.advance(2998)), IsEmpty());
  EXPECT_THAT(all<event::Left>(run.advance(1)),
              ElementsAre(event::Left{EnemyId{1}, GroupId{2}, PartingReason::too_far}));
}

TEST(Elite, HasNoUseForOtherElitesOrThoseItCannotHelp) {
  TestRun run(pack_of_squads({R"("surgeon": 1)", R"("champion": 1)", R"("medic": 1)"}, ""));
  run.give_birth({at(30, 0), at(31, 0), at(32, 0)});
  EXPECT_THAT(run.enemy(1).ties, IsEmpty());
  EXPECT_THAT(run.enemy(2).ties, SizeIs(1));
}

TEST(Elite, ReportsBackOnlyIfItsRoleSaysSo) {
  for (const bool reports_back : {false, true}) {
    const std::string flag = reports_back ? "true" : "false";
    TestRun run(pack_of_squads({R"("champion": 1)", R"("grunt": 1)"},
                               R"("roles": {"odd": {}, "melee": {"cooperate": {"reports_back": )" + flag + "}}}"));
    run.give_birth({at(30, 0), at(31, 0)});
    EXPECT_THAT(all<event::Report>(run.see({1})), SizeIs(reports_back ? 1 : 0));
  }
}

TEST(Elite, AReportKeepsItsAgeRoundALoopOfPacks) {
  TestRun run(pack_of_squads({R"("champion": 1)", R"("champion": 1)", R"("grunt": 1)", R"("grunt": 1)"},
                             R"("roles": {"odd": {}, "melee": {"cooperate": {"reports_back": true, "partners": 2}}})"));
  run.give_birth({at(30, 0), at(31, 0), at(32, 0), at(33, 0)});
  const Millis seen = run.now();
  std::vector<event::Report> reports = all<event::Report>(run.see({4}));
  std::ranges::copy(all<event::Report>(run.play(10'000)), std::back_inserter(reports));
  ASSERT_THAT(reports, SizeIs(3));
  for (const event::Report& report : reports) {
    EXPECT_EQ(report.seen_at, seen);
    EXPECT_EQ(report.observer, EnemyId{4});
  }
  EXPECT_EQ(run.intent(3).goal, Goal::advance);
}

TEST(Elite, JoiningRenewsNoCooldownOrPursuit) {
  TestRun run(pack_of_squads({R"("champion": 1)", R"("grunt": 1)"}, ""));
  run.give_birth({at(30, 0), at(80, 0)});
  run.see({1});
  run.send(input::Attack{EnemyId{1}, PlayerId{1}});
  run.advance(500);
  const Enemy before = run.enemy(1);
  run.see({2});
  ASSERT_THAT(all<event::Joined>(run.move(2, at(35, 0))), SizeIs(1));
  ASSERT_THAT(all<event::Report>(run.advance(1)), SizeIs(1));
  EXPECT_EQ(run.enemy(1).cooled_at, before.cooled_at);
  EXPECT_EQ(run.intent(1).until, before.intent.value().until);
}

} // namespace
} // namespace muster::testing
