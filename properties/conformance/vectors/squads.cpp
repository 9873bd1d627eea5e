// The vectors of assignments, intents, cooperation and support.
#include "script_writer.hpp"

#include <fmt/format.h>

namespace muster::conformance {
namespace {

/// Buys and places each template in turn, so ids follow the order of the templates' members.
ScriptWriter with_templates(std::initializer_list<std::string_view> templates) {
  ScriptWriter run(R"(
    "population": {"hard_cap": 12}, "arrival": {"stagger_s": 0.01, "reaction_s": 0.5},
    "squads": {"sight_s": 1, "memory_s": 5, "refresh_s": 2},
    "roles": {"melee": {"pursuit_s": 3},
              "champion": {"cooperate": {"join_m": 10, "leave_m": 20, "dwell_s": 1, "partners": 2, "reports_back": true}},
              "medic": {"stance": "support", "support": {"allies": ["grunt"], "range_m": 8, "targets": 2}}},
    "enemies": {"grunt": {"cost": 0}, "archer": {"cost": 0, "role": "ranged"}, "nurse": {"cost": 0, "role": "medic"},
                "knight": {"cost": 0, "role": "champion", "tier": "elite"}},
    "templates": {"pair": {"members": {"grunt": 2}}, "bows": {"members": {"archer": 3}},
                  "knight": {"members": {"knight": 1}}, "ward": {"members": {"nurse": 2, "grunt": 2, "archer": 1}}},
    "profiles": {"drill": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100, "modes": {"template": 1},
                           "templates": ["pair", "bows", "knight", "ward"]}},
    "stages": [{"name": "field", "profile": "drill", "boss": {"enemy": "grunt", "profile": "drill"}}])");
  run.begin({player(1)});
  for (const std::string_view name : templates) {
    run.opportunities(1, fmt::format(R"("choice": "{}")", name));
    run.place_members(static_cast<int>(run.state().queue.size()), on_the_ring);
  }
  return run;
}

Case assignments() {
  ScriptWriter run = with_templates({"pair"});
  run.step_across(run.in(500));
  run.party({player(1, {-1, -10'001, 20'000}), player(2, {70'000, 0, 0}, 1)});
  run.step_across(run.state().groups.front().next_refresh);
  run.send(R"("type": "boss_entered", "number": 1, "positions": [[60000, 0, 0]])");
  run.wait(1);
  run.party({dead(player(1))});
  run.wait(2000);
  return run.as("a squad presses a region, or holds", {"ASG-1", "ASG-2", "INT-1", "NUM-5"});
}

Case pursuit() {
  ScriptWriter run = with_templates({"pair"});
  const auto move_to = [&run](Int x) {
    run.party({player(1, {x, 0, 0}), player(2, {0, 0, 9000})});
    run.observe(R"({"id": 1, "sees": [1]})");
    run.wait(10);
  };
  run.wait(500);
  for (const Int x : {0, 5000, 7000, 28'000, 29'000, 29'001}) move_to(x);
  run.observe(R"({"id": 1, "sees": [2, 1]}, {"id": 2, "pos": [0, 0, 8000], "sees": [2]})");
  const Millis seen = run.in(0);
  run.step_across(seen + Millis{1000});
  run.step_across(seen + Millis{3000});
  move_to(0);
  run.party({dead(player(1)), player(2)});
  run.wait(10);
  return run.as("melee closes, and pursues for a while", {"INT-2", "INT-4", "ENG-1", "SEE-3", "SEE-4"});
}

Case lanes() {
  ScriptWriter run = with_templates({"bows"});
  const auto look = [&run] {
    run.observe(R"({"id": 1, "pos": [25000, 0, 0], "sees": [1], "clear_shot": [1]},
                   {"id": 2, "pos": [17000, 0, 7000], "sees": [1]}, {"id": 3, "pos": [14000, 0, -300], "sees": [1]})");
  };
  run.wait(500);
  look();
  run.wait(1);
  const Millis end = run.in(4000);
  run.wait(3500);
  look();
  run.step_across(end);
  run.observe(R"({"id": 3, "pos": [-7001, 0, -33333]})");
  run.wait(1);
  return run.as("ranged enemies take lanes of their own", {"ENG-2", "ENG-3", "NUM-6", "NUM-7"});
}

Case cooperation() {
  ScriptWriter run = with_templates({"pair", "pair"});
  const auto knight_at = [&run](Int x, Int island) {
    run.observe(fmt::format(R"({{"id": 5, "pos": [{}, 0, 0], "island": {}}}, {{"id": 1, "island": 1}},
                               {{"id": 2, "island": 1}}, {{"id": 3, "island": 1}}, {{"id": 4, "island": 1}})",
                            x, island));
    run.wait(1);
  };
  run.opportunities(1, R"("choice": "knight")");
  run.place_members(1, {50'000, 0, 0});
  knight_at(41'001, 1);
  knight_at(41'000, 1);
  const Millis dwell_end = run.in(1000);
  run.observe(R"({"id": 5, "pos": [51001, 0, 0], "sees": [1]})");
  run.step_across(dwell_end);
  knight_at(35'000, 1);
  run.observe(R"({"id": 1, "sees": [1]})");
  run.wait(600, 2);
  knight_at(51'000, 1);
  run.kill(3);
  run.kill(4);
  knight_at(35'000, 2);
  return run.as("an elite joins packs, reports, and leaves", {"COO-1", "COO-2", "COO-3", "REP-1"});
}

Case support() {
  ScriptWriter run = with_templates({"ward"});
  run.step_across(run.state().enemies.front().ready_at);
  run.wait(500);
  run.observe(R"({"id": 1, "unseen_allies": [3]}, {"id": 4, "pos": [38000, 0, 0]})");
  run.wait(1);
  run.observe(R"({"id": 4, "pos": [38001, 0, 0]})");
  run.wait(1);
  run.kill(2);
  run.kill(3);
  run.wait(1);
  return run.as("supporters link to the nearest, and escort", {"SUP-1", "SUP-2", "SUP-3", "SQD-2"});
}

} // namespace

std::vector<Case> squad_cases() { return {assignments(), pursuit(), lanes(), cooperation(), support()}; }

} // namespace muster::conformance
