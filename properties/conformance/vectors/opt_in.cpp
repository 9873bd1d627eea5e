// The vectors of the opt-in rules.
#include "script_writer.hpp"

#include <fmt/format.h>

namespace muster::conformance {
namespace {

Case meters() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"stagger_s": 0.01}, "enemies": {"grunt": {"cost": 0}},
    "meters": {"heat": {"max": 100, "start": 5, "host": true, "drift": {"by": -1, "every_s": 0.7}, "per_stage": 9},
               "calm": {"max": 9000, "start": 9000,
                        "kills": {"points": -997, "fade_m": [5, 40], "hidden": 0.5, "facing_away": 0.333}}},
    "profiles": {"hot": {"income_per_s": 1.001, "ceiling": 90, "cadence_s": [2, 3], "group_size": 5, "limit": 5,
                         "pool": [{"enemy": "grunt", "when": {"meters": {"heat": {"at_least": 1, "at_most": 49}}}}],
                         "scale": {"meters": {"heat": [[50, 1.999]]}}, "cadence_scale": {"heat": [[50, 0.333]]}}},
    "stages": [{"name": "field", "profile": "hot"}])");
  run.begin({player(1), player(2, {0, 0, 9000})});
  run.step_across(Millis{700});
  run.opportunities(1);
  run.place_members(5, on_the_ring);
  run.observe(R"({"id": 1, "sees": [1]})");
  run.kill(1);
  run.send(R"("type": "killed", "id": 2, "by": 2, "facing": [1, 0, 0])");
  run.send(R"("type": "killed", "id": 3, "pos": [3000, 4000, 0], "in_sight": true, "facing": [0, 0, 1])");
  run.send(R"("type": "killed", "id": 4, "pos": [0, 0, -40000], "by": 9)");
  run.send(R"("type": "meter", "meter": "calm", "add": 1)");
  run.send(R"("type": "meter", "meter": "fear", "add": 1)");
  run.send(R"("type": "meter", "meter": "heat", "set": 49, "add": 1)");
  run.wait(1);
  run.send(R"("type": "meter", "meter": "heat", "add": 4000000000)");
  run.opportunities(1);
  run.step_across(run.state().director.purse.next_opportunity);
  run.start("field", 2);
  run.play(input::Reset{});
  return run.as("meters drift, score and scale", {"MET-1", "MET-2", "MET-3", "MET-4", "MET-5", "MET-6"});
}

