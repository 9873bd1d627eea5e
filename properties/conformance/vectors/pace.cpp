// The vectors of rests, overrides, rations and the time since the stage started.
// A cadence of 1 ms makes every advance an opportunity, so that a script can try both sides of a deadline.
#include "script_writer.hpp"

namespace muster::conformance {
namespace {

Case rest_after_clear() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"stagger_s": 0.001}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 99, "cadence_s": 0.001, "limit": 1, "rest_s": 3, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "boss": {"enemy": "grunt", "profile": "main", "after": "main"}}])");
  const auto clear = [&run] {
    run.place_members(1, on_the_ring);
    run.kill(number_of(run.state().enemies.back().body.id));
  };
  run.begin({player(1)});
  clear();
  run.party({player(1, {}, std::nullopt)});
  run.wait(1);
  run.party({player(1)});
  run.step_across(Millis{3001});
  clear();
  run.start("field", 2);
  clear();
  run.enter_boss();
  clear();
  run.wait(1);
  run.kill(4);
  run.wait(1);
  run.place_members(1, on_the_ring);
  run.play(input::Retired{run.state().enemies.front().body.id});
  run.wait(1);
  return run.as("a rest follows a clear, until its end, the next stage or the boss", {"ADD-12"});
}

Case what_is_a_clear() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"stagger_s": 0.001},
    "enemies": {"egg": {"cost": 0, "splits_into": {"mite": 1}}, "mite": {}, "ogre": {"cost": 3}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 9, "cadence_s": 1, "rest_s": 1.5, "pool": ["egg", "ogre"]}},
    "stages": [{"name": "field", "profile": "main", "boss": {"enemy": "mite", "profile": "main", "after": "main"}}])");
  run.begin({player(1)});
  run.opportunities(1, R"("choice": 0)");
  run.place_members(1, on_the_ring);
  run.kill(1);
  run.opportunities(1, R"("choice": 1)");
  run.kill(2);
  run.opportunities(2, R"("choice": 0)");
  run.enter_boss();
  run.kill(4);
  run.opportunities(2, R"("choice": 0)");
  return run.as("descendants put off a clear, a saved choice outlasts a rest, and a boss's death is a clear",
                {"ADD-12"});
}

Case own_rests() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "rest_s": 4, "pool": ["grunt"], "alongside": ["side"]},
                 "side": {"extends": "main", "rest_s": 2}},
    "stages": [{"name": "field", "profile": "main", "boss": {"enemy": "grunt", "profile": "main", "after": "main"}}])");
  run.begin({player(1)});
  run.enter_boss();
  run.kill(1);
  run.opportunities(2);
  run.place_members(1, on_the_ring);
  run.opportunities(2);
  return run.as("each director rests for its own time, whoever buys or is born meanwhile", {"ADD-12", "ADD-7"});
}

Case party_overrides(DifficultyId difficulty, std::string name) {
  ScriptWriter run(R"(
    "difficulties": ["easy", "hard"], "population": {"hard_cap": 30}, "arrival": {"expiry_s": 0.001},
    "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 9, "limit": 2, "modes": {"single": 1, "procedural": 1},
                          "pool": ["grunt", {"enemy": "grunt", "group_size": 1}],
                          "by_players": [{"cadence_s": 4}, {"group_size": [2, 5]}, {"cadence_s": 3, "limit": 4}],
                          "by_difficulty": {"hard": {"cadence_s": [1, 2], "limit": 3}}}},
    "stages": [{"name": "field", "profile": "main"}])",
                   7, difficulty);
  run.start("field", 1);
  std::vector<Player> party{player(1)};
  run.party(party);
  run.opportunities(1, R"("mode": "single", "choice": 0)");
  for (const Int id : {2, 3, 4}) {
    party.push_back(dead(player(id)));
    run.party(party);
    run.opportunities(1, R"("mode": "single", "choice": 0, "size": 5)");
    run.opportunities(1, R"("mode": "single", "choice": 1)");
    run.opportunities(1, R"("mode": "procedural")");
  }
  run.party({player(1)});
  run.step_across(run.state().director.purse.next_opportunity);
  return run.as(std::move(name), {"ADD-13"});
}

