// The vectors of group assembly.
#include "script_writer.hpp"

namespace muster::conformance {
namespace {

constexpr std::string_view mixed = R"(
  "population": {"hard_cap": 200}, "arrival": {"expiry_s": 100000},
  "enemies": {"ant": {"cost": 1, "weight": 7, "tags": ["bug"]}, "bee": {"cost": 2, "weight": 3, "tags": ["bug"]},
              "cow": {"cost": 5}, "owl": {"cost": 3, "weight": 2, "role": "sniper"}, "yak": {"cost": 1, "weight": 0.001}},
  "compatibility": {"exclude": [["sniper", "sniper"], ["cow", "bee"]],
    "prefer": [{"given": "bug", "then": "owl", "factor": 3.333}, {"given": "owl", "then": "bug", "factor": 0.7},
               {"given": "ant", "then": "owl", "factor": 0.501}, {"given": "ant", "then": "yak", "factor": 0.001},
               {"given": "bug", "then": "yak", "factor": 0.001}]},
  "profiles": {
    "plain": {"income_per_s": 9, "ceiling": 900, "cadence_s": 2, "modes": {"procedural": 1}, "group_size": [2, 6],
              "pool": ["ant", "bee", "cow", "owl", "yak"]},
    "sorted": {"extends": "plain", "categories": {"many": 2, "few": 1},
               "pool": [{"enemy": "ant", "category": "many"}, {"enemy": "bee", "category": "many"},
                        {"enemy": "cow", "category": "few"}, {"enemy": "owl", "category": "few"}]}},
  "stages": [{"name": "field", "profile": "plain"}, {"name": "zoo", "profile": "sorted"}])";

Case singles() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 30, "boss_slots": 3}, "arrival": {"expiry_s": 100000},
    "enemies": {"ant": {"cost": 2}, "egg": {"cost": 3, "splits_into": {"ant": 2}}},
    "profiles": {"swarm": {"income_per_s": 2.5, "ceiling": 90, "cadence_s": 2, "limit": 28, "group_size": [1, 3],
                           "pool": [{"enemy": "ant", "group_size": [3, 6]}, "egg"]}},
    "stages": [{"name": "field", "profile": "swarm"}])");
  run.begin({player(1)});
  run.opportunities(18);
  return run.as("a single's size shrinks to what fits", {"GRP-1", "GRP-2"});
}

Case templates() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 40, "max_alive": {"owl": 2}}, "arrival": {"expiry_s": 100000},
    "enemies": {"ant": {"cost": 1}, "owl": {"cost": 4}},
    "templates": {"watch": {"members": {"owl": 1, "ant": 2}, "weight": 2}, "hill": {"members": {"ant": 3}},
                  "horde": {"members": {"ant": 13}}},
    "profiles": {"drill": {"income_per_s": 2, "ceiling": 60, "cadence_s": 1, "limit": 12, "patience_s": 2,
                           "modes": {"template": 1}, "templates": ["watch", "hill", "horde"]}},
    "stages": [{"name": "field", "profile": "drill"}])");
  run.begin({player(1)});
  run.opportunities(7, R"("choice": "watch")");
  run.opportunities(14);
  return run.as("a template is all or nothing", {"GRP-1", "GRP-3"});
}

Case procedural(std::string stage, std::string name, std::vector<std::string_view> cites) {
  ScriptWriter run(mixed);
  run.party({player(1)});
  run.start(std::move(stage), 1);
  run.opportunities(20);
  return run.as(std::move(name), std::move(cites));
}

Case rolled_followers() {
  ScriptWriter run(mixed);
  run.begin({player(1)});
  for (const char* stated :
       {R"("choice": 0, "members": [1, 3])", R"("choice": 3, "members": [3])", R"("choice": 1, "members": [0, 2])",
        R"("choice": 0, "members": [4])", R"("choice": 0, "size": 4, "members": [2])",
        R"("choice": 0, "size": 2, "members": [0, 99])", R"("choice": 0, "members": [0, 0, 0, 0, 0, 0, 0])"}) {
    run.opportunities(1, stated);
  }
  run.opportunities(2);
  return run.as("followers can be rolled", {"ROL-3", "GRP-7"});
}

Case stranded() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 7, "max_alive": {"cow": 3}}, "arrival": {"expiry_s": 100000},
    "enemies": {"ant": {"cost": 1}, "cow": {"cost": 2}, "owl": {"cost": 1}},
    "compatibility": {"exclude": [["owl", "melee"], ["ant", "cow"]]},
    "profiles": {"pairs": {"income_per_s": 1, "ceiling": 50, "cadence_s": 1, "patience_s": 0, "group_size": 2,
                           "modes": {"procedural": 1}, "pool": ["ant", "cow", "owl"]}},
    "stages": [{"name": "field", "profile": "pairs"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("choice": 2, "members": [0])");
  run.opportunities(1, R"("choice": 2)");
  run.opportunities(8, R"("choice": 1)");
  run.opportunities(3, R"("choice": 0)");
  return run.as("a stranded group gives its reason", {"GRP-4", "GRP-8"});
}

} // namespace

std::vector<Case> group_cases() {
  return {singles(),
          templates(),
          procedural("field", "followers are drawn by share and preference", {"GRP-4", "GRP-5", "GRP-6", "GRP-7"}),
          procedural("zoo", "shares follow categories", {"GRP-5"}),
          rolled_followers(),
          stranded()};
}

} // namespace muster::conformance
