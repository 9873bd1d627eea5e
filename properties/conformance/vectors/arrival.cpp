// The vectors of arrival, death and the boss.
#include "script_writer.hpp"

#include <fmt/format.h>

namespace muster::conformance {
namespace {

constexpr std::string_view trios = R"(
  "population": {"hard_cap": 30}, "arrival": {"stagger_s": 0.3, "expiry_s": 2, "ring_m": [5, 13], "footprint_m": 3},
  "enemies": {"grunt": {"cost": 2.5, "reaction_s": 0.7}},
  "profiles": {"trios": {"income_per_s": 1, "ceiling": 100, "start_credits": 60, "cadence_s": 4, "group_size": 3,
                         "pool": ["grunt"]}},
  "stages": [{"name": "field", "profile": "trios"}])";

Case expiry() {
  ScriptWriter run(trios);
  run.begin({player(1)});
  run.opportunities(1);
  const Millis end = run.in(2000);
  run.fail_to_place();
  run.play(input::PlacementFailed{RequestId{1}});
  run.place_members(1, {9000, 0, 0});
  run.step_across(end);
  run.play(input::Placed{RequestId{3}, {9000, 0, 0}});
  run.opportunities(1);
  run.party({player(1, {}, std::nullopt)});
  run.fail_to_place();
  run.wait(100);
  run.party({dead(player(1))});
  run.party({player(1)});
  run.opportunities(1);
  run.wait(4000);
  return run.as("members expire, and a wipe refunds them", {"ARR-1", "ARR-2", "ARR-5", "ARR-6", "PTY-3"});
}

Case ring() {
  ScriptWriter run(trios);
  const auto offer = [&run](Position pos) { run.place_members(1, pos); };
  run.begin({player(1), player(2, {0, 0, 17'000}, std::nullopt), dead(player(3, {0, 5000, 12'000}))});
  run.opportunities(1);
  offer({limits::coordinate.value + 1, 0, 0});
  offer({3000, 3999, 0});
  offer({0, 0, 12'001});
  offer({0, 5001, -12'000});
  offer({0, 5000, 12'000});
  run.step_across(run.state().population.next_birth);
  offer({3001, 5000, 12'000});
  offer({3000, 5000, 12'000});
  offer({0, 8000, 12'000});
  run.opportunities(1);
  offer({3000, 4000, 0});
  offer({3000, 3000, 0});
  return run.as("the ring, the footprint and the stagger include their edges", {"ARR-1", "ARR-3", "ARR-4", "ARR-7"});
}

Case recipients() {
  ScriptWriter run(trios);
  const auto ask_again = [&run](std::vector<Player> party) {
    run.party(std::move(party));
    run.fail_to_place();
    run.wait(1);
  };
  run.begin({player(5, {-1000, 0, 0}, 1)});
  run.opportunities(1);
  ask_again({player(5, {-1000, 0, 0}, 2)});
  ask_again({player(1, {1000, 0, 0}, 3), player(2, {-19'000, 0, 0}, 4)});
  ask_again({player(1, {-19'000, 0, 0}, 3), player(6, {90'000, 0, 0}, 4)});
  ask_again({player(3, {90'000, 10'000, 0}, 6), player(4, {90'000, -10'000, 0}, 7)});
  ask_again({player(8, {}, std::nullopt)});
  run.party({player(1, {90'000, 0, 0}, 1), player(2, {}, 2)});
  run.wait(1);
  return run.as("a group passes to the nearest player", {"ARE-5", "NUM-5"});
}

Case descendants(std::string_view policy) {
  ScriptWriter run(fmt::format(R"(
    "population": {{"hard_cap": 6, "boss_slots": 1, "descendants": "{}", "max_alive": {{"mite": 1}}}},
    "enemies": {{"mite": {{}}, "slime": {{"splits_into": {{"mite": 2}}, "reaction_s": 0.4}},
                 "ooze": {{"cost": 10, "splits_into": {{"slime": 1, "mite": 2}}}}}},
    "profiles": {{"ooze": {{"income_per_s": 9, "ceiling": 90, "cadence_s": 2, "pool": ["ooze"]}}}},
    "stages": [{{"name": "field", "profile": "ooze"}}])",
                               policy));
  run.begin({player(1), player(2, {}, 1)});
  run.opportunities(1);
  run.kill(1);
  run.place_members(1, on_the_ring);
  run.opportunities(2);
  run.send(R"("type": "killed", "id": 1, "pos": [0, 0, 100000001])");
  run.send(R"("type": "killed", "id": 1, "pos": [1, 2, 3])");
  run.kill(1);
  run.kill(number_of(run.state().enemies.front().body.id));
  run.play(input::Retired{run.state().enemies.back().body.id});
  run.play(input::Retired{EnemyId{99}});
  run.opportunities(3);
  run.start("field", 2);
  run.opportunities(1);
  run.place_members(1, on_the_ring);
  run.opportunities(1);
  run.play(input::Reset{});
  return run.as(fmt::format("descendants under `{}`", policy), {"DTH-1", "DTH-2", "DTH-3", "DTH-4", "STG-1", "STG-4"});
}

constexpr std::string_view boss_pack = R"(
  "population": {"hard_cap": 9, "boss_slots": 1, "descendants": "if_room"},
  "enemies": {"grunt": {"cost": 2}, "head": {}, "hydra": {"splits_into": {"head": 2}, "reaction_s": 3}},
  "profiles": {
    "roam": {"income_per_s": 2, "ceiling": 40, "start_credits": 20, "cadence_s": [1, 2], "group_size": 3, "pool": ["grunt"]},
    "adds": {"extends": "roam", "start_credits": 7, "group_size": [1, 4], "limit": 8}},
  "stages": [{"name": "field", "profile": "roam", "boss": {"enemy": "hydra", "count": 2, "profile": "adds", "after": "roam"}},
             {"name": "den", "profile": "roam", "boss": {"enemy": "head", "profile": "adds"}},
             {"name": "road", "profile": "roam"}])";

void enter(ScriptWriter& run, Int number, std::size_t bodies) {
  run.play(input::BossEntered{number, std::vector<Position>(bodies, {1000, 0, 2000})});
}

Case fight() {
  ScriptWriter run(boss_pack);
  run.begin({player(1)});
  run.opportunities(1);
  run.place_members(1, on_the_ring);
  run.wait(100);
  enter(run, 1, 2);
  run.step_across(run.state().director.purse.next_opportunity);
  run.opportunities(3);
  run.play(input::Retired{EnemyId{4}});
  run.kill(4);
  run.kill(5);
  run.opportunities(1);
  while (run.state().population.boss.count > 0) run.kill(number_of(run.state().enemies.back().body.id));
  run.step_across(run.state().director.purse.next_opportunity);
  enter(run, 1, 2);
  return run.as("the boss enters, splits and falls", {"BOS-2", "BOS-3", "DTH-2", "GRP-1"});
}

Case entries() {
  ScriptWriter run(boss_pack);
  run.party({player(1)});
  enter(run, 1, 1);
  run.start("road", 1);
  enter(run, 1, 1);
  run.start("den", 2);
  run.send(R"("type": "boss_entered", "number": 1, "positions": [[-100000001, 0, 0]])");
  enter(run, 1, 1);
  enter(run, 2, 2);
  enter(run, 2, 1);
  enter(run, 2, 2);
  run.opportunities(1);
  run.kill(1);
  run.wait(60'000);
  run.start("den", 3);
  run.step_across(run.state().director.purse.next_opportunity);
  return run.as("a boss enters once, and may leave no profile", {"BOS-1", "BOS-3", "STG-2"});
}

} // namespace

std::vector<Case> arrival_cases() {
  return {expiry(), ring(), recipients(), descendants("reserve"), descendants("if_room"), descendants("ignore_cap")};
}

std::vector<Case> boss_cases() { return {fight(), entries()}; }

} // namespace muster::conformance
