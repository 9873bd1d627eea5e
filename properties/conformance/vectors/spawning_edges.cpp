// The vectors of edges in spawning that even play on a grid seldom meets: large counts, long waits, and the additions.
#include "script_writer.hpp"

#include <fmt/format.h>

namespace muster::conformance {
namespace {

Case great_families() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 610, "boss_slots": 290}, "arrival": {"expiry_s": 1000},
    "enemies": {"ant": {"cost": 0}, "queen": {"cost": 0, "splits_into": {"ant": 300}}},
    "profiles": {"nest": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "group_size": [1, 20], "limit": 600,
                          "pool": ["queen", "ant", {"enemy": "queen", "group_size": 219}]}},
    "stages": [{"name": "field", "profile": "nest", "boss": {"enemy": "queen", "profile": "nest"}}])");
  run.begin({player(1)});
  for (Int turn = 0; turn < 2; ++turn) {
    run.opportunities(1, R"("choice": 2)");
    for (const Int choice : {0, 1, 1}) run.opportunities(1, fmt::format(R"("choice": {}, "size": 20)", choice));
    run.enter_boss();
  }
  return run.as("one enemy takes hundreds of slots", {"GRP-1", "BOS-2"});
}

Case long_waits() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 60}, "arrival": {"expiry_s": 1000}, "enemies": {"ant": {"cost": 0}},
    "profiles": {"nest": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["ant"]}},
    "stages": [{"name": "field", "profile": "nest", "boss": {"enemy": "ant", "profile": "nest"}}])");
  const std::vector<Player> apart{player(1), player(2, {}, 2), player(3, {}, 3), player(4, {}, 4)};
  run.play(input::BossEntered{0, {{}}});
  run.play(input::Reset{});
  run.start("field", 0);
  run.begin(apart);
  run.opportunities(1, R"("area": 2)");
  run.opportunities(6, R"("area": 0)");
  run.party({apart[0], apart[1], apart[2], player(4, {}, std::nullopt)});
  run.opportunities(1, R"("area": 0)");
  run.party(apart);
  run.opportunities(3);
  run.opportunities(5, R"("area": 0)");
  run.enter_boss();
  run.opportunities(8, R"("area": 0)");
  run.opportunities(3);
  return run.as("a wait ends out of reach and with the profile; 0 is no stage's number", {"ARE-2", "ARE-4", "STG-2"});
}

Case many_siblings() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3, "descendants": "if_room"},
    "enemies": {"ant": {"cost": 3}, "queen": {"cost": 300, "splits_into": {"ant": 300}}},
    "profiles": {"nest": {"income_per_s": 0, "ceiling": 900, "start_credits": 900, "cadence_s": 1, "pool": ["queen", "ant"]}},
    "stages": [{"name": "field", "profile": "nest"}])");
  run.begin({player(1), player(2, {0, 0, 1000})});
  run.opportunities(1, R"("choice": 0)");
  run.opportunities(1, R"("choice": 1)");
  run.place_members(2, on_the_ring);
  run.kill(1);
  run.kill(3);
  run.opportunities(1, R"("choice": 1)");
  run.party({player(1), player(2, {}, 1)});
  run.fail_to_place();
  run.wait(1);
  return run.as("a descendant has its share of the pressure, though few of hundreds are born", {"DTH-2"});
}

Case great_reserve() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 303}, "enemies": {"ant": {"cost": 0}},
    "profiles": {"nest": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "limit": 9, "group_size": [1, 9], "pool": ["ant"]}},
    "stages": [{"name": "field", "profile": "nest", "boss": {"enemy": "ant", "profile": "nest", "slots": 300}}])");
  run.begin({player(1)});
  run.opportunities(1, R"("size": 9)");
  return run.as("a boss has hundreds of slots", {"ADD-11"});
}

Case empty_party_overrides() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 1}, "enemies": {"grunt": {}},
    "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "by_players": [{"cadence_s": 2}]}},
    "stages": [{"name": "field", "profile": "quiet"}])");
  for (const Int ms : {1000, 2000})
    run.send(fmt::format(R"("type": "start_stage", "stage": "field", "number": 1, "rolls": {{"cadence_ms": {}}})", ms));
  return run.as("an empty party counts as one player", {"ADD-13"});
}

Case empty_part() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 1, "descendants": "ignore_cap", "max_alive": {"ghost": 0}},
    "enemies": {"ghost": {}, "blob": {"cost": 0, "splits_into": {"drop": 3}}, "drop": {}},
    "cues": {"haunt": {"members": {"ghost": 1}, "wait_for_opportunity": true}},
    "profiles": {"ooze": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["blob"]}},
    "stages": [{"name": "field", "profile": "ooze", "cues": ["haunt"]}])");
  run.begin({player(1)});
  run.opportunities(1);
  run.place_members(1, on_the_ring);
  run.kill(1);
  run.opportunities(1);
  return run.as("a cue with no part to send waits for no slots, even above the cap", {"ADD-5"});
}

Case steep_coefficient() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 1}, "enemies": {"grunt": {}},
    "profiles": {"steep": {"income_per_s": 1.999, "ceiling": 100000000, "cadence_s": 9,
                           "scale": {"coefficient": {"gain": [999.999], "every_s": 0.001, "steps": 2000}}},
                 "slow": {"extends": "steep", "income_per_s": 0.001,
                          "scale": {"coefficient": {"gain": [1], "every_s": 4294967.297}}},
                 "faint": {"extends": "steep", "scale": {"coefficient": {"gain": [999.999], "every_s": 0.001, "steps": 2000,
                                                                         "per_stage": 3, "weight": 0.001}}}},
    "stages": [{"name": "field", "profile": "steep"}, {"name": "plain", "profile": "slow"},
               {"name": "peak", "profile": "faint"}])");
  run.begin({player(1)});
  for (const Int ms : {99, 900, 1, 1001}) run.wait(ms);
  run.start("plain", 2);
  run.step_across(Millis{(Int{1} << 32) + 1});
  run.start("peak", 3);
  run.wait(1);
  return run.as("a coefficient is exact in large numbers", {"ADD-20"});
}

} // namespace

std::vector<Case> spawning_edge_cases(Suite suite) {
  if (suite == Suite::arrival) return {many_siblings()};
  if (suite == Suite::boss) return {great_families(), long_waits()};
  return {};
}

std::vector<Case> addition_edge_cases(Addition addition) {
  switch (addition) {
  case Addition::slots: return {great_reserve()};
  case Addition::overrides: return {empty_party_overrides()};
  case Addition::wait_for_opportunity: return {empty_part()};
  case Addition::coefficient: return {steep_coefficient()};
  default: return {};
  }
}

} // namespace muster::conformance
