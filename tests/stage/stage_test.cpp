#include "engine/stage/areas.hpp"
#include "engine/stage/crowd.hpp"
#include "engine/stage/top_view.hpp"
#include "stages.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace muster::stage::testing {
namespace {

constexpr Position on_island{90'000, 0, 90'000};
constexpr Position in_pass{-47'000, 0, 0};

Spot placed(StageQuery& query, const PlacementRequest& request) {
  const Placement placement = query.place(request);
  EXPECT_TRUE(placement.spot) << name_of(placement.failure);
  const Spot spot = placement.spot.value_or(Spot{});
  EXPECT_TRUE(query.confirm_route(request, spot));
  return spot;
}

std::string_view failure_of(const PlacementRequest& request) {
  const Placement placement = StageQuery(shipped(), 1).place(request);
  EXPECT_LE(placement.attempts, request.attempts);
  return placement.spot ? "placed" : name_of(placement.failure);
}

PlacementRequest from_disc(Position centre, Position player, BodyId body = small) {
  PlacementRequest request = round_player(player, body);
  request.anchor = Disc{centre, {3000}};
  return request;
}

void expect_legal(StageQuery& query, const Stage& stage, const PlacementRequest& request, const Spot& spot) {
  SCOPED_TRACE(std::to_string(spot.pos.x) + " " + std::to_string(spot.pos.y) + " " + std::to_string(spot.pos.z) + " " +
               stage.body(request.body).name);
  for (const Position player : request.players) EXPECT_GE(metres_between(player, spot.pos), 20);
  EXPECT_LE(metres_between(request.near.value_or(request.targets[0]), spot.pos), request.near ? 6 : 60);
  for (const Occupant other : request.occupied) {
    const Length apart = stage.body(other.body).radius + stage.body(request.body).radius;
    EXPECT_GE(metres_between(other.pos, spot.pos) * 1000 + 1, apart.value);
  }
  const Position drop{spot.pos.x, spot.pos.y - (request.body == flyer ? 2020 : 20), spot.pos.z};
  EXPECT_FALSE(query.clear_line({spot.pos.x, spot.pos.y + 20, spot.pos.z}, drop));
  EXPECT_TRUE(query.fits(request.body, spot.pos));
  EXPECT_TRUE(query.confirm_route(request, spot));
}

class EveryStage : public ::testing::TestWithParam<const char*> {
protected:
  void SetUp() override {
    stage_ = find_stage(GetParam());
    if (stage_ == nullptr) GTEST_SKIP() << "MUSTER_MESHES is not set";
  }
  const Stage* stage_ = nullptr;
};

TEST_P(EveryStage, MixedGroupsAreLegalAndBothSeenAndHidden) {
  StageQuery query(*stage_, 7);
  std::map<BodyId, int> born;
  std::map<bool, int> seen;
  for (int group = 0; group < 400; ++group) {
    PlacementRequest request = round_player(anywhere(query, *stage_));
    request.players.push_back(anywhere(query, *stage_));
    request.max_route = {group % 2 == 0 ? 150'000 : 60'000};
    for (Int member = group; member < group + 5; ++member) {
      request.body = BodyId{member % 4};
      request.range = {member % 3 == 0 ? 18'000 : 2000};
      const std::optional<Spot> spot = query.place(request).spot;
      if (!spot) continue;
      expect_legal(query, *stage_, request, *spot);
      note_birth(request, *spot);
      ++born[request.body];
      ++seen[spot->visible];
    }
  }
  for (const BodyId body : {small, medium, flyer}) EXPECT_GT(born[body], 300) << number_of(body);
  EXPECT_GT(born[large], 50);
  EXPECT_GT(seen[true], 50);
  EXPECT_GT(seen[false], 50);
}

TEST_P(EveryStage, WhatIsBornArrives) {
  StageQuery query(*stage_, 3);
  Crowd crowd(*stage_);
  int born = 0;
  for (Int i = 0; i < 80; ++i) {
    const PlacementRequest request = round_player(anywhere(query, *stage_), BodyId{i % 4});
    const std::optional<Spot> spot = query.place(request).spot;
    if (!spot) continue;
    ++born;
    ASSERT_TRUE(crowd.add(EnemyId{i}, request.body, spot->pos));
    crowd.set_goal(EnemyId{i}, request.targets[0]);
    crowd.step({45'000});
    EXPECT_LT(metres_between(crowd.position(EnemyId{i}).value_or(spot->pos), request.targets[0]), 3.5) << i;
    crowd.remove(EnemyId{i});
  }
  EXPECT_GT(born, 55);
}

TEST_P(EveryStage, APlayerWalksOnTheGroundAndKeepsAnArea) {
  StageQuery query(*stage_, 5);
  Areas areas;
  Position pos = stage_->start();
  for (int trip = 0; trip < 20; ++trip) {
    const Position goal = anywhere(query, *stage_);
    Path path = query.find_path(player_body, pos, goal).value_or(Path{});
    ASSERT_FALSE(path.done());
    for (Int step = 0; step <= path.length.value / 500 + 1; ++step) {
      query.walk(path, {500});
      ASSERT_EQ(query.island_at(path.pos), 0);
      ASSERT_EQ(update_areas(areas, query, std::array{LivingPlayer{PlayerId{1}, path.pos}})[0].area, AreaId{1});
    }
    EXPECT_TRUE(path.done());
    EXPECT_LT(metres_between(pos = path.pos, goal), 0.1);
  }
}

INSTANTIATE_TEST_SUITE_P(Meshes, EveryStage,
                         ::testing::Values("shipped", "nav_test.obj", "dungeon.obj", "truck_town/town_model.gltf"));

TEST(Placement, ComesFromEveryBearing) {
  StageQuery query(shipped(), 1);
  std::map<int, int> octants;
  for (int i = 0; i < 800; ++i) {
    const Position pos = placed(query, round_player({})).pos;
    ++octants[(pos.x > 0 ? 4 : 0) + (pos.z > 0 ? 2 : 0) + (std::abs(pos.x) > std::abs(pos.z) ? 1 : 0)];
  }
  for (int octant = 0; octant < 8; ++octant) EXPECT_NEAR(octants[octant], 100, 40);
}

TEST(Placement, OneSeedGivesOneAnswerOnAnyThread) {
  const Stage& stage = shipped();
  std::array<std::vector<Position>, 3> runs;
  const auto run = [&](std::size_t i, std::uint64_t seed) {
    StageQuery query(stage, seed);
    for (Int n = 0; n < 200; ++n) runs[i].push_back(placed(query, round_player({}, BodyId{n % 4})).pos);
  };
  std::thread first(run, 0, 1);
  std::thread second(run, 1, 1);
  run(2, 2);
  first.join();
  second.join();
  EXPECT_EQ(runs[0], runs[1]);
  EXPECT_NE(runs[0], runs[2]);
}

TEST(Placement, OnlyFlyersAndLongRangesReachTheIsland) {
  EXPECT_EQ(failure_of(round_player(on_island)), "no-route");
  StageQuery query(shipped(), 1);
  EXPECT_GT(placed(query, round_player(on_island, flyer)).route, Length{15'000});
  PlacementRequest sniper = round_player(on_island);
  sniper.range = {30'000};
  EXPECT_EQ(query.island_at(placed(query, sniper).goal), 0);
}

TEST(Placement, NoWalkerIsBornOnARoofOrInsideABuilding) {
  StageQuery query(shipped(), 1);
  PlacementRequest sniper = round_player(at(30, 0, 0));
  sniper.range = {60'000};
  for (int i = 0; i < 300; ++i) EXPECT_EQ(query.island_at(placed(query, sniper).pos), 0);
  EXPECT_EQ(failure_of(from_disc(at(46, 0, -14), {})), "no-route");
}

TEST(Placement, ALargeBodyGoesRoundThePass) {
  EXPECT_EQ(failure_of(round_player(in_pass)), "placed");
  EXPECT_EQ(failure_of(round_player(in_pass, large)), "no-route");
  PlacementRequest across = from_disc(at(-60, 0, 0), at(-36, 0, 0), large);
  EXPECT_EQ(failure_of(across), "placed");
  StageQuery query(shipped(), 1);
  const Spot far_round = placed(query, across);
  across.max_route = {60'000};
  EXPECT_EQ(failure_of(across), "route-too-long");
  EXPECT_FALSE(query.confirm_route(across, far_round));
  across.body = small;
  EXPECT_EQ(failure_of(across), "placed");
}

TEST(Placement, EachShapeHasItsOwnGround) {
  // A floor, a ramp of 22 degrees, and a level 4 m up.
  Mesh mesh;
  for (const auto& [x, y] : {std::pair{0.F, 0.F}, {20.F, 0.F}, {30.F, 4.F}, {45.F, 4.F}}) {
    const int n = static_cast<int>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {{x, y, 0}, {x, y, 12}});
    if (n > 0) mesh.triangles.insert(mesh.triangles.end(), {{n - 2, n - 1, n + 1}, {n - 2, n + 1, n}});
  }
  const Stage stage(mesh, std::array{BodyType{.climb = {0}}, BodyType{.slope = 15}, BodyType{.radius = {8000}}});
  StageQuery query(stage, 1);
  const auto place = [&](Int body) { return query.place(from_disc(at(5, 0, 6), at(40, 4, 6), BodyId{body})); };
  EXPECT_TRUE(place(0).spot);
  EXPECT_FALSE(place(1).spot);
  EXPECT_EQ(place(1).failure, PlacementFailure::no_route);
  EXPECT_EQ(place(2).failure, PlacementFailure::no_floor);
  EXPECT_EQ(stage.floor_area(BodyId{2}), 0);
  EXPECT_FALSE(query.place_boss(round_player(at(40, 4, 6), BodyId{2}), 1)[0].spot);
  EXPECT_FALSE(Crowd(stage).add(EnemyId{1}, BodyId{2}, at(10, 0, 6)));
}

TEST(Placement, AFailureSaysWhy) {
  EXPECT_EQ(failure_of({}), "no-target");
  EXPECT_EQ(failure_of(from_disc(at(500, 0, 0), {})), "no-floor");
  PlacementRequest later = round_player({});
  later.near = at(5, 0, 0);
  EXPECT_EQ(failure_of(later), "outside-ring");
  later.near = at(30, 0, 30);
  later.footprint = {1000};
  later.occupied = {{at(30, 0, 30), large}};
  EXPECT_EQ(failure_of(later), "occupied");
}

TEST(Placement, ConfirmationRefusesFalseRoutes) {
  StageQuery query(shipped(), 1);
  const PlacementRequest request = round_player({});
  EXPECT_TRUE(query.confirm_route(request, {at(30, 0, 30), at(1, 0, 0)}));
  EXPECT_FALSE(query.confirm_route(request, {at(30, 0, 30), at(5, 0, 0)}));
  EXPECT_FALSE(query.confirm_route(request, {on_island, {}}));
  EXPECT_FALSE(query.confirm_route(request, {at(46, 6, -14), {}}));
  EXPECT_FALSE(query.confirm_route(round_player({}, flyer), {at(46, 2, -14), at(0, 1, 0)}));
  EXPECT_FALSE(query.confirm_route(round_player(at(-15, 0, -11.4)), {at(30, 0, 30), at(-15, 0, -13.7)}));
}

TEST(Placement, EveryAnchorIsOpenGround) {
  StageQuery query(shipped(), 1);
  std::vector<Position> anchors{{}};
  for (const int a : {-1, 1}) {
    anchors.insert(anchors.end(), {at(70 * a, 0, 0), at(0, 0, 70 * a)});
    for (const int b : {-60, -30, 30, 60}) anchors.push_back(at(a * b, 0, b));
  }
  for (const Position anchor : anchors) {
    EXPECT_TRUE(query.fits(large, anchor));
    const Spot spot = placed(query, {.body = large, .anchor = Disc{{anchor.x, 99'000, anchor.z}, {1000}}});
    EXPECT_LE(metres_between(spot.pos, anchor), 1);
  }
}

TEST(Placement, ABossIsPlacedEvenWhereNobodyCanBeReached) {
  StageQuery query(shipped(), 1);
  for (const Position player : {Position{}, on_island}) {
    const std::vector<Placement> bosses = query.place_boss(round_player(player, large), 2);
    ASSERT_EQ(bosses.size(), 2);
    const Position first = bosses[0].spot.value_or(Spot{on_island}).pos;
    const Position second = bosses[1].spot.value_or(Spot{on_island}).pos;
    EXPECT_GE(metres_between(first, second), 2.8);
    for (const Position pos : {first, second}) {
      EXPECT_EQ(query.island_at(pos), 0);
      EXPECT_GE(metres_between(pos, player), 20);
    }
  }
}

TEST(Sight, LowCoverStopsAShotAndAWallStopsBoth) {
  const StageQuery query(shipped(), 1);
  EXPECT_TRUE(query.sees(small, at(0, 0, 20), player_body, at(0, 0, 30)));
  EXPECT_FALSE(query.clear_shot(small, at(0, 0, 20), player_body, at(0, 0, 30)));
  EXPECT_TRUE(query.clear_shot(flyer, at(0, 2, 20), player_body, at(0, 0, 30)));
  EXPECT_FALSE(query.sees(small, at(10, 0, 14), player_body, at(20, 0, 14)));
  EXPECT_TRUE(query.sees(small, at(60, 0, 60), player_body, on_island));
  EXPECT_TRUE(query.fits(small, in_pass));
  EXPECT_FALSE(query.fits(large, in_pass));
  EXPECT_FALSE(query.fits(flyer, at(13.7, 1, 14))); // beside a wall, which an upward ray would miss
}

TEST(Areas, FollowRoutesAndKeepTheirIds) {
  const Stage walkers(shipped_mesh(), std::array{BodyType{}});
  StageQuery query(walkers, 1);
  Areas areas;
  const auto update = [&](Position a, Position b, Position c) {
    std::vector<Int> ids;
    const std::array<LivingPlayer, 3> players{{{PlayerId{1}, a}, {PlayerId{2}, b}, {PlayerId{3}, c}}};
    for (const PlayerArea& each : update_areas(areas, query, players))
      ids.push_back(number_of(each.area.value_or(AreaId{})));
    return ids;
  };
  const Position west = at(-38, 0, 20);
  EXPECT_EQ(update(west, west, west), (std::vector<Int>{1, 1, 1}));
  EXPECT_EQ(update(at(-38, 0, 55), west, west), (std::vector<Int>{1, 1, 1}));
  EXPECT_EQ(update(at(-56, 0, 20), west, west), (std::vector<Int>{2, 1, 1})); // 18 m away, over the ridge
  EXPECT_EQ(update(at(-38, 0, 55), west, west), (std::vector<Int>{2, 1, 1}));
  EXPECT_EQ(update(west, west, on_island), (std::vector<Int>{1, 1, 0}));
  EXPECT_EQ(update(at(46, 6, -14), west, west), (std::vector<Int>{0, 1, 1}));
  EXPECT_EQ(update(west, at(-45, 9, 20), west), (std::vector<Int>{1, 1, 1})); // in the air over the ridge
  EXPECT_EQ(areas.players[PlayerId{2}].grounded, west);

  StageQuery with_flyers(shipped(), 1);
  EXPECT_TRUE(update_areas(areas, with_flyers, std::array{LivingPlayer{PlayerId{1}, on_island}})[0].area);
}

TEST(Crowd, KeepsToSpeedsAndToReachableGround) {
  Crowd crowd(shipped());
  const StageQuery query(shipped(), 1);
  const auto where = [&](Int id) { return crowd.position(EnemyId{id}).value_or(Position{}); };
  ASSERT_TRUE(crowd.add(EnemyId{1}, small, at(60, 0, 60)));
  ASSERT_TRUE(crowd.add(EnemyId{2}, flyer, at(30, 2, -14)));
  EXPECT_FALSE(crowd.add(EnemyId{1}, small, {}));
  EXPECT_FALSE(crowd.add(EnemyId{3}, small, at(500, 0, 0)));
  crowd.set_goal(EnemyId{1}, on_island);
  crowd.set_goal(EnemyId{2}, at(60, 0, -14)); // behind a building
  for (int step = 0; step < 200; ++step) {
    const std::array before{where(1), where(2)};
    crowd.step({100});
    ASSERT_LE(std::max(metres_between(before[0], where(1)), metres_between(before[1], where(2))), 0.46);
    ASSERT_TRUE(query.fits(flyer, where(2)));
  }
  EXPECT_EQ(query.island_at(where(1)), 0);
  EXPECT_LT(metres_between(where(1), on_island), 19.5);
  EXPECT_LT(metres_between(where(2), at(60, 0, -14)), 1.1);

  const Position stopped = where(1);
  crowd.set_goal(EnemyId{1}, {});
  crowd.stop(EnemyId{1});
  crowd.step({2000});
  EXPECT_LT(metres_between(where(1), stopped), 0.2);
  crowd.remove(EnemyId{1});
  EXPECT_FALSE(crowd.position(EnemyId{1}));
}

TEST(Crowd, AThousandAllSetOffAtOnce) {
  Crowd crowd(shipped());
  StageQuery query(shipped(), 1);
  std::vector<Position> starts;
  for (Int i = 0; i < Crowd::max_agents; ++i) {
    starts.push_back(placed(query, round_player({})).pos);
    ASSERT_TRUE(crowd.add(EnemyId{i}, small, starts.back()));
    crowd.set_goal(EnemyId{i}, {});
  }
  EXPECT_FALSE(crowd.add(EnemyId{-1}, small, {}));
  crowd.step({2000});
  for (std::size_t i = 0; i < starts.size(); ++i) {
    EXPECT_GT(metres_between(crowd.position(static_cast<EnemyId>(i)).value_or(starts[i]), starts[i]), 2);
  }
}

TEST(TopView, ShowsFloorsRoofsAndTheChasm) {
  const TopView view = top_view(shipped(), 200);
  ASSERT_EQ(view.cells.size(), 200 * 200);
  const auto cell = [&](int x, int z) {
    const ViewCell found = view.cells[static_cast<std::size_t>((z + 100) * view.columns + x + 100)];
    return std::pair(found.surface, found.height.value);
  };
  EXPECT_EQ(cell(0, 0), std::pair(Surface::floor, Int{0}));
  EXPECT_EQ(cell(0, -45), std::pair(Surface::floor, Int{4000}));
  EXPECT_EQ(cell(90, 90), std::pair(Surface::cut_off, Int{0}));
  EXPECT_EQ(cell(14, 12), std::pair(Surface::blocked, Int{3000}));
  EXPECT_EQ(cell(77, 77).first, Surface::nothing);
}

} // namespace
} // namespace muster::stage::testing
