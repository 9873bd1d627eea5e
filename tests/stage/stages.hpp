// The stages and bodies that the tests and the benchmark share.
#pragma once

#include "engine/stage/query.hpp"

#include <cmath>
#include <cstdlib>
#include <map>

namespace muster::stage::testing {

inline constexpr BodyId small{0};
inline constexpr BodyId medium{1};
inline constexpr BodyId large{2};
inline constexpr BodyId flyer{3};

inline std::vector<BodyType> bodies() {
  return {{.name = "small"},
          {.name = "medium", .radius = {800}, .height = {2400}},
          {.name = "large", .radius = {1400}, .height = {3200}},
          {.name = "flyer", .radius = {400}, .flying = true}};
}

/// "shipped", or a file in the folder that MUSTER_MESHES names. Each is built once; null without that folder.
inline const Stage* find_stage(const std::string& name) {
  static std::map<std::string, Stage> built;
  const char* folder = std::getenv("MUSTER_MESHES");
  if (name != "shipped" && folder == nullptr) return nullptr;
  if (!built.contains(name)) {
    const Mesh mesh = name == "shipped" ? shipped_mesh() : load_mesh(std::filesystem::path(folder) / name);
    built.emplace(name, Stage(mesh, bodies()));
  }
  return &built.at(name);
}

inline const Stage& shipped() { return *find_stage("shipped"); }

inline Position at(double x, double y, double z) {
  return {std::llround(x * 1000), std::llround(y * 1000), std::llround(z * 1000)};
}

inline double metres_between(Position a, Position b) {
  return std::sqrt(static_cast<double>(distance_squared(a, b))) / 1000;
}

inline PlacementRequest round_player(Position player, BodyId body = small) {
  return {.body = body, .players = {player}, .targets = {player}};
}

inline Position anywhere(StageQuery& query, const Stage& stage) {
  return query.random_point(player_body, stage.start(), {{0}, {200'000}}).value_or(stage.start());
}

/// Makes `request` that of the group's next member.
inline void note_birth(PlacementRequest& request, const Spot& spot) {
  if (!request.near) {
    request.near = spot.pos;
    request.leader = request.body;
  }
  request.occupied.push_back({spot.pos, request.body});
}

} // namespace muster::stage::testing
