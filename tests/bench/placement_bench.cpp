// Times placement against a path query for each candidate, and the cost of moving a match's bodies.
#include "engine/stage/areas.hpp"
#include "engine/stage/crowd.hpp"
#include "tests/stage/stages.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

namespace muster::stage::testing {
namespace {

/// The thread's own time, so that a busy machine does not set the percentiles.
double microseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

struct Method {
  Placement (StageQuery::*place)(const PlacementRequest&);
  StageQuery query;
  std::vector<double> times;
  double born = 0;

  void place_group(Position player) {
    // Three melee bodies and two ranged ones.
    constexpr std::array<std::pair<BodyId, Int>, 5> members{
        {{small, 2000}, {large, 2000}, {small, 2000}, {medium, 18'000}, {small, 18'000}}};
    PlacementRequest request = round_player(player);
    const double start = microseconds();
    for (const auto& [body, range] : members) {
      request.body = body;
      request.range = {range};
      if (const std::optional<Spot> spot = (query.*place)(request).spot) note_birth(request, *spot);
    }
    times.push_back(microseconds() - start);
    born += static_cast<double>(request.occupied.size());
  }

  double percentile(std::size_t percent) {
    std::ranges::sort(times);
    return times[times.size() * percent / 100];
  }
};

const Stage& stage_for(benchmark::State& state, const char* name) {
  const Stage* stage = find_stage(name);
  if (stage == nullptr) state.SetLabel("on the shipped stage: MUSTER_MESHES is not set");
  return stage != nullptr ? *stage : shipped();
}

/// Both methods get the same players, draw points alike and make the same checks of ground and clearance. Only
/// ours looks for a route to the group's leader.
void place_five(benchmark::State& state, const char* name) {
  const Stage& stage = stage_for(state, name);
  StageQuery players(stage, 1);
  Method ours{&StageQuery::place, StageQuery(stage, 2)};
  Method queries{&StageQuery::place_by_path_queries, StageQuery(stage, 2)};
  while (state.KeepRunning()) {
    const Position player = anywhere(players, stage);
    ours.place_group(player);
    queries.place_group(player);
  }
  state.counters["p50_us"] = ours.percentile(50);
  state.counters["p99_us"] = ours.percentile(99);
  state.counters["born"] = {ours.born, benchmark::Counter::kAvgIterations};
  state.counters["queries_p50_us"] = queries.percentile(50);
  state.counters["queries_p99_us"] = queries.percentile(99);
  state.counters["queries_born"] = {queries.born, benchmark::Counter::kAvgIterations};
  state.counters["p99_ratio"] = queries.percentile(99) / ours.percentile(99);
}

/// One iteration is 100 ms: four players roam, and every enemy looks for one of them and chases.
void chase(benchmark::State& state, const char* name) {
  const Stage& stage = stage_for(state, name);
  StageQuery query(stage, 1);
  Crowd crowd(stage);
  Areas areas;
  std::vector<Path> paths(4, Path{.pos = stage.start()});
  const auto body_of = [](Int enemy) { return BodyId{enemy % 8 < 4 ? 0 : enemy % 4}; };
  for (Int i = 0; i < state.range(); ++i) crowd.add(EnemyId{i}, body_of(i), anywhere(query, stage));
  while (state.KeepRunning()) {
    std::vector<LivingPlayer> players;
    for (Path& path : paths) {
      if (path.done()) path = query.find_path(player_body, path.pos, anywhere(query, stage)).value_or(path);
      query.walk(path, {600});
      players.push_back({PlayerId{std::ssize(players)}, path.pos});
    }
    update_areas(areas, query, players);
    for (Int i = 0; i < state.range(); ++i) {
      const Position player = paths[static_cast<std::size_t>(i % 4)].pos;
      const std::optional<Position> pos = crowd.position(EnemyId{i});
      if (pos) benchmark::DoNotOptimize(query.sees(body_of(i), *pos, player_body, player));
      crowd.set_goal(EnemyId{i}, player);
    }
    crowd.step({100});
  }
  state.counters["times_real"] = {0.1, benchmark::Counter::kIsIterationInvariantRate};
}

constexpr const char* town = "truck_town/town_model.gltf";

BENCHMARK_CAPTURE(place_five, shipped, "shipped")->Iterations(10'000);
BENCHMARK_CAPTURE(place_five, nav_test, "nav_test.obj")->Iterations(10'000);
BENCHMARK_CAPTURE(place_five, dungeon, "dungeon.obj")->Iterations(10'000);
BENCHMARK_CAPTURE(place_five, town, town)->Iterations(10'000);
BENCHMARK_CAPTURE(chase, shipped, "shipped")->Arg(24)->Iterations(3000);
BENCHMARK_CAPTURE(chase, town, town)->Arg(24)->Iterations(3000);
BENCHMARK_CAPTURE(chase, horde, "shipped")->Arg(Crowd::max_agents)->Iterations(100);

} // namespace
} // namespace muster::stage::testing
