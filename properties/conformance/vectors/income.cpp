// The vectors of time and income.
#include "script_writer.hpp"

namespace muster::conformance {
namespace {

constexpr std::string_view steady = R"(
  "population": {"hard_cap": 4}, "max_players": 2, "enemies": {"grunt": {"cost": 1}},
  "profiles": {"earn": {"income_per_s": 2.337, "ceiling": 90000000, "start_credits": 0.1, "cadence_s": 5}},
  "stages": [{"name": "field", "profile": "earn"}])";

Case exact() {
  ScriptWriter run(steady);
  run.begin({player(1)});
  for (const Int ms :
       {1, 16, 17, 0, 33, 100, 333, 1001, 70, 290, 570, 4100, 100'001, 86'400'000, 1, 7, 2'000'000'003}) {
    run.wait(ms);
  }
  run.wait(Int{1} << 34);
  run.wait(1);
  return run.as("income is exact", {"INC-2", "STP-2"});
}

Case factors() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 4}, "difficulties": ["normal", "hard"], "enemies": {"grunt": {"cost": 1}},
    "profiles": {"earn": {"income_per_s": 1.999, "ceiling": 1000, "cadence_s": 5,
      "scale": {"time": [[0, 1.333], [2, 0.777], [5.5, 2.501], [6, 0], [7, 1.001]], "stage": [1.111, 1.999],
                "difficulty": {"hard": 1.337}, "players": [0.999, 1.499]}}},
    "stages": [{"name": "field", "profile": "earn"}])",
                   7, DifficultyId{1});
  run.begin({player(1)});
  run.step_across(Millis{2000});
  run.party({player(1), dead(player(2))});
  run.wait(1000);
  run.wait(5000);
  run.party({player(3), player(1), player(2, {}, std::nullopt)});
  run.wait(1000);
  run.start("field", 2);
  run.wait(1000);
  run.start("field", 9);
  run.wait(1000);
  return run.as("factors round down one by one, and rows are integrated", {"INC-1", "INC-2", "NUM-1", "NUM-2"});
}

/// Each product is a whole number. With the factor as a double it would fall just short, and round down by 1.
Case whole_products() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 4}, "enemies": {"grunt": {"cost": 1}},
    "profiles": {"earn": {"income_per_s": 100, "ceiling": 100000, "cadence_s": 5,
      "scale": {"time": [[0, 2.05]], "stage": [2.05], "difficulty": {"normal": 2.32}, "players": [2.05]}}},
    "stages": [{"name": "field", "profile": "earn"}])");
  run.begin({player(1)});
  run.wait(1000);
  return run.as("a factor is not a double", {"INC-1", "NUM-1"});
}

Case ceiling() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 4}, "enemies": {"grunt": {"cost": 1}},
    "profiles": {"earn": {"income_per_s": 4, "ceiling": 10, "start_credits": 2, "cadence_s": 5},
                 "flood": {"income_per_s": 100000000, "ceiling": 100000000, "cadence_s": 5}},
    "stages": [{"name": "field", "profile": "earn"}, {"name": "mint", "profile": "flood"}])");
  run.begin({player(1)});
  run.step_across(Millis{2000});
  run.start("mint", 2);
  run.wait(999);
  run.start("mint", 3);
  run.wait((limits::run_time - run.in(1)).value);
  run.wait(2);
  run.wait(1, 2);
  return run.as("the ceiling, and the end of time", {"INC-2", "INC-3", "STP-2"});
}

Case pauses() {
  ScriptWriter run(steady);
  run.wait(500);
  run.start("field", 1);
  run.wait(500);
  run.party({player(1)});
  run.wait(500);
  run.party({dead(player(1))});
  run.wait(500);
  run.party({player(1, {}, std::nullopt)});
  run.wait(500);
  run.play(input::Reset{});
  run.wait(500);
  run.play(input::Reset{});
  run.start("field", 1);
  run.wait(500);
  return run.as("income needs a stage and a living player", {"STP-3", "STG-2", "STG-4"});
}

Case bad_inputs() {
  constexpr Int edge = limits::coordinate.value;
  ScriptWriter run(steady);
  run.start("field", 0);
  run.begin({player(1, {edge, -edge, edge})});
  run.wait(-1);
  run.wait(100);
  run.party({player(1), player(1), player(2, {edge + 1, 0, 0})});
  run.party({player(1), player(1, {0, -edge - 1, 0})});
  run.party({player(1), player(1)});
  run.start("nowhere", 1);
  run.start("field", 1);
  run.start("field", limits::stage_number + 1);
  run.wait(100);
  run.start("field", limits::stage_number);
  return run.as("bad inputs change nothing", {"STP-2", "PTY-1", "STG-1"});
}

} // namespace

std::vector<Case> income_cases() { return {exact(), factors(), whole_products(), ceiling(), pauses(), bad_inputs()}; }

} // namespace muster::conformance