Case phases() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 1}},
    "meters": {"heat": {"max": 9, "drift": {"by": 1}}}, "anchors": {"gate": {"pos_m": [1, 0, 1], "radius_m": 5}},
    "profiles": {
      "calm": {"income_per_s": 9, "ceiling": 30, "cadence_s": 1.5, "pool": ["grunt"], "resets": ["heat"],
               "levels": [{}, {"cadence_s": 0.8, "limit": 3, "group_size": 2}], "next": [{"profile": "rush", "after_s": 2}]},
      "rush": {"income_per_s": 9, "ceiling": 30, "cadence_s": 1, "pool": ["grunt"], "group_size": 2, "anchor": "gate",
               "next": [{"profile": "calm", "when": {"meters": {"heat": {"at_least": 5}}}}]}},
    "stages": [{"name": "field", "profile": "calm", "boss": {"enemy": "grunt", "profile": "calm"}}])");
  run.begin({player(1)});
  run.opportunities(1);
  run.step_across(Millis{2000});
  run.opportunities(1);
  run.place_members(1, {4000, 0, 5001});
  run.place_members(1, {4000, 70'000, 5000});
  run.place_members(1, {-4000, 0, 1000});
  run.step_across(Millis{5000});
  run.start("field", 3);
  run.send(R"("type": "boss_entered", "number": 3, "positions": [[0, 0, 0]])");
  run.opportunities(3);
  return run.as("phases, levels and anchors", {"PHA-1", "LVL-1", "ANC-1"});
}

Case cues() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3}, "arrival": {"stagger_s": 0.01, "expiry_s": 1, "reaction_s": 0.1},
    "enemies": {"grunt": {}}, "anchors": {"camp": {"pos_m": [100, 0, 0], "radius_m": 5}},
    "cues": {"wave": {"members": {"grunt": 4}, "at_s": 1},
             "camp": {"members": {"grunt": 2}, "anchor": "camp", "near_m": 30, "sleep_m": 60, "objective": "guard"}},
    "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "quiet", "cues": ["wave", "camp"]}])");
  const auto walk_to = [&run](Int x) {
    run.party({player(1, {x, 0, 0})});
    run.wait(1);
  };
  run.begin({player(1)});
  run.step_across(Millis{1000});
  run.place_members(2, on_the_ring);
  run.step_across(Millis{2000});
  run.kill(1);
  run.kill(2);
  run.step_across(Millis{3001});
  run.place_members(2, on_the_ring);
  run.kill(4);
  run.kill(5);
  walk_to(69'999);
  walk_to(70'000);
  run.place_members(2, {100'000, 0, 0});
  run.wait(100);
  walk_to(20'000);
  run.observe(R"({"id": 6, "watched": true})");
  walk_to(19'999);
  run.observe("");
  run.wait(1);
  walk_to(90'000);
  return run.as("cues fire, come in parts, and sleep", {"CUE-1", "CUE-2", "CUE-3", "CUE-4", "CUE-5", "CUE-6"});
}

Case posts() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3, "max_attackers": [1]}, "arrival": {"stagger_s": 0.01, "reaction_s": 0.1},
    "enemies": {"grunt": {}}, "anchors": {"camp": {"pos_m": [100, 0, 0], "radius_m": 5}},
    "cues": {"beat": {"members": {"grunt": 1}, "anchor": "camp",
                      "patrol": {"route_m": [[110, 0, 0], [110, 0, 9]], "pause_s": 0.5}},
             "post": {"members": {"grunt": 1}, "anchor": "camp", "objective": "hold"}},
    "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "quiet", "cues": ["beat", "post"]}])");
  run.begin({player(1)});
  run.place_members(2, {100'000, 0, 0});
  run.observe(R"({"id": 1, "pos": [107999, 0, 0]})");
  run.wait(100);
  run.observe(R"({"id": 1, "pos": [108000, 0, 0]})");
  run.wait(1);
  run.step_across(run.in(500));
  run.observe(R"({"id": 1, "sees": [1], "clear_shot": [1]}, {"id": 2, "sees": [1], "clear_shot": [1]})");
  run.attack(1, 1);
  run.attack(2, 1);
  run.wait(1);
  return run.as("patrols, posts and the attacker cap", {"CUE-7", "TAC-1"});
}

Case targeting() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 4}, "arrival": {"stagger_s": 0.01, "reaction_s": 0.1},
    "roles": {"red": {"corner_m": [50, 0, 50]}, "pink": {"target": "ambusher"}, "cyan": {"target": "flanker"},
              "amber": {"target": "shy"}},
    "enemies": {"a": {"role": "red"}, "b": {"role": "pink"}, "c": {"role": "cyan"}, "d": {"role": "amber"}},
    "cues": {"all": {"members": {"a": 1, "b": 1, "c": 1, "d": 1}}}, "tactics": {"timetable": [{"periods_s": [1, 1, 1]}]},
    "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "quiet", "cues": ["all"]}])");
  run.begin({player(1)});
  run.place_members(4, on_the_ring);
  for (const Position pos : {Position{}, Position{16'999, 0, -7001}, Position{17'000, 0, 0}}) {
    run.party({player(1, pos)});
    run.observe(R"({"id": 2, "sees": [1]})");
    run.step_across(Millis{run.in(1000).value / 1000 * 1000});
  }
  return run.as("scattering, ambushing, flanking and shying", {"TAC-2", "TAC-3"});
}

/// A squad of three under command.
ScriptWriter commanded() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3}, "arrival": {"stagger_s": 0.01, "reaction_s": 0.1}, "squads": {"sight_s": 9},
    "enemies": {"grunt": {}}, "cues": {"all": {"members": {"grunt": 3}}}, "meters": {"threat": {"max": 9, "host": true}},
    "tactics": {"command": {"skills": {"normal": {"decision_s": 0.5, "traps": 1}}, "bait_from": 3, "explore_s": 1,
                            "trap_s": 1, "order_s": 1, "retreat_ratio": 2, "engage_m": 20, "spacing_m": 1.501,
                            "spacing_by": {"meter": "threat", "rows": [[5, 4]]}}},
    "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "quiet", "cues": ["all"]}])");
  run.begin({player(1)});
  run.place_members(3, on_the_ring);
  run.step_across(run.state().groups.front().manoeuvre.value().next_decision);
  return run;
}

Case squad_states() {
  ScriptWriter run = commanded();
  const auto meet = [&run](Int force) {
    Player army = player(1, {0, 0, 7001});
    army.force = force;
    run.party({army});
    run.observe(R"({"id": 1, "sees": [1]})");
    run.wait(500);
  };
  run.wait(500, 2);
  meet(5);
  run.wait(500, 2);
  run.observe("");
  run.wait(500, 2);
  meet(6);
  meet(1);
  run.send(R"("type": "meter", "meter": "threat", "set": 5)");
  run.observe(R"({"id": 3, "pos": [-30002, 0, -7]})");
  run.wait(500);
  return run.as("a squad explores, sets a trap, retreats and regroups", {"CMD-3", "CMD-4", "CMD-5", "CMD-6", "CMD-7"});
}

Case orders() {
  ScriptWriter run = commanded();
  run.send(R"("type": "order", "order": "attack", "group": 2)");
  run.send(R"("type": "stance", "stance": "defensive")");
  run.observe(R"({"id": 1, "sees": [1]})");
  run.wait(500);
  for (const char* order : {"retreat", "regroup", "attack"}) {
    run.send(fmt::format(R"("type": "order", "order": "{}", "group": 1)", order));
    run.wait(1);
  }
  run.send(R"("type": "stance", "stance": "hold_position", "group": 1)");
  run.step_across(run.in(1000));
  run.party({player(1, {11'000, 0, 0})});
  run.observe(R"({"id": 1, "sees": [1]})");
  run.wait(500);
  return run.as("orders and stances", {"CMD-1", "CMD-2", "CMD-8"});
}

} // namespace

std::vector<Case> opt_in_cases() {
  return {meters(), phases(), cues(), posts(), targeting(), squad_states(), orders()};
}

} // namespace muster::conformance
