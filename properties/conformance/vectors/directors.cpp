// The vectors of side directors, encounters and the fight.
#include "script_writer.hpp"

namespace muster::conformance {
namespace {

Case directors_in_order() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 6}, "arrival": {"stagger_s": 0.01, "expiry_s": 100}, "enemies": {"grunt": {"cost": 1}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 9, "cadence_s": 1, "pool": ["grunt"], "alongside": ["zeal"]},
                 "zeal": {"extends": "main", "income_per_s": 2, "limit": 4, "alongside": ["awe", "main"]},
                 "awe": {"extends": "main", "income_per_s": 3, "start_credits": 2, "alongside": []}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.step_across(Millis{1000});
  run.place_members(3, on_the_ring);
  run.opportunities(2);
  run.kill(1);
  run.opportunities(1);
  return run.as("directors buy in order, and each limit counts everyone's enemies", {"ADD-7"});
}

Case own_purses() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"expiry_s": 0.5}, "enemies": {"grunt": {"cost": 2}, "ogre": {"cost": 7}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 5, "start_credits": 5, "cadence_s": [1, 2], "pool": ["grunt"],
                          "alongside": ["side"]},
                 "side": {"income_per_s": 1, "ceiling": 8, "start_credits": 8, "cadence_s": [1, 2], "pool": ["ogre"]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.wait(2000);
  run.step_across(run.in(500));
  run.wait(2000);
  run.party({dead(player(1))});
  run.wait(5000);
  run.party({player(1)});
  run.wait(125, 16);
  return run.as("a refund goes to the director that paid, and each draws a cadence after a wipe", {"ADD-7"});
}

Case own_streams() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"expiry_s": 0.1}, "enemies": {"grunt": {"cost": 0}, "imp": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": [0.5, 1.5], "group_size": [1, 3],
                          "pool": ["grunt", "imp"], "alongside": ["left", "right"]},
                 "left": {"extends": "main", "alongside": []}, "right": {"extends": "left"}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1), player(2, {0, 0, 200'000}, 1)});
  run.wait(400, 10);
  run.start("field", 2);
  run.wait(400, 10);
  return run.as("each director has three streams of its own", {"ADD-7", "RND-4"});
}

Case sides_start_and_stop() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 1}},
    "profiles": {"side": {"income_per_s": 1, "ceiling": 9, "start_credits": 3, "cadence_s": 1, "pool": ["grunt"]},
                 "other": {"extends": "side", "start_credits": 5},
                 "main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100, "alongside": ["side", "other"]},
                 "fight": {"extends": "main", "alongside": ["other"]}},
    "stages": [{"name": "field", "profile": "main", "boss": {"enemy": "grunt", "profile": "fight"}}])");
  run.begin({player(1)});
  run.wait(1000);
  run.place_members(1, on_the_ring);
  run.enter_boss();
  run.wait(1000);
  run.kill(3);
  run.wait(1000);
  for (const Int number : {2, 3}) {
    run.start("field", number);
    run.wait(1000);
    run.place_members(1, on_the_ring);
  }
  run.play(input::Reset{});
  return run.as("side directors start and stop with the profile that lists them", {"ADD-7"});
}

Case rolls_of_others() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 30}, "arrival": {"expiry_s": 100}, "enemies": {"grunt": {"cost": 0}, "imp": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 99, "cadence_s": [1, 9], "group_size": [1, 3],
                          "pool": ["grunt", "imp"], "alongside": ["side"]},
                 "side": {"extends": "main"}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.party({player(1)});
  const std::string start = R"("type": "start_stage", "stage": "field", "number": 1, )";
  run.send(start + R"("rolls": {"others": [{"director": 1, "cadence_ms": 999}]})");
  run.send(start + R"("rolls": {"cadence_ms": 2000, "others": [{"director": 1, "cadence_ms": 1000}]})");
  run.roll(1000, R"("size": 9, "others": [{"director": 1, "cadence_ms": 1000, "choice": 1, "size": 3}])");
  run.roll(1000, R"("size": 1, "others": [{"director": 1, "size": 4}])");
  run.roll(1000, R"("size": 4, "others": [{"director": 1, "size": 1}])");
  run.roll(1000, R"("others": [{"director": 1, "area": 5}])");
  run.roll(1000, R"("others": [{"director": 0, "size": 9}, {"director": 2, "size": 9}, {"director": 1, "size": 2},
                               {"director": 1, "size": 9}])");
  run.wait(9000, 2);
  return run.as("each director has its own rolls, and an illegal one undoes the whole step", {"ADD-7", "ROL-2"});
}

