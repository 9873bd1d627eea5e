// The cost of `step`: its time, its allocations and, by running itself again under callgrind, its instructions.
#include "frames.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <new>

namespace {
thread_local std::int64_t allocations = 0;
} // namespace

// Inlined, these would look to g++ like a `malloc` that is paired with a `delete`.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size > 0 ? size : 1)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace muster::testing {
namespace {

bool in_place = false;

/// Callgrind counts inside this function only.
[[gnu::noinline]] void counted_step(const Pack& pack, Snapshot& state, const Input& input) {
  if (in_place) {
    step_in_place(pack, state, input);
  } else {
    state = step(pack, std::move(state), input).next;
  }
}

/// Births and deaths happen, but are no part of a frame.
std::int64_t allocations_in(const Frames& frames, Snapshot& state) {
  std::int64_t counted = 0;
  for (const Input& input : frames.inputs) {
    if (std::holds_alternative<input::Placed>(input.action) || std::holds_alternative<input::Killed>(input.action)) {
      state = step(frames.pack, std::move(state), input).next;
      continue;
    }
    const std::int64_t before = allocations;
    counted_step(frames.pack, state, input);
    counted += allocations - before;
  }
  return counted;
}

double instructions_of(const std::string& name) {
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  const std::filesystem::path log = program.parent_path() / "callgrind.out";
  const std::string command =
      fmt::format("MUSTER_COUNTING=1 valgrind -q --tool=callgrind '--toggle-collect=*counted_step*' "
                  "'--callgrind-out-file={}' '{}' '--benchmark_filter=^{}/' >/dev/null 2>&1",
                  log.string(), program.string(), name);
  if (std::system(command.c_str()) != 0) return 0; // NOLINT(bugprone-command-processor): the words are our own
  std::ifstream file(log);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("summary: ")) return std::stod(line.substr(line.find(' ')));
  }
  return 0;
}

void measure(benchmark::State& state, const std::string& name, const Frames& frames) {
  in_place = name.starts_with("step_in_place");
  Snapshot snapshot = frames.start;
  std::int64_t allocated = 0;
  while (state.KeepRunning()) allocated = allocations_in(frames, snapshot);
  const auto count = static_cast<double>(frames.count);
  state.counters["allocations"] = static_cast<double>(allocated) / count;
  state.counters["each"] = {count, benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
  state.counters["alive"] = frames.mean_alive;
  if (std::getenv("MUSTER_COUNTING") != nullptr) return;
  const double instructions = instructions_of(name);
  if (instructions == 0) state.SkipWithError("callgrind did not run");
  state.counters["instructions"] = instructions / count;
}

/// A thousand steps of 1 ms, between two opportunities and with the squads settled.
Frames idle_frames() {
  Frames frames = record_frames(17, Millis{0});
  for (Profile& profile : frames.pack.profiles.rows) profile.cadence = {Millis{600'000}, Millis{600'000}};
  frames.inputs = {{input::Advance{Millis{20'000}}}, {input::Advance{Millis{1}}}, {input::Advance{Millis{1}}}};
  for (const Input& input : frames.inputs) frames.start = step(frames.pack, std::move(frames.start), input).next;
  frames.mean_alive = static_cast<double>(frames.start.enemies.size());
  frames.count = 1000;
  frames.inputs.assign(index_of(frames.count), {input::Advance{Millis{1}}});
  return frames;
}

int register_steps() {
  const auto add = [](const std::string& name, auto record) {
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) { measure(state, name, record()); })
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  };
  add("step/idle", idle_frames);
  add("step_in_place/idle", idle_frames);
  add("step/frame/17", [] { return record_frames(17, Millis{300'000}); });
  add("step/frame/100", [] { return record_frames(100, Millis{8000}); });
  add("step/frame/1000", [] { return record_frames(1000, Millis{8000}); });
  return 0;
}

[[maybe_unused]] const int steps_registered = register_steps();

} // namespace
} // namespace muster::testing
