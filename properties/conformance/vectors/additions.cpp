// The vectors of the additions that format 2 turns on, and the list of every addition's.
#include "script_writer.hpp"

namespace muster::conformance {
namespace {

std::vector<Player> split_party() { return {player(1), player(2, {0, 0, 200'000}, 1)}; }
constexpr Position by_the_second_player{30'000, 0, 200'000};

Case barred_choices() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9, "max_alive": {"vile": 1, "imp": 3}, "skip_barred": true},
    "arrival": {"expiry_s": 100}, "enemies": {"imp": {"cost": 0}, "vile": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "categories": {"a": 1, "b": 9},
                          "pool": [{"enemy": "imp", "category": "a"}, {"enemy": "vile", "category": "b"}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("choice": 1)");
  run.opportunities(1, R"("choice": 1)");
  run.opportunities(4);
  run.place_members(1, on_the_ring);
  run.kill(1);
  run.opportunities(1);
  return run.as("a barred choice is left out of the draw", {"ADD-1"});
}

Case barred_while_saved() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9, "max_alive": {"vile": 1}, "skip_barred": true},
    "compatibility": {"exclude": [["vile", "egg"]]},
    "enemies": {"egg": {"cost": 0, "splits_into": {"vile": 1}}, "vile": {"cost": 5}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 10, "cadence_s": 1, "modes": {"single": 1, "procedural": 1},
                          "group_size": 2, "pool": [{"enemy": "egg", "group_size": 1}, {"enemy": "vile", "group_size": 1}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("mode": "single", "choice": 0)");
  run.place_members(1, on_the_ring);
  run.opportunities(1, R"("mode": "single", "choice": 1)");
  run.kill(1);
  run.opportunities(1, R"("mode": "single")");
  run.kill(2);
  run.send(R"("type": "advance", "ms": 10000, "rolls": {"mode": "procedural", "choice": 1})");
  run.opportunities(1, R"("mode": "single", "choice": 0)");
  return run.as("a choice that `max_alive` stops is not saved for", {"ADD-1"});
}

Case lasting_waits() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 30, "keep_waits": true}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "boss": {"enemy": "grunt", "profile": "main"}}])");
  run.begin(split_party());
  run.opportunities(7, R"("area": 0)");
  run.start("field", 2);
  run.opportunities(7, R"("area": 0)");
  run.send(R"("type": "boss_entered", "number": 2, "positions": [[0, 0, 0]])");
  run.opportunities(2, R"("area": 0)");
  run.opportunities(1);
  return run.as("a wait outlasts a change of profile, but not the stage", {"ADD-2"});
}

Case shares() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9, "area_share": 0.4}, "arrival": {"stagger_s": 0.01, "expiry_s": 100},
    "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "limit": 20, "group_size": [1, 4],
                          "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin(split_party());
  run.opportunities(1, R"("area": 1, "size": 4)");
  run.place_members(4, by_the_second_player);
  run.opportunities(1, R"("area": 1, "size": 1)");
  run.opportunities(1, R"("size": 1)");
  run.opportunities(2, R"("size": 4)");
  run.kill(1);
  run.kill(2);
  run.opportunities(2, R"("size": 4)");
  run.party({player(1), player(2)});
  run.opportunities(1, R"("size": 4)");
  return run.as("an area holds no more than its share", {"ADD-3"});
}

Case waits_at_a_share() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 8, "area_share": 0.25}, "arrival": {"stagger_s": 0.01, "expiry_s": 0.5},
    "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "group_size": [1, 2], "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin(split_party());
  run.opportunities(1, R"("area": 1, "size": 1)");
  run.place_members(1, by_the_second_player);
  run.opportunities(7, R"("area": 0, "size": 1)");
  run.opportunities(2, R"("size": 2)");
  run.opportunities(1, R"("area": 0, "size": 1)");
  run.opportunities(1, R"("size": 2)");
  run.opportunities(1, R"("area": 0, "size": 1)");
  run.opportunities(1, R"("size": 1)");
  return run.as("an area at its share is not neglected", {"ADD-3"});
}