Case overridden_while_saved() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 0}, "ogre": {"cost": 5}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 9, "cadence_s": 1, "pool": ["grunt", "ogre"],
                          "by_players": [{}, {"group_size": 2}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("choice": 1)");
  run.opportunities(1, R"("choice": 0)");
  run.party({player(1), player(2)});
  run.opportunities(1);
  return run.as("a saved choice that the new party puts off offer is dropped", {"ADD-13"});
}

Case ration_edges() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"expiry_s": 0.5}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 0.001,
                          "pool": [{"enemy": "grunt", "cooldown_s": 2, "max_times": 2}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.wait(1);
  run.step_across(Millis{2001});
  run.start("field", 2);
  run.step_across(Millis{4001});
  run.wait(2000, 2);
  run.start("field", 3);
  run.wait(2000, 2);
  run.play(input::Reset{});
  run.start("field", 1);
  run.wait(1);
  return run.as("a cooldown outlasts the stage, the count does not, and a reset ends both", {"ADD-14"});
}

Case rationed_draws() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 30}, "arrival": {"expiry_s": 100}, "enemies": {"grunt": {"cost": 0}, "ogre": {"cost": 0}},
    "templates": {"pair": {"members": {"ogre": 2}, "max_times": 1}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "modes": {"single": 1, "template": 9},
                          "templates": ["pair"], "categories": {"a": 1, "b": 9},
                          "pool": [{"enemy": "grunt", "category": "a"}, {"enemy": "ogre", "category": "b", "cooldown_s": 5}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(2, R"("mode": "template")");
  run.opportunities(2, R"("choice": 1)");
  run.opportunities(7);
  return run.as("a choice whose ration is not ready is left out of the draw", {"ADD-14"});
}

Case rationed_followers() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 40}, "arrival": {"expiry_s": 100}, "enemies": {"grunt": {"cost": 0}, "ogre": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "modes": {"procedural": 1}, "group_size": 3,
                          "pool": ["grunt", {"enemy": "ogre", "weight": 9, "max_times": 2}, {"enemy": "grunt", "weight": 2}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("choice": 1, "members": [1, 1])");
  run.opportunities(2, R"("choice": 0, "members": [0, 1])");
  run.opportunities(3);
  return run.as("followers take their rations, each once in a purchase", {"ADD-14"});
}

Case rationed_or_barred() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9, "max_alive": {"imp": 1}, "skip_barred": true},
    "enemies": {"imp": {"cost": 0}, "ogre": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1,
                          "pool": [{"enemy": "imp", "cooldown_s": 3}, {"enemy": "ogre", "max_times": 1}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("choice": 0)");
  run.opportunities(3);
  return run.as("the reason is `rationed` only if no choice is merely barred", {"ADD-14", "ADD-1"});
}

Case stage_clock() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 20}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": 0.001,
                          "pool": [{"enemy": "grunt", "when": {"stage_from_s": 2, "stage_until_s": 3}}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.party({player(1)});
  for (const Int number : {1, 2}) {
    run.wait(500);
    run.start("field", number);
    const Millis started = run.in(0);
    run.step_across(started + Millis{2000});
    run.step_across(started + Millis{3000});
  }
  return run.as("a condition on the time since the stage started", {"ADD-15"});
}

} // namespace

std::vector<Case> rest_cases() { return {rest_after_clear(), what_is_a_clear(), own_rests()}; }

std::vector<Case> override_cases() {
  return {party_overrides(DifficultyId{0}, "each row of `by_players` builds on the one before"),
          party_overrides(DifficultyId{1}, "the difficulty's row comes after the party's"), overridden_while_saved()};
}

std::vector<Case> ration_cases() {
  return {ration_edges(), rationed_draws(), rationed_followers(), rationed_or_barred()};
}

std::vector<Case> stage_time_cases() { return {stage_clock()}; }

} // namespace muster::conformance
