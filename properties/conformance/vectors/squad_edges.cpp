// The vectors of ties and edges in the squad rules that even play on a grid seldom meets.
#include "script_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace muster::conformance {
namespace {

constexpr std::uint64_t edge_seed = 7;

/// Buys each template in turn and places its members at the origin. `fields` has the pack's enemies and templates.
ScriptWriter gathered(std::string_view fields, const std::vector<std::string_view>& templates) {
  ScriptWriter run(fmt::format(R"(
    "max_players": 8, "population": {{"hard_cap": 20}}, "arrival": {{"stagger_s": 0.001, "reaction_s": 0, "ring_m": [0, 9]}},
    "squads": {{"sight_s": 100, "memory_s": 100}}, {},
    "profiles": {{"drill": {{"income_per_s": 0, "ceiling": 0, "cadence_s": 1000, "modes": {{"template": 1}},
                            "templates": ["{}"]}}}},
    "stages": [{{"name": "field", "profile": "drill"}}])",
                               fields, fmt::join(templates, R"(", ")")),
                   edge_seed);
  run.begin({player(1)});
  for (const std::string_view name : templates) {
    run.opportunities(1, fmt::format(R"("choice": "{}")", name));
    while (!run.state().queue.empty()) run.place_members(1, {});
  }
  return run;
}

Case every_lane() {
  ScriptWriter run = gathered(R"("enemies": {"archer": {"cost": 0, "role": "ranged"}},
                                 "templates": {"bows": {"members": {"archer": 18}}})",
                              {"bows"});
  for (Int round = 0; round < 3; ++round) {
    std::vector<input::View> views;
    for (const Enemy& enemy : run.state().enemies) views.push_back({enemy.body.id, {}, {PlayerId{1}}});
    run.play(input::Observe{views});
    run.wait(round == 2 ? 3999 : 1);
    if (round < 2) run.kill(18 - round);
  }
  return run.as("every lane is taken, and then shared", {"ENG-2", "ENG-3"});
}

Case vast_band() {
  ScriptWriter run = gathered(R"("roles": {"ranged": {"range_m": 98000.001}},
                                 "enemies": {"archer": {"cost": 0, "role": "ranged"}},
                                 "templates": {"bow": {"members": {"archer": 1}}})",
                              {"bow"});
  for (const std::string_view pos : {"98000001, 0, 0", "98000000, 0, 14000", "98000001, 0, 0", "98000001, 1, 0"}) {
    run.observe(fmt::format(R"({{"id": 1, "pos": [{}], "sees": [1], "clear_shot": [1]}})", pos));
    run.wait(1);
  }
  // The first of each three is exactly halfway between two bearings.
  constexpr Int along = Int{383} * 250'001;
  constexpr Int across = Int{76} * 250'001;
  for (const Position pos : {Position{along, 0, across},
                             {along - 1, 0, across},
                             {along, 0, across + 1},
                             {across, 0, along},
                             {across, 0, along - 1},
                             {across, 0, along + 1}}) {
    run.play(input::Observe{{{EnemyId{1}, pos, {PlayerId{1}}, {PlayerId{1}}}}});
    run.wait(4000);
  }
  return run.as("a range and a bearing are exact at 98 km", {"ENG-2", "NUM-3", "NUM-6"});
}

Case tied_wards() {
  ScriptWriter run = gathered(R"(
    "roles": {"medic": {"stance": "support", "support": {"targets": 0}, "cooperate": {"partners": 2}}},
    "enemies": {"grunt": {"cost": 0}, "nurse": {"cost": 0, "role": "medic", "tier": "elite"}},
    "templates": {"one": {"members": {"grunt": 1}}, "ward": {"members": {"nurse": 1, "grunt": 1}},
                  "other": {"members": {"grunt": 1}}})",
                              {"one", "ward", "other"});
  for (const Int nudged : {0, 1, 3, 4}) {
    std::vector<input::View> views;
    for (const Int id : {1, 3, 4}) views.push_back({EnemyId{id}, Position{5000, 0, 0}});
    views.push_back({EnemyId{nudged}, Position{5000, 0, 1}});
    run.play(input::Observe{views});
    run.wait(1);
  }
  return run.as("the nearest ward in any joined squad, and the lowest id on a tie", {"SUP-3"});
}

Case relayed_report(bool sees_meanwhile, std::string name) {
  ScriptWriter run = gathered(R"(
    "roles": {"champion": {"cooperate": {"reports_back": true}}},
    "enemies": {"grunt": {"cost": 0}, "knight": {"cost": 0, "role": "champion", "tier": "elite"}},
    "templates": {"escort": {"members": {"knight": 1, "grunt": 1}}, "scout": {"members": {"grunt": 1}}})",
                              {"escort", "scout"});
  run.wait(1, 2);
  run.observe(R"({"id": 3, "sees": [1]})");
  run.wait(1, 4);
  run.play(input::Retired{EnemyId{3}});
  if (sees_meanwhile) run.observe(R"({"id": 1, "sees": [1]})");
  run.wait(1);
  return run.as(std::move(name), {"REP-1", "REP-4", "COO-2"});
}

/// One commanded squad of one enemy. `command` has the fields of `tactics.command`.
ScriptWriter commanded(std::string_view command) {
  return gathered(fmt::format(R"("tactics": {{"command": {{"explore_m": 0, "bait_from": 1, {}}}}},
                                 "enemies": {{"grunt": {{"cost": 0}}}}, "templates": {{"one": {{"members": {{"grunt": 1}}}}}})",
                              command),
                  {"one"});
}

