// The vectors of opportunities, choices, areas and rolls.
#include "script_writer.hpp"

namespace muster::conformance {
namespace {

constexpr std::string_view choices_pack = R"(
  "population": {"hard_cap": 100}, "arrival": {"expiry_s": 100000},
  "enemies": {"ant": {"cost": 1, "weight": 3}, "bat": {"cost": 2}, "cat": {"cost": 0.5, "weight": 0.5},
              "dog": {"cost": 1, "weight": 0}, "elk": {"cost": 500}},
  "templates": {"lone_ant": {"members": {"ant": 1}}, "lone_bat": {"members": {"bat": 1}, "weight": 2},
                "lone_elk": {"members": {"elk": 1}}},
  "profiles": {
    "plain": {"income_per_s": 9, "ceiling": 400, "cadence_s": [1, 3], "pool": ["ant", "bat", "cat", "dog", "elk"],
              "modes": {"single": 2, "template": 1, "procedural": 1}, "templates": ["lone_elk", "lone_bat", "lone_ant"]},
    "sorted": {"extends": "plain", "categories": {"common": 3, "never": 0, "dear": 9, "rare": 1},
               "pool": [{"enemy": "ant", "category": "common"}, {"enemy": "bat", "category": "rare"},
                        {"enemy": "cat", "category": "common"}, {"enemy": "bat", "category": "never"},
                        {"enemy": "elk", "category": "dear"}, {"enemy": "cat", "category": "rare"}]}},
  "stages": [{"name": "field", "profile": "plain"}, {"name": "zoo", "profile": "sorted"}])";

Case cadence() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 4}, "enemies": {"grunt": {"cost": 1}},
    "profiles": {"idle": {"income_per_s": 1, "ceiling": 9, "cadence_s": [1, 3]}},
    "stages": [{"name": "field", "profile": "idle"}])",
                   UINT64_MAX);
  const auto meet_next = [&run] { run.step_across(run.state().director.purse.next_opportunity); };
  run.begin({player(1)});
  meet_next();
  run.wait(60'000);
  meet_next();
  run.party({dead(player(1))});
  run.wait(9000);
  run.party({player(1)});
  meet_next();
  run.start("field", 2);
  meet_next();
  run.play(input::Reset{});
  run.start("field", 1);
  meet_next();
  return run.as("opportunities come a cadence apart", {"OPP-1", "STG-3", "PTY-3", "RND-4", "STG-4"});
}

Case choices(std::string stage, std::string name, std::vector<std::string_view> cites) {
  ScriptWriter run(choices_pack);
  run.party({player(1)});
  run.start(std::move(stage), 1);
  run.opportunities(24);
  return run.as(std::move(name), std::move(cites));
}

Case conditions() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 40}, "difficulties": ["normal", "hard"], "arrival": {"expiry_s": 100000},
    "enemies": {"grunt": {"cost": 0}},
    "profiles": {"picky": {"income_per_s": 0, "ceiling": 0, "cadence_s": 0.001, "pool": [
      {"enemy": "grunt", "when": {"from_s": 1, "until_s": 2}}, {"enemy": "grunt", "when": {"difficulty": ["hard"]}},
      {"enemy": "grunt", "when": {"min_players": 2, "max_players": 2}}, {"enemy": "grunt", "when": {"min_stage": 3}},
      {"enemy": "grunt", "when": {"max_stage": 1}}]}},
    "stages": [{"name": "field", "profile": "picky"}])");
  run.party({player(1)});
  run.start("field", 2);
  run.step_across(Millis{1000});
  run.step_across(Millis{2000});
  run.party({player(1), dead(player(2))});
  run.wait(1);
  run.party({player(1), player(2), player(3)});
  run.wait(1);
  return run.as("a `when` holds between its ends", {"SEL-2", "SEL-3"});
}

Case saving() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3}, "arrival": {"expiry_s": 100000}, "enemies": {"ogre": {"cost": 10}},
    "profiles": {"thrift": {"income_per_s": 1, "ceiling": 35, "cadence_s": 0.001, "patience_s": 2, "pool": [
      "ogre", "ogre", "ogre", "ogre", "ogre", "ogre", {"enemy": "ogre", "when": {"until_s": 0.5}}]}},
    "stages": [{"name": "field", "profile": "thrift"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("choice": 6)");
  run.step_across(Millis{500});
  for (int round = 0; round < 3; ++round) run.step_across(run.state().director.saved.value().drawn_at + Millis{2000});
  run.step_across(Millis{10'000});
  run.wait(100'000, 4);
  return run.as("a choice is saved for while patience lasts", {"SEL-1", "GRP-1", "INC-3"});
}

Case areas() {
  ScriptWriter run(choices_pack, 11);
  run.begin({player(4, {}, 2), player(2, {}, 9), player(3, {}, 9), player(1, {}, 5)});
  run.opportunities(12);
  run.opportunities(9, R"("area": 9)");
  run.opportunities(3);
  run.party({player(1, {}, std::nullopt)});
  run.opportunities(1);
  run.party({player(1, {}, 5), player(7, {}, -1)});
  run.opportunities(6);
  return run.as("areas are drawn by pressure, and nobody is neglected", {"ARE-1", "ARE-2", "ARE-3", "ARE-4", "ARE-5"});
}

Case rolls() {
  ScriptWriter run(choices_pack);
  run.party({player(1)});
  run.send(R"("type": "start_stage", "stage": "zoo", "number": 1, "rolls": {"cadence_ms": 999})");
  run.send(R"("type": "start_stage", "stage": "zoo", "number": 1, "rolls": {"cadence_ms": 1000, "size": -4})");
  for (const char* stated :
       {R"("cadence_ms": 3001)", R"("cadence_ms": 3000)", R"("mode": "single")", R"("mode": "single", "choice": 3)",
        R"("mode": "single", "choice": 6)", R"("mode": "single", "choice": 5, "size": 1)",
        R"("mode": "single", "size": 2)", R"("mode": "template", "choice": "lone_ant", "size": 2)",
        R"("mode": "template", "choice": "lone_elk")", R"("mode": "procedural", "choice": "lone_ant")",
        R"("mode": "procedural", "members": [])", R"("area": 1)", R"("area": 0)"}) {
    run.opportunities(1, stated);
  }
  run.opportunities(4);
  return run.as("rolls replace draws, and an illegal one voids its input", {"ROL-1", "ROL-2", "ROL-3"});
}

} // namespace

std::vector<Case> draw_cases() {
  return {cadence(),
          choices("field", "the mode is drawn, and then the choice", {"SEL-3", "SEL-4", "SEL-6", "BUY-1"}),
          choices("zoo", "a category is drawn between them", {"SEL-5"}),
          conditions(),
          saving(),
          areas(),
          rolls()};
}

} // namespace muster::conformance