Case sides_wait_out_window() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["grunt"], "alongside": ["side"]},
                 "side": {"extends": "main"}},
    "stages": [{"name": "field", "profile": "main",
                "boss": {"enemy": "grunt", "profile": "main", "after": "main",
                         "entry_burst": {"window_s": 5, "outlast_boss": true}}}])");
  run.begin({player(1)});
  run.enter_boss();
  run.kill(1);
  run.wait(1000);
  run.party({dead(player(1))});
  run.party({player(1)});
  run.step_across(Millis{5000});
  return run.as("every director waits for a window that outlasts the boss", {"ADD-7", "ADD-4"});
}

Case shared_ration() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"expiry_s": 100}, "enemies": {"grunt": {"cost": 3}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 9, "cadence_s": 1, "alongside": ["side"],
                          "pool": [{"enemy": "grunt", "cooldown_s": 3}]},
                 "side": {"extends": "main", "start_credits": 3}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(5);
  return run.as("a ration that one director takes is lost to the one that saves for it", {"ADD-7", "ADD-14"});
}

Case timed_encounter() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"stagger_s": 0.01}, "enemies": {"grunt": {"cost": 2}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 9, "cadence_s": 4.5, "pool": ["grunt"]},
                 "ambush": {"income_per_s": 0, "ceiling": 7, "start_credits": 7, "cadence_s": 1, "group_size": [1, 2],
                            "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "encounters": [{"profile": "ambush", "at_s": 2, "for_s": 3}]}])");
  run.begin({player(1)});
  run.step_across(Millis{2000});
  run.roll(999, R"("others": [{"director": 100, "size": 2}])");
  run.place_members(1, on_the_ring);
  run.roll(1000, R"("others": [{"director": 100, "size": 2}])");
  run.step_across(Millis{5000});
  run.wait(1000);
  run.start("field", 2);
  run.roll(2000, R"("others": [{"director": 100, "cadence_ms": 1}])");
  run.step_across(run.in(2000));
  run.wait(1000);
  run.start("field", 3);
  return run.as("an encounter starts once in a stage, and its pending members end with it", {"ADD-8"});
}

Case placed_encounter() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 0}},
    "anchors": {"gate": {"pos_m": [50, 0, 0], "radius_m": 5}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100},
                 "guard": {"income_per_s": 1, "ceiling": 9, "cadence_s": [1, 2], "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "boss": {"enemy": "grunt", "profile": "main"},
                "encounters": [{"profile": "guard", "when": {"min_players": 2}}, {"profile": "guard", "anchor": "gate"},
                               {"profile": "guard", "anchor": "gate", "near_m": 10}]}])");
  run.begin({player(1)});
  for (const Int x : {39'999, 40'000, 44'999, 45'000}) {
    run.party({player(1, {x, 0, 0})});
    run.wait(1);
  }
  run.wait(500, 4);
  run.enter_boss();
  run.party({player(1, {45'000, 0, 0}), dead(player(2))});
  run.wait(1000);
  run.kill(number_of(run.state().enemies.front().body.id));
  run.wait(500, 5);
  run.play(input::Reset{});
  return run.as("an encounter starts at a place, and not in the fight", {"ADD-8"});
}

Case encounter_outlasts_phase() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 20}, "enemies": {"grunt": {"cost": 2}},
    "meters": {"heat": {"max": 9, "host": true}},
    "profiles": {"plain": {"income_per_s": 0, "ceiling": 9, "start_credits": 9, "cadence_s": 1, "pool": ["grunt"]},
                 "main": {"extends": "plain", "alongside": ["plain"], "next": [{"profile": "plain", "after_s": 2}]},
                 "siege": {"extends": "main", "resets": ["heat"]}},
    "stages": [{"name": "field", "profile": "main", "encounters": [{"profile": "siege", "for_s": 4}]}])");
  run.begin({player(1)});
  run.send(R"("type": "meter", "meter": "heat", "set": 5)");
  run.wait(500, 9);
  return run.as("an encounter and its side director outlast a phase, and are refunded", {"ADD-8", "ADD-7"});
}

