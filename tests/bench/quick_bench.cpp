// The rate of quick matches, and how far their measures are from those of matches on the shipped stage.
#include "engine/quick/gauge.hpp"
#include "engine/quick/match.hpp"
#include "engine/sim/match.hpp"
#include "tests/support/packs.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>

namespace muster::testing {
namespace {

using content::Measure;

Pack shipped(const std::string& name) { return pack_at("content/packs/" + name + ".json"); }

void quick_match(benchmark::State& state) {
  const Pack pack = shipped("baseline");
  const sim::Plan plan{.players = state.range(0)};
  std::uint64_t seed = 0;
  Int inputs = 0;
  while (state.KeepRunning()) {
    quick::Gauge gauge(pack, Measure::silence, std::nullopt);
    inputs += quick::play_match(pack, plan, ++seed, [&](const engine::Line& line, const Snapshot& after) {
      gauge.take(line, after);
      return true;
    });
  }
  state.counters["matches"] = {static_cast<double>(seed), benchmark::Counter::kIsRate};
  state.counters["inputs"] = {static_cast<double>(inputs), benchmark::Counter::kAvgIterations};
}

BENCHMARK(quick_match)->Arg(1)->Arg(4)->Unit(benchmark::kMillisecond);

/// The mean of each measure over matches that `play` plays for an observer.
std::map<std::string_view, double> means_of(const Pack& pack, const sim::Plan& plan, int runs, auto play) {
  std::map<std::string_view, double> means;
  for (int run = 1; run <= runs; ++run) {
    std::vector<quick::Gauge> gauges;
    for (std::size_t index = 0; index < names(Measure{}).size(); ++index)
      gauges.emplace_back(pack, static_cast<Measure>(index), std::nullopt);
    quick::Census census(plan.length);
    play(static_cast<std::uint64_t>(run), [&](const engine::Line& line, const Snapshot& after) {
      for (quick::Gauge& gauge : gauges) gauge.take(line, after);
      census.take(line.totals);
      return true;
    });
    for (std::size_t index = 0; index < gauges.size(); ++index)
      means[name_of(static_cast<Measure>(index))] += gauges[index].value() / runs;
    means["mean"] += census.mean() / runs;
  }
  return means;
}

/// Its label has each measure's mean in quick matches, and then on the stage.
void against_sim(benchmark::State& state, const char* name) {
  constexpr int quick_runs = 400;
  constexpr int staged_runs = 40;
  const Pack pack = shipped(name);
  const stage::Stage stage(stage::prepare_mesh(stage::shipped_mesh()), pack.bodies.rows);
  const sim::Plan plan{.players = std::min(state.range(0), pack.max_players), .behaviour = sim::usual_behaviour(pack)};
  const auto play_quick = [&](std::uint64_t seed, const quick::Observer& observer) {
    quick::play_match(pack, plan, seed, observer);
  };
  const auto play_staged = [&](std::uint64_t seed, const quick::Observer& observer) {
    engine::Run shadow(pack, seed, plan.difficulty); // `sim` does not show its snapshots
    sim::play_match(pack, stage, plan, seed,
                    [&](const engine::Line& line) { return observer(shadow.play(line.in), shadow.snapshot()); });
  };
  while (state.KeepRunning()) {
    auto staged = means_of(pack, plan, staged_runs, play_staged);
    std::string label;
    for (const auto& [measure, mean] : means_of(pack, plan, quick_runs, play_quick))
      label += fmt::format(" {} {:.4g}/{:.4g}", measure, mean, staged[measure]);
    state.SetLabel(label);
  }
}

int register_comparisons() {
  for (const char* name :
       {"arcade", "baseline", "capped_spawner", "horde", "ror2", "rts_commander", "stress_director", "timed_phases"}) {
    benchmark::RegisterBenchmark(fmt::format("against_sim/{}", name).c_str(), against_sim, name)
        ->Arg(1)
        ->Arg(4)
        ->Iterations(1)
        ->Unit(benchmark::kSecond);
  }
  return 0;
}

[[maybe_unused]] const int comparisons_registered = register_comparisons();

} // namespace
} // namespace muster::testing