Case first_decision() {
  ScriptWriter run = commanded(R"("spacing_m": 0, "retreat_ratio": 6)");
  run.wait(500, 2);
  std::vector<Player> players;
  for (Int id = 1; id <= 7; ++id) players.emplace_back(player(id)).force = 9363; // 65,541 in all
  run.party(players);
  run.observe(R"({"id": 1, "sees": [1, 2, 3, 4, 5, 6, 7]})");
  run.wait(500);
  return run.as("a first decision that changes nothing is emitted, and force passes 16 bits", {"CMD-3", "CMD-4"});
}

Case trap_chance(Int above_the_draw, std::string name) {
  Pcg32 stream = seed_squad(edge_seed, 1);
  const Int chance = draw_in(stream, {0, 999}) + above_the_draw;
  ScriptWriter run =
      commanded(fmt::format(R"("trap_m": 40004.007, "skills": {{"normal": {{"traps": 0.{:03}}}}})", chance));
  run.observe(R"({"id": 1, "sees": [1]})");
  run.wait(500);
  // The trap is at x = 40,004,007, and a quarter of that is 10,001,001.
  for (const Int z : {1, 0}) {
    run.observe(fmt::format(R"({{"id": 1, "pos": [30003006, 0, {}]}})", z));
    run.wait(500);
  }
  return run.as(std::move(name), {"CMD-5", "CMD-6"});
}

Case sprung_trap() {
  ScriptWriter run = commanded(R"("trap_m": 40.001, "skills": {"normal": {"traps": 1}})");
  for (const Position pos : {Position{}, {20'001, 0, 1}, {20'001, 0, 0}}) {
    run.party({player(1, pos)});
    run.observe(R"({"id": 1, "sees": [1]})");
    run.wait(500);
  }
  return run.as("a trap is sprung at half its distance", {"CMD-6"});
}

Case distant_allies() {
  ScriptWriter run = gathered(R"(
    "roles": {"medic": {"stance": "support", "support": {"range_m": 98000.001},
                        "cooperate": {"join_m": 98000.001, "leave_m": 98000.001, "dwell_s": 0}}},
    "enemies": {"grunt": {"cost": 0}, "nurse": {"cost": 0, "role": "medic", "tier": "elite"}},
    "templates": {"one": {"members": {"grunt": 1}}, "ward": {"members": {"nurse": 1}}})",
                              {"one", "ward"});
  for (const Int z : {1, 0, 0, 1}) {
    run.observe(fmt::format(R"({{"id": 1, "pos": [98000001, 0, {}]}})", z));
    run.wait(1);
  }
  return run.as("an elite joins and supports at exactly 98 km", {"COO-2", "COO-3", "SUP-2"});
}

Case forgetting(Int late_ms, std::string name) {
  ScriptWriter run = gathered(R"("roles": {"stalker": {"target": "ambusher", "pursuit_s": 1}},
                                 "enemies": {"cat": {"cost": 0, "role": "stalker"}},
                                 "templates": {"one": {"members": {"cat": 1}}})",
                              {"one"});
  run.party({player(1, {9000, 0, 0}), player(2)});
  run.observe(R"({"id": 1, "sees": [1]})");
  run.wait(101'000 + late_ms);
  run.party({player(1, {9000, 0, 9000}), player(2, {50'000, 0, 0})});
  run.observe(R"({"id": 1, "sees": [2, 1]})");
  run.wait(1);
  return run.as(std::move(name), {"SEE-3", "TAC-3"});
}

Case distant_sleep() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 3}, "enemies": {"grunt": {}}, "squads": {"region_m": 0.002, "sight_s": 9},
    "anchors": {"camp": {"pos_m": [0, 0, 0], "radius_m": 0}},
    "cues": {"a": {"members": {"grunt": 1}, "anchor": "camp", "near_m": 1, "sleep_m": 98000.001},
             "b": {"members": {"grunt": 1}, "anchor": "camp", "near_m": 1, "sleep_m": 98000.001},
             "c": {"members": {"grunt": 1}, "anchor": "camp", "near_m": 1, "sleep_m": 98000.002}},
    "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "quiet", "cues": ["a", "b", "c"]}])");
  run.begin({player(1)});
  for (Int born = 0; born < 3; ++born) run.place_members(1, {});
  run.observe(R"({"id": 3, "sees": [1]})");
  for (const Position pos : {Position{98'000'000, 0, 0}, {98'000'002, 0, 0}, {98'000'002, 2, 0}}) {
    run.party({player(1, pos), dead(player(2))});
    run.wait(1);
  }
  run.observe("");
  run.party({player(1, {98'000'002, 0, 0})});
  run.wait(1);
  run.party({player(1, {98'000'002, 2, 0})});
  run.wait(1);
  return run.as("groups sleep just beyond 98 km from the living, unless they see one", {"CUE-5"});
}

} // namespace

std::vector<Case> squad_edge_cases(Suite suite) {
  if (suite == Suite::squads)
    return {every_lane(),
            vast_band(),
            tied_wards(),
            relayed_report(false, "a guest tells its own squad what it has heard, and leaves a squad that retires"),
            relayed_report(true, "a guest has no news for a group that has closed"),
            distant_allies()};
  if (suite != Suite::opt_in) return {};
  return {first_decision(),
          trap_chance(0, "a draw that equals the chance sets no trap"),
          trap_chance(1, "a draw just below the chance sets one, which is baited on arrival"),
          sprung_trap(),
          distant_sleep(),
          forgetting(0, "a heading is kept to the last millisecond"),
          forgetting(1, "and is then forgotten with the player")};
}

} // namespace muster::conformance