Case window_outlasts_boss() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main",
                "boss": {"enemy": "grunt", "profile": "main", "after": "main",
                         "entry_burst": {"window_s": 5, "outlast_boss": true}}}])");
  const auto defeat_boss_after = [&run](Int ms) {
    run.enter_boss();
    run.wait(ms);
    run.kill(number_of(run.state().enemies.front().body.id));
  };
  run.begin({player(1)});
  defeat_boss_after(1000);
  run.wait(1000);
  run.party({dead(player(1))});
  run.party({player(1)});
  run.wait(1000);
  run.step_across(Millis{5000});
  run.start("field", 2);
  defeat_boss_after(4500);
  run.wait(500);
  run.step_across(run.in(500));
  run.start("field", 3);
  defeat_boss_after(1);
  run.start("field", 4);
  run.step_across(run.in(1000));
  return run.as("the entry window outlasts the boss, but not the stage", {"ADD-4"});
}

Case cue_goes_first() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3}, "arrival": {"stagger_s": 0.01}, "enemies": {"grunt": {"cost": 0}},
    "cues": {"finale": {"members": {"grunt": 2}, "at_s": 1.5, "wait_for_opportunity": true}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "group_size": [1, 2], "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "cues": ["finale"]}])");
  run.begin({player(1)});
  run.opportunities(1, R"("size": 2)");
  run.place_members(2, on_the_ring);
  run.step_across(Millis{1500});
  run.opportunities(1);
  run.kill(1);
  run.kill(2);
  run.step_across(Millis{3000});
  return run.as("a cue that did not fit goes before the purchase", {"ADD-5"});
}

Case cue_without_profile() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9, "max_alive": {"sniper": 1}}, "arrival": {"stagger_s": 0.01, "expiry_s": 2},
    "enemies": {"grunt": {"cost": 0}, "sniper": {}},
    "cues": {"nest": {"members": {"sniper": 4}, "wait_for_opportunity": true}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "cues": ["nest"], "boss": {"enemy": "grunt", "profile": "main"}}])");
  run.begin({player(1)});
  run.place_members(1, on_the_ring);
  run.opportunities(1);
  run.send(R"("type": "boss_entered", "number": 1, "positions": [[0, 0, 0]])");
  run.kill(3);
  run.wait(1);
  run.kill(1);
  run.step_across(run.in(2000));
  return run.as("a cue waits for `max_alive` beside purchases, and for the expiry with no profile", {"ADD-5"});
}

Case inner_radius() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3}, "arrival": {"stagger_s": 0.01}, "enemies": {"grunt": {}},
    "anchors": {"pit": {"pos_m": [20, 0, 0], "radius_m": 5}},
    "cues": {"ambush": {"members": {"grunt": 1}, "anchor": "pit", "keep_inner_radius": true},
             "brawl": {"members": {"grunt": 1}, "anchor": "pit", "at_s": 1}},
    "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "quiet", "cues": ["ambush", "brawl"]}])");
  run.begin({player(1), dead(player(2, {20'000, 0, 0}))});
  for (const Int x : {14'999, 19'999, 20'000}) run.place_members(1, {x, 0, 0});
  run.wait(1000);
  run.place_members(1, {15'000, 0, 0});
  return run.as("the inner radius binds a cue's anchor", {"ADD-6"});
}

} // namespace

std::vector<Case> addition_cases(Addition addition) {
  switch (addition) {
  case Addition::skip_barred: return {barred_choices(), barred_while_saved()};
  case Addition::keep_waits: return {lasting_waits()};
  case Addition::area_share: return {shares(), waits_at_a_share()};
  case Addition::outlast_boss: return {window_outlasts_boss()};
  case Addition::wait_for_opportunity: return {cue_goes_first(), cue_without_profile()};
  case Addition::keep_inner_radius: return {inner_radius()};
  case Addition::alongside: return side_director_cases();
  case Addition::encounters: return encounter_cases();
  case Addition::phases: return boss_phase_cases();
  case Addition::summons: return summon_cases();
  case Addition::slots: return boss_slot_cases();
  case Addition::rest: return rest_cases();
  case Addition::overrides: return override_cases();
  case Addition::rations: return ration_cases();
  case Addition::stage_time: return stage_time_cases();
  case Addition::promote: return promotion_cases();
  case Addition::too_cheap: return too_cheap_cases();
  case Addition::repeat: return repeat_cases();
  case Addition::after_purchase: return after_purchase_cases();
  case Addition::coefficient: return coefficient_cases();
  }
  return {};
}

} // namespace muster::conformance
