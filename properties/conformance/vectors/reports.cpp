// The vectors of sight, reports and attacks.
#include "script_writer.hpp"

namespace muster::conformance {
namespace {

/// A run in which a squad of three has been bought, and two of its members are born.
ScriptWriter patrol() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3}, "arrival": {"stagger_s": 0.1, "reaction_s": 1, "expiry_s": 60},
    "squads": {"sight_s": 0.4, "memory_s": 3, "report_s": 0.5}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"trio": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100, "group_size": 3, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "trio"}])");
  run.begin({player(1), player(2, {0, 0, 2000})});
  run.opportunities(1);
  run.place_members(2, on_the_ring);
  return run;
}

Case rounds() {
  ScriptWriter run = patrol();
  run.observe(R"({"id": 2, "sees": [1]})");
  run.wait(120);
  const Millis next_round = run.in(500);
  run.party({player(1, {500, 0, 0}), player(2, {0, 0, 2000})});
  run.observe(R"({"id": 2, "sees": [2, 1]}, {"id": 1, "sees": [1, 9]}, {"id": 3, "sees": [2]})");
  run.step_across(next_round);
  run.wait(600);
  run.kill(2);
  run.place_members(1, on_the_ring);
  run.wait(1);
  return run.as("a report keeps its sighting, and rounds are spaced", {"SEE-2", "REP-2", "REP-3", "REP-4"});
}

Case moved_player() {
  ScriptWriter run = patrol();
  run.observe(R"({"id": 1, "sees": [1]})");
  run.party({player(1, {500, 0, 0}), player(2, {0, 0, 2000})});
  run.wait(1);
  return run.as("a report does not follow a player who has moved", {"REP-4"});
}

Case memory(Int age, std::string name) {
  ScriptWriter run = patrol();
  run.observe(R"({"id": 1, "sees": [1]})");
  run.wait(age);
  return run.as(std::move(name), {"SEE-1", "REP-3"});
}

Case attacks() {
  ScriptWriter run = patrol();
  const auto look = [&run] { run.observe(R"({"id": 2, "sees": [1, 2], "clear_shot": [1]})"); };
  const auto attack_after = [&run](Int ms) {
    run.wait(ms);
    run.attack(2, 1);
  };
  run.attack(3, 1);
  run.wait(800);
  look();
  attack_after(199);
  attack_after(1);
  run.attack(2, 2);
  run.attack(1, 1);
  attack_after(200);
  attack_after(1);
  run.wait(700);
  look();
  attack_after(98);
  attack_after(1);
  run.observe(R"({"id": 7, "pos": [0, 100000001, 0]})");
  run.attack(2, 1);
  run.observe("");
  run.attack(2, 1);
  return run.as("an attack needs readiness, sight, a clear shot and a cooldown", {"ATK-1", "ATK-2", "SEE-1"});
}

Case lives() {
  ScriptWriter run = patrol();
  Player army = player(1);
  army.force = 10'001;
  run.party({army});
  army.force = 10'000;
  run.party({army});
  run.wait(1000);
  run.observe(R"({"id": 1, "pos": [7000, 0, 0], "sees": [1], "clear_shot": [1]})");
  army.life = LifeId{2};
  run.party({army});
  run.attack(1, 1);
  run.party({dead(army)});
  run.observe(R"({"id": 1, "sees": [1]})");
  run.wait(10);
  run.kill(1);
  return run.as("sight ends with a life, and a report outlasts it", {"SEE-4", "REP-4", "PTY-1"});
}

} // namespace

std::vector<Case> report_cases() {
  return {rounds(),
          moved_player(),
          memory(3000, "a sighting is remembered to its last millisecond"),
          memory(3001, "and is then forgotten"),
          attacks(),
          lives()};
}

} // namespace muster::conformance
