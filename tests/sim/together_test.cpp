// In a match, no group is born on both sides of a wall.
#include "played.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>

namespace muster::testing {
namespace {

/// A floor 100 m across, with a wall 5 m high along x = 0 that ends at z = 44.
stage::Mesh walled_floor() {
  stage::Mesh mesh;
  mesh.vertices = {{-50, 0, -50}, {-50, 0, 50}, {50, 0, 50}, {50, 0, -50},
                   {0, 0, -50},   {0, 0, 44},   {0, 5, 44},  {0, 5, -50}};
  mesh.triangles = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {4, 6, 7}};
  return mesh;
}

/// `profile` is the fields that say who is born, and where.
void expect_together(const std::string& profile) {
  const Pack pack = pack_from(fmt::format(R"({{
    "format": 1, "name": "wall", "population": {{"hard_cap": 200}},
    "anchors": {{"gate": {{"pos_m": [0, 0, 0], "radius_m": 8}}}},
    "bodies": {{"wide": {{"radius_m": 1.4}}}},
    "enemies": {{"orc": {{"cost": 0}}, "ogre": {{"cost": 0, "body": "wide"}}}},
    "profiles": {{"main": {{"cadence_s": 3, "group_size": 5, "income_per_s": 0, "ceiling": 0, {}}}}},
    "stages": [{{"name": "s", "profile": "main"}}]}})",
                                          profile));
  sim::Plan plan{.length = {600'000}};
  plan.behaviour.skill = {100'000};
  std::map<GroupId, Position> leaders;
  int beside_wall = 0;
  for (const event::Born& born : events_in<event::Born>(played(pack, plan, 1, walled_floor()))) {
    const auto [found, is_first] = leaders.emplace(born.group, born.pos);
    const Position leader = found->second;
    if (is_first || std::abs(leader.x) > 4000 || leader.z > 30'000) continue;
    ++beside_wall;
    EXPECT_EQ(born.pos.x > 0, leader.x > 0) << "enemy " << number_of(born.id);
  }
  EXPECT_GT(beside_wall, 15);
}

TEST(Together, OnTheRing) { expect_together(R"("pool": ["orc", "ogre"])"); }

TEST(Together, AtAnAnchorThatTheWallCuts) { expect_together(R"("pool": ["orc", "ogre"], "anchor": "gate")"); }

} // namespace
} // namespace muster::testing
