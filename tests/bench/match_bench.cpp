// Times a whole match as `sim` plays it, with the monitors and the counter on, against the time that it covers.
#include "engine/sim/counter.hpp"
#include "engine/sim/match.hpp"
#include "properties/monitors/monitors.hpp"
#include "tests/support/packs.hpp"

#include <benchmark/benchmark.h>

#include <cstdlib>

namespace muster::testing {
namespace {

/// `mesh` is in the folder that MUSTER_MESHES names, or null for the shipped stage.
void four_player_match(benchmark::State& state, const char* mesh) {
  const char* folder = std::getenv("MUSTER_MESHES");
  if (mesh != nullptr && folder == nullptr) return state.SkipWithError("MUSTER_MESHES is not set");
  const Pack pack = pack_at("content/packs/baseline.json");
  const stage::Stage stage(mesh != nullptr ? stage::load_mesh(std::filesystem::path(folder) / mesh)
                                           : stage::prepare_mesh(stage::shipped_mesh()),
                           pack.bodies.rows);
  const sim::Plan plan{.players = 4};
  std::uint64_t seed = 0;
  Millis played;
  Int births = 0;
  while (state.KeepRunning()) {
    properties::Monitors monitors(pack, plan.difficulty);
    sim::RunCounter counter(pack, plan.difficulty);
    sim::play_match(pack, stage, plan, ++seed, [&](const engine::Line& line) {
      counter.add(line);
      return monitors.watch(line).empty();
    });
    if (counter.counts().time < plan.length) return state.SkipWithError("a guarantee was broken");
    played += plan.length;
    for (const Int of_source : counter.counts().births) births += of_source;
  }
  // A rate is for each second of CPU time.
  state.counters["times_real_time"] = {static_cast<double>(played.value) / 1000, benchmark::Counter::kIsRate};
  state.counters["births"] = {static_cast<double>(births), benchmark::Counter::kAvgIterations};
}

BENCHMARK_CAPTURE(four_player_match, shipped, nullptr)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(four_player_match, dungeon, "dungeon.obj")->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(four_player_match, nav_test, "nav_test.obj")->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(four_player_match, town, "truck_town/town_model.gltf")->Iterations(3)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace muster::testing