Case encounter_after_window() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "encounters": [{"profile": "main", "at_s": 1}],
                "boss": {"enemy": "grunt", "profile": "main", "entry_burst": {"window_s": 5, "outlast_boss": true}}}])");
  run.begin({player(1)});
  run.enter_boss();
  run.kill(1);
  run.step_across(Millis{5000});
  run.wait(1000);
  return run.as("no encounter starts while the stage is held", {"ADD-8", "ADD-4"});
}

constexpr std::string_view phased_fight = R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 1}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 9, "cadence_s": 1, "pool": ["grunt"]},
                 "angry": {"extends": "main", "start_credits": 4}, "dying": {"extends": "main", "start_credits": 8}},
    "stages": [{"name": "field", "profile": "main",
                "boss": {"enemy": "grunt", "profile": "main", "after": "main", "entry_burst": {"window_s": 5},
                         "phases": [{"name": "one", "profile": "angry"}, {"name": "two", "profile": "angry"},
                                    {"name": "three", "profile": "dying"}]}},
               {"name": "road", "profile": "main"}])";

Case phases_go_forwards() {
  ScriptWriter run(phased_fight);
  run.change_phase(1, "one");
  run.begin({player(1)});
  run.change_phase(2, "none");
  run.change_phase(1, "none");
  run.change_phase(1, "one");
  run.enter_boss();
  run.wait(6000);
  for (const char* phase : {"two", "two", "one"}) run.change_phase(1, phase);
  run.opportunities(1);
  run.kill(1);
  run.change_phase(1, "three");
  run.start("field", 2);
  run.enter_boss();
  for (const char* phase : {"one", "two", "three"}) run.change_phase(2, phase);
  run.start("road", 3);
  run.change_phase(3, "none");
  return run.as("the boss's phases only go forwards", {"ADD-9"});
}

Case phase_in_window() {
  ScriptWriter run(phased_fight);
  run.begin({player(1)});
  run.enter_boss();
  run.opportunities(1);
  run.change_phase(1, "one");
  run.wait(1000);
  run.party({dead(player(1))});
  run.party({player(1)});
  run.step_across(Millis{5000});
  run.start("field", 2);
  run.enter_boss();
  run.change_phase(2, "one");
  run.kill(number_of(run.state().enemies.front().body.id));
  run.step_across(run.in(1000));
  return run.as("a phase waits for the entry window's end, but what follows the boss does not", {"ADD-9"});
}

Case phase_with_sides() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 1}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 9, "cadence_s": 1, "pool": ["grunt"], "alongside": ["side"]},
                 "side": {"extends": "main", "start_credits": 2}},
    "stages": [{"name": "field", "profile": "main",
                "boss": {"enemy": "grunt", "profile": "main", "phases": [{"name": "one", "profile": "main"}]}}])");
  run.begin({player(1)});
  run.enter_boss();
  run.opportunities(1);
  run.change_phase(1, "one");
  run.step_across(Millis{5000});
  return run.as("a phase starts its side directors afresh, and they wait too", {"ADD-9", "ADD-7"});
}

Case summons_denied() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9, "max_alive": {"imp": 1}}, "arrival": {"stagger_s": 0.01, "expiry_s": 2},
    "enemies": {"witch": {"cost": 0, "summons": ["coven", "imps", "late"]}, "bat": {"cost": 3}, "imp": {"cost": 1}},
    "templates": {"coven": {"members": {"imp": 1, "bat": 2}}, "imps": {"members": {"imp": 1}},
                  "late": {"members": {"imp": 9}, "when": {"from_s": 101}}, "other": {"members": {"bat": 1}}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100, "limit": 5, "pool": ["witch"]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(1);
  run.summon(1, "none");
  run.summon(1, "coven");
  run.place_members(1, on_the_ring);
  run.party({player(1, {}, std::nullopt)});
  for (const char* name : {"other", "late"}) run.summon(1, name);
  run.party({player(1)});
  for (const char* name : {"late", "coven", "coven", "imps"}) run.summon(1, name);
  run.place_members(1, on_the_ring);
  run.summon(2, "imps");
  run.kill(2);
  for (const char* name : {"coven", "imps"}) run.summon(1, name);
  run.wait(2001);
  run.summon(1, "late");
  return run.as("a summon is free, and comes whole or is denied", {"ADD-10"});
}

