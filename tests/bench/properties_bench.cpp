// Times the property tests of a pack: hosts, monitors, twins and all.
#include "properties/check.hpp"
#include "tests/support/packs.hpp"

#include <benchmark/benchmark.h>

namespace muster::testing {
namespace {

void property_tests(benchmark::State& state, const char* path) {
  const Pack pack = pack_at(path);
  Int steps = 0;
  while (state.KeepRunning()) steps += properties::test_pack(pack, {}).steps;
  state.counters["steps"] = benchmark::Counter(static_cast<double>(steps), benchmark::Counter::kIsRate);
}

BENCHMARK_CAPTURE(property_tests, baseline, "content/packs/baseline.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(property_tests, arcade, "content/packs/arcade.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(property_tests, rts_commander, "content/packs/rts_commander.json")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace muster::testing
