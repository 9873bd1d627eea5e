// Times whole runs of the program, as a user waits for them, and their peak memory.
#include "large_pack.hpp"
#include "tests/support/packs.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <fstream>
#include <optional>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace muster::testing {
namespace {

/// Packs and witnesses are kept beside the program, so that they can be looked at afterwards.
std::filesystem::path work_folder() {
  std::filesystem::path folder = std::filesystem::path(MUSTER_PROGRAM).parent_path().parent_path() / "bench";
  std::filesystem::create_directories(folder);
  return folder;
}

/// Runs the program, and gives its peak memory in MB if it exits with 0.
std::optional<double> run_muster(std::vector<std::string> words) {
  words.insert(words.begin(), MUSTER_PROGRAM);
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t silence;
  posix_spawn_file_actions_init(&silence);
  posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = 0;
  rusage usage{};
  const bool ran = posix_spawn(&child, argv[0], &silence, nullptr, argv.data(), environ) == 0 &&
                   wait4(child, &status, 0, &usage) == child;
  posix_spawn_file_actions_destroy(&silence);
  if (!ran || !WIFEXITED(status) || WEXITSTATUS(status) != 0) return std::nullopt;
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

/// An undecided answer or an unusable pack is an error, so that giving up cannot pass for speed.
void time_words(benchmark::State& state, const std::vector<std::string>& words) {
  while (state.KeepRunning()) {
    const std::optional<double> peak = run_muster(words);
    if (!peak) state.SkipWithError("muster did not exit with 0");
    state.counters["peak_MB"] = peak.value_or(0);
  }
}

void time_command(benchmark::State& state, std::vector<std::string> words) {
  words.insert(words.end(), {"--witness-dir", work_folder()});
  time_words(state, words);
}

/// The log of one match. Ten times the minutes should take ten times as long, and the same memory.
void audit(benchmark::State& state, std::vector<std::string> words) {
  const std::string pack = source_path("content/packs/baseline.json");
  const std::string minutes = std::to_string(state.range(0));
  const std::string log = work_folder() / ("match-" + minutes + ".jsonl");
  if (!run_muster({"sim", pack, "--runs", "1", "--players", "4", "--minutes", minutes, "--trace", log})) {
    return state.SkipWithError("the match could not be played");
  }
  words.insert(words.end(), {pack, log});
  time_words(state, words);
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(std::filesystem::file_size(log)));
}

void baseline(benchmark::State& state, std::vector<std::string> words) {
  words.insert(words.begin() + 1, source_path("content/packs/baseline.json"));
  time_command(state, std::move(words));
}

void baseline_with_cap(benchmark::State& state, std::vector<std::string> words) {
  const std::string cap = std::to_string(state.range(0));
  const std::string_view usual = R"("hard_cap": 17)";
  std::string text = file_text(source_path("content/packs/baseline.json"));
  const std::filesystem::path path = work_folder() / ("baseline-" + cap + ".json");
  std::ofstream(path) << text.replace(text.find(usual), usual.size(), R"("hard_cap": )" + cap);
  words.insert(words.begin() + 1, path);
  time_command(state, std::move(words));
}

void large(benchmark::State& state, std::vector<std::string> words) {
  const std::filesystem::path path =
      work_folder() / ("large-" + std::to_string(state.range(0)) + "-" + std::to_string(state.range(1)) + ".json");
  std::ofstream(path) << large_pack(state.range(0), state.range(1));
  words.insert(words.begin() + 1, path);
  time_command(state, std::move(words));
}

/// A sheet of enemies, a sheet that puts each in a pool, and JSON parts that each hold a stage and its profile.
void split(benchmark::State& state, std::vector<std::string> words) {
  const std::int64_t parts = state.range(0);
  const std::filesystem::path folder = work_folder() / fmt::format("split-{}-{}", parts, state.range(1));
  std::filesystem::create_directories(folder / "stages");
  std::string enemies = "id,cost,weight,role,tags,notes\n";
  std::string pools = "profile,enemy,group_size,from_s\n";
  for (std::int64_t row = 0; row < state.range(1); ++row) {
    enemies += fmt::format("e{},{},1.5,ranged,a b,\"a note, with a comma\"\n", row, 5 + row % 9);
    pools += fmt::format("p{},e{},1 to 2,{}\n", row % parts, row, row / parts % 4 * 30);
  }
  std::ofstream(folder / "enemies.csv") << enemies;
  std::ofstream(folder / "pools.csv") << pools;
  for (std::int64_t part = 0; part < parts; ++part) {
    std::ofstream(folder / "stages" / fmt::format("{}.json", part))
        << fmt::format(R"({{"profiles": {{"p{0}": {{"income_per_s": 2, "ceiling": 60, "cadence_s": 5}}}},
                           "stages": [{{"name": "s{0}", "profile": "p{0}"}}]}})",
                       part);
  }
  std::ofstream(folder / "game.json") << R"({"format": 2, "name": "split", "population": {"hard_cap": 20},
                                             "include": ["*.csv", "stages/*.json"]})";
  words.push_back(folder / "game.json");
  time_words(state, words);
}

int register_commands() {
  const auto add = [](const std::string& name, auto function, const std::vector<std::string>& words) {
    return benchmark::RegisterBenchmark(name.c_str(), function, words)->UseRealTime()->Unit(benchmark::kMillisecond);
  };
  add("baseline/check", baseline, {"check"});
  add("baseline/cap", baseline_with_cap, {"ask", "cap"})->Arg(17)->Arg(40)->Arg(200);
  add("baseline/burst", baseline, {"ask", "burst", "--window", "60"});
  add("baseline/earliest", baseline, {"ask", "earliest", "--of", "elite", "--count", "2"});
  add("baseline/together", baseline, {"ask", "together", "marksman", "tether"});
  add("baseline/odds", baseline, {"ask", "odds", "--at", "120", "--groups", "10"});
  add("baseline/chance", baseline, {"ask", "chance", "--measure", "silence", "--at-most", "40"});
  for (const std::string example :
       {"late_elite", "opening_rush", "second_boss", "snipers_from_pods", "splitters_overflow"})
    add("tune/" + example, time_words, {"tune", source_path("content/examples/" + example + ".json")})->Iterations(1);
  const std::vector<std::string> sizes{"enemies", "cap"};
  add("large/check", large, {"check"})
      ->ArgNames(sizes)
      ->Args({100, 60})
      ->Args({1000, 60})
      ->Args({1000, 2000})
      ->Iterations(1);
  add("large/cap", large, {"ask", "cap"})->ArgNames(sizes)->Args({1000, 60})->Args({1000, 2000})->Iterations(1);
  for (const std::string command : {"compile", "bundle"}) {
    add("split/" + command, split, {command})
        ->ArgNames({"parts", "rows"})
        ->ArgsProduct({{10, 100}, {100, 1000, 10'000}});
  }
  add("audit", audit, {"audit"})->ArgName("minutes")->Arg(12)->Arg(120)->Iterations(3);
  add("conform", time_words, {"conform", "--runs", "1000", "--", MUSTER_PROGRAM, "conform", "--serve"})->Iterations(1);
  return 0;
}

[[maybe_unused]] const int commands_registered = register_commands();

} // namespace
} // namespace muster::testing