Case summons_in_fight() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 5}, "arrival": {"stagger_s": 0.01},
    "enemies": {"queen": {"summons": ["pair"]}, "drone": {"cost": 5, "summons": ["pair"]}},
    "templates": {"pair": {"members": {"drone": 2}}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100, "limit": 9}},
    "stages": [{"name": "field", "profile": "main",
                "boss": {"enemy": "queen", "profile": "main", "entry_burst": {"window_s": 5}}}])");
  run.begin({player(1), player(2, {0, 0, 200'000}, 1)});
  run.enter_boss();
  run.wait(5000);
  run.summon(1, "pair");
  run.wait(1);
  for (int times = 0; times < 3; ++times) run.summon(1, "pair");
  run.place_members(1, on_the_ring);
  run.kill(1);
  run.summon(2, "pair");
  return run.as("summons wait for the entry window, keep under the cap, and are not the boss's family", {"ADD-10"});
}

Case summons_after_quick_defeat() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"witch": {"cost": 0, "summons": ["one"]}},
    "templates": {"one": {"members": {"witch": 1}}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["witch"]}},
    "stages": [{"name": "field", "profile": "main",
                "boss": {"enemy": "witch", "profile": "main", "after": "main", "entry_burst": {"window_s": 5}}}])");
  run.begin({player(1)});
  run.enter_boss();
  run.kill(1);
  run.opportunities(1);
  run.place_members(1, on_the_ring);
  for (const Int ms : {4000, 1}) {
    run.wait(ms);
    run.summon(2, "one");
  }
  return run.as("the entry window denies summons after the boss's death too", {"ADD-10"});
}

Case rationed_summons() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3}, "enemies": {"witch": {"summons": ["one"]}},
    "templates": {"one": {"members": {"witch": 1}, "cooldown_s": 2, "max_times": 2}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "main",
                "boss": {"enemy": "witch", "profile": "main", "entry_burst": {"window_s": 1}}}])");
  run.begin({player(1)});
  run.enter_boss();
  for (const Int ms : {1000, 1, 1999, 1, 2000}) {
    run.wait(ms);
    run.summon(1, "one");
  }
  return run.as("a summon takes its template's ration, and a denial does not", {"ADD-10", "ADD-14"});
}

Case own_reserve() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 6, "boss_slots": 2}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "limit": 6, "group_size": [1, 6],
                          "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "boss": {"enemy": "grunt", "profile": "main", "after": "main", "slots": 4}},
               {"name": "road", "profile": "main"},
               {"name": "den", "profile": "main", "boss": {"enemy": "grunt", "profile": "main", "slots": 0}}])");
  run.begin({player(1)});
  run.opportunities(1, R"("size": 6)");
  run.enter_boss();
  run.opportunities(1, R"("size": 6)");
  run.kill(3);
  run.opportunities(1, R"("size": 6)");
  run.start("road", 2);
  run.opportunities(1, R"("size": 6)");
  run.start("den", 3);
  run.opportunities(1, R"("size": 6)");
  run.enter_boss();
  run.opportunities(1, R"("size": 6)");
  return run.as("a boss's own slots are set aside through its stage, and in no other", {"ADD-11"});
}

} // namespace

std::vector<Case> side_director_cases() {
  return {directors_in_order(),    own_purses(),   own_streams(), sides_start_and_stop(), rolls_of_others(),
          sides_wait_out_window(), shared_ration()};
}

std::vector<Case> encounter_cases() {
  return {timed_encounter(), placed_encounter(), encounter_outlasts_phase(), encounter_after_window()};
}

std::vector<Case> boss_phase_cases() { return {phases_go_forwards(), phase_in_window(), phase_with_sides()}; }

std::vector<Case> summon_cases() {
  return {summons_denied(), summons_in_fight(), summons_after_quick_defeat(), rationed_summons()};
}

std::vector<Case> boss_slot_cases() { return {own_reserve()}; }

} // namespace muster::conformance
