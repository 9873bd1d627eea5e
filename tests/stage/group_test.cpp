// A group is born together: each follower has a short route to its leader.
#include "engine/stage/detail/vec.hpp"
#include "stages.hpp"

#include <gtest/gtest.h>

namespace muster::stage::testing {
namespace {

/// A floor over x and z, which slopes along z.
void add_slab(Mesh& mesh, Vec from, Vec to) {
  add_polygon(mesh, std::array{from, Vec{from.x, to.y, to.z}, to, Vec{to.x, from.y, from.z}});
}

/// A solid that stands on the ground.
void add_block(Mesh& mesh, Range<float> x, Range<float> z, float height) {
  add_slab(mesh, {x.min, height, z.min}, {x.max, height, z.max});
  const std::array<Vec, 4> feet{{{x.min, 0, z.min}, {x.min, 0, z.max}, {x.max, 0, z.max}, {x.max, 0, z.min}}};
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec next = feet[(i + 1) % 4];
    add_polygon(mesh, std::array{feet[i], next, next + up(height), feet[i] + up(height)});
  }
}

/// Every kind of place that is near in a straight line, and a long walk away.
const Stage& obstacles() {
  static const Stage stage = [] {
    Mesh mesh;
    add_slab(mesh, {-50, 0, -50}, {50, 0, 50});
    add_block(mesh, {-0.05F, 0.05F}, {-50, 44}, 9); // a thin wall
    add_slab(mesh, {20, 4, -45}, {40, 4, -25});     // an upper floor, and its ramp
    add_slab(mesh, {20, 4, -25}, {40, 0, -10});
    add_block(mesh, {-40, -25}, {-45, -25}, 1.5F); // a ledge, and its ramp
    add_slab(mesh, {-40, 1.5F, -25}, {-25, 0, -15});
    add_block(mesh, {29, 29.1F}, {10, 50}, 9); // a passage for small bodies, open at z = 10
    add_block(mesh, {30.9F, 31}, {10, 50}, 9);
    add_block(mesh, {-32, -28}, {8, 12}, 1); // a crate that no walker can climb
    return Stage(mesh, bodies());
  }();
  return stage;
}

constexpr Position far_player{-5000, 0, 47'000};

PlacementRequest following(BodyId leader, Position pos, BodyId body) {
  PlacementRequest request = round_player(far_player, body);
  request.max_route = {400'000};
  request.leader = leader;
  request.near = pos;
  request.occupied = {{pos, leader}};
  return request;
}

/// The box round a hundred answers, none of which may be a failure.
Box births_of(const PlacementRequest& request) {
  StageQuery query(obstacles(), 1);
  Box box;
  for (int i = 0; i < 100; ++i) {
    const Placement placement = query.place(request);
    EXPECT_TRUE(placement.spot) << name_of(placement.failure);
    if (placement.spot) box.add(vec(placement.spot->pos));
  }
  return box;
}

TEST(Followers, KeepToTheLeadersSideOfAWall) {
  for (const BodyId leader : {small, large, flyer}) {
    for (const BodyId body : {small, medium, large, flyer}) {
      const Box box = births_of(following(leader, at(leader == large ? 2 : 0.8, leader == flyer ? 2 : 0, 0), body));
      EXPECT_GT(box.min.x, 0) << number_of(leader) << " leads " << number_of(body);
      EXPECT_GT(box.size().z, 8); // they still fill the footprint
    }
  }
}

TEST(Followers, MayBeRoundTheEndOfAWall) {
  PlacementRequest request = following(small, at(1, 0, 43), small);
  request.players = request.targets = {at(-30, 0, 30)};
  const Box box = births_of(request);
  EXPECT_LT(box.min.x, -1);
  EXPECT_GT(box.max.x, 1);
}

TEST(Followers, KeepToTheLeadersFloor) {
  for (const BodyId body : {small, large, flyer}) {
    EXPECT_LT(births_of(following(small, at(30, 0, -35), body)).max.y, 3) << number_of(body);
    EXPECT_GT(births_of(following(small, at(30, 4, -35), body)).min.y, 3) << number_of(body);
  }
  EXPECT_LT(births_of(following(flyer, at(30, 2, -35), small)).max.y, 3);
}

TEST(Followers, CrossALedgeOnlyIfTheyFly) {
  for (const BodyId body : {small, large}) {
    EXPECT_GT(births_of(following(small, at(-25.8, 1.5, -38), body)).min.y, 1) << number_of(body);
    EXPECT_LT(births_of(following(small, at(-24.2, 0, -38), body)).max.y, 1) << number_of(body);
  }
  EXPECT_GT(births_of(following(small, at(-25.8, 1.5, -38), flyer)).max.x, -24);
}

TEST(Followers, WaitAtTheMouthOfAPassageThatIsTooNarrow) {
  EXPECT_LT(births_of(following(small, at(30, 0, 13), large)).min.z, 9);
  const Placement deep = StageQuery(obstacles(), 1).place(following(small, at(30, 0, 25), large));
  EXPECT_FALSE(deep.spot);
  EXPECT_EQ(name_of(deep.failure), "far-from-leader");
  const Box inside = births_of(following(small, at(30, 0, 25), small));
  EXPECT_GT(inside.min.x, 29);
  EXPECT_LT(inside.max.x, 31);
}

TEST(Followers, JoinAFlyerThatIsOverGroundWhichTheyCannotReach) {
  EXPECT_LT(births_of(following(flyer, at(-30, 3, 10), small)).max.y, 0.5);
}

TEST(Followers, KeepToTheLeadersPartOfAnAnchor) {
  for (const Int footprint : {0, 6000}) {
    PlacementRequest request = following(small, at(-1, 0, -9), small);
    request.footprint = {footprint};
    request.anchor = Disc{{}, {10'000}};
    const Box box = births_of(request);
    EXPECT_LT(box.max.x, 0);
    EXPECT_GT(box.max.z, 7); // the footprint does not bind at an anchor
  }
}

/// Metres by a full path query, which is given no limit and knows of no meeting point.
float metres_by_path(StageQuery& query, Occupant from, Occupant to) {
  if (from.body == flyer && to.body != flyer) to.pos.y += 300;
  if (from.body != flyer && to.body == flyer) to.pos.y -= 1500;
  const std::optional<Path> path = query.find_path(from.body, from.pos, to.pos);
  const bool arrives = path && level_distance(vec(path->ahead.front()), vec(to.pos)) < 0.3F;
  return arrives ? metres(path->length) : infinity;
}

/// A route that is shared by two shapes is measured here as one shape's, and Detour's is not always the shortest.
bool is_together(StageQuery& query, const PlacementRequest& request, Position pos) {
  const Occupant leader{request.near.value_or(pos), request.leader};
  const Occupant follower{pos, request.body};
  if (leader.body == follower.body) return metres_by_path(query, follower, leader) <= 12.1F;
  return std::min(metres_by_path(query, follower, leader), metres_by_path(query, leader, follower)) <= 18;
}

struct Tally {
  int born = 0;
  int apart = 0;
  int apart_unchecked = 0; ///< by the naive method, which does not look for a route to the leader
  int lost = 0;            ///< were refused as far from the leader, though the naive method found a good one
};

void place_follower(StageQuery& query, PlacementRequest& request, Tally& tally) {
  const Placement placement = query.place(request);
  const std::optional<Spot>& spot = placement.spot;
  const std::optional<Spot> naive = query.place_by_path_queries(request).spot;
  if (naive && !is_together(query, request, naive->pos)) {
    ++tally.apart_unchecked;
  } else if (naive && !spot && placement.failure == PlacementFailure::far_from_leader) {
    ++tally.lost;
  }
  if (!spot) return;
  ++tally.born;
  if (!is_together(query, request, spot->pos)) ++tally.apart;
  note_birth(request, *spot);
}

class Groups : public ::testing::TestWithParam<std::string> {};

TEST_P(Groups, AreBornTogetherAndSeldomLost) {
  const Stage* stage = GetParam() == "obstacles" ? &obstacles() : find_stage(GetParam());
  if (stage == nullptr) GTEST_SKIP() << "MUSTER_MESHES is not set";
  StageQuery query(*stage, 11);
  Tally tally;
  for (Int group = 0; group < 600; ++group) {
    PlacementRequest request = round_player(anywhere(query, *stage), BodyId{group % 4});
    const std::optional<Spot> leader = query.place(request).spot;
    if (!leader) continue;
    note_birth(request, *leader);
    for (const BodyId body : {small, medium, large, flyer}) {
      request.body = body;
      place_follower(query, request, tally);
    }
  }
  EXPECT_GT(tally.born, 2000);
  EXPECT_EQ(tally.apart, 0);
  EXPECT_GE(tally.apart_unchecked, stage == &obstacles() ? 50 : 0);
  EXPECT_LE(tally.lost, tally.born / 200);
}

INSTANTIATE_TEST_SUITE_P(Meshes, Groups,
                         ::testing::Values("obstacles", "shipped", "nav_test.obj", "dungeon.obj",
                                           "truck_town/town_model.gltf"));

} // namespace
} // namespace muster::stage::testing
