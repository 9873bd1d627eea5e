// The vectors at the limits of the numbers: the host's widest ids, the far corners of the map, the end of time, and
// products that a double cannot hold.
#include "script_writer.hpp"

#include <fmt/format.h>

#include <limits>

namespace muster::conformance {
namespace {

constexpr Int least_id = std::numeric_limits<Int>::min();
constexpr Int greatest_id = std::numeric_limits<Int>::max();
constexpr Int beyond_32_bits = Int{1} << 32;

/// A double cannot hold the square of this. The square less 1 is that of `far_mm - 1` plus that of 14,000.
constexpr Int far_mm = 98'000'001;

std::uint64_t first_64_bits(Pcg32 random) {
  const std::uint64_t high = next_u32(random);
  return high << 32U | next_u32(random);
}

/// Each range and each list of weights is made to put the generator's first 64 bits exactly on an edge.
std::vector<Case> draws_on_an_edge() {
  constexpr std::uint64_t seed = 23;
  const std::uint64_t bits = first_64_bits(seed_pcg32(seed, 1)); // even, and below a third of 2^64
  const auto count = static_cast<Int>((0 - bits) / 2);           // so 2^64 mod this is `bits`
  constexpr Int heavy = 99'999'999'999'999;
  constexpr std::size_t entries = 301;
  const auto left = static_cast<Int>(bits % (heavy * entries));
  std::vector<Case> cases;
  const auto add = [&](std::string name, std::string_view rule, Sample task) {
    cases.push_back({std::move(name), {rule}, Suite::random, std::move(task)});
  };
  for (const Int less : {0, 1}) {
    add(less == 0 ? "the least bits that are kept" : "the greatest bits that are rejected", "RND-5",
        {seed, 0, 1, Draw::range, {1, count - less}, 2});
    std::vector<Int> weights(entries, heavy);
    weights.front() = left % heavy + less;
    weights.push_back(heavy - weights.front());
    add(less == 0 ? "the first value of a weight, beyond 53 bits" : "the last value of a weight, beyond 53 bits",
        "RND-6", {seed, 0, 1, Draw::weighted, weights, 2});
  }
  add("a count of starts beyond 32 bits", "RND-4", {7, (Int{1} << 40) + 1, 2, Draw::bits, {}, 2});
  return cases;
}

Case greatest_gain() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 1}, "enemies": {"grunt": {}},
    "profiles": {"flood": {"income_per_s": 99999999.999, "ceiling": 100000000, "cadence_s": 9}},
    "stages": [{"name": "field", "profile": "flood"}])");
  run.party({player(1)});
  Int number = 0;
  for (const Int ms : {Int{1000}, Int{1001}, Int{1} << 39}) {
    run.start("field", ++number);
    run.wait(ms);
  }
  run.start("field", limits::stage_number);
  run.wait(beyond_32_bits + 1);
  run.step_across(limits::run_time);
  return run.as("the greatest gain, and the end of time", {"INC-2", "STP-2"});
}

Case widest_ids() {
  ScriptWriter run(R"(
    "max_players": 6, "population": {"hard_cap": 99}, "arrival": {"expiry_s": 1000},
    "enemies": {"gnat": {"cost": 0.001}, "titan": {"cost": 900000}},
    "profiles": {"rich": {"income_per_s": 0, "ceiling": 90000000, "start_credits": 90000000, "cadence_s": 1,
                          "pool": ["gnat", "titan"]}},
    "stages": [{"name": "field", "profile": "rich"}])");
  run.begin({player(greatest_id, {}, -1), player(0, {}, beyond_32_bits), player(beyond_32_bits, {}, greatest_id),
             player(least_id, {}, greatest_id - 1), player(-1, {}, 0), player(greatest_id - 1, {}, least_id)});
  run.party({player(1), player(least_id), player(least_id)});
  run.opportunities(9, R"("area": -1, "choice": 1)");
  run.opportunities(20);
  run.opportunities(12, R"("choice": 0)");
  return run.as("the host's ids take all 64 bits, and an area under great pressure weighs 1", {"ARE-1", "ARE-3"});
}

Case wide_rolls() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"mixed": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "modes": {"procedural": 1},
                           "group_size": 2, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "mixed"}])");
  run.begin({player(1)});
  for (const Int wide : {Int{256}, Int{65'536}, beyond_32_bits, -beyond_32_bits}) {
    run.opportunities(1, fmt::format(R"("cadence_ms": {})", wide + 1000));
    run.opportunities(1, fmt::format(R"("choice": {})", wide));
    run.opportunities(1, fmt::format(R"("size": {})", wide + 2));
    run.opportunities(1, fmt::format(R"("members": [{}])", wide));
    run.opportunities(1, fmt::format(R"("area": {})", wide));
  }
  return run.as("a roll is not cut down to fewer bits", {"ROL-2"});
}

Case exact_shares() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 99}, "arrival": {"expiry_s": 1000}, "enemies": {"ant": {"cost": 0}, "bee": {"cost": 0}},
    "profiles": {"swarm": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "modes": {"procedural": 1},
                           "group_size": 9, "categories": {"all": 999999.999},
                           "pool": [{"enemy": "ant", "category": "all"}, {"enemy": "bee", "category": "all"},
                                    {"enemy": "bee", "category": "all"}]}},
    "stages": [{"name": "field", "profile": "swarm"}])");
  run.begin({player(1)});
  run.opportunities(3);
  return run.as("shares are exact beyond 53 bits", {"GRP-5"});
}

Case least_share() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 2}, "enemies": {"ant": {"cost": 0}},
    "profiles": {"swarm": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "modes": {"procedural": 1},
                           "group_size": 2, "categories": {"common": 1000000, "rare": 0.001},
                           "pool": [{"enemy": "ant", "category": "common"}, {"enemy": "ant", "category": "rare"}]}},
    "stages": [{"name": "field", "profile": "swarm"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("members": [1])");
  return run.as("a share below a billionth counts as one", {"GRP-5"});
}

/// The bee's weight is at its bound. The ant's is the least, or with `less` not quite, at which the ant is drawn.
Case heaviest_follower(Int less, std::string name) {
  constexpr std::uint64_t seed = 8; // with this one, the bee has a tenth of the weights or more
  constexpr std::uint64_t bound = 100'000'000'000'000;
  const std::uint64_t bits = first_64_bits(seed_streams(seed, 1).selection);
  const Int ant = static_cast<Int>(bits % bound / (bits / bound + 1)) + 1 - less;
  ScriptWriter run(fmt::format(R"(
    "population": {{"hard_cap": 2}}, "enemies": {{"ant": {{"cost": 0, "weight": {}e-3}}, "bee": {{"cost": 0, "weight": {}e-3}}}},
    "compatibility": {{"prefer": [{{"given": "ant", "then": "bee", "factor": 1000}},
                                 {{"given": "ant", "then": "bee", "factor": 1000}}]}},
    "profiles": {{"swarm": {{"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "modes": {{"procedural": 1}},
                            "group_size": 2, "pool": ["ant", "bee"]}}}},
    "stages": [{{"name": "field", "profile": "swarm"}}])",
                               ant, 1'000'000'000 - ant),
                   seed);
  run.begin({player(1)});
  run.opportunities(1, R"("mode": "procedural", "choice": 0, "size": 2)");
  return run.as(std::move(name), {"GRP-6"});
}

Case vast_ring() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 4}, "enemies": {"grunt": {"cost": 0}},
    "arrival": {"ring_m": 98000.001, "footprint_m": 98000.001},
    "profiles": {"pairs": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "group_size": 2, "limit": 2,
                           "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "pairs"}])");
  run.wait(limits::run_time.value - 10'000);
  run.begin({player(1, {-far_mm, far_mm, 0})});
  run.opportunities(1);
  for (const Position pos : {Position{-1, far_mm, 14'000}, {0, far_mm, 1}, {0, far_mm, 0}, {1, 0, 0}, {0, 0, 0}})
    run.place_members(1, pos);
  return run.as("a ring of 98 km is exact, late in a run", {"ARR-3", "NUM-3"});
}

Case distant_heirs() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 1}, "enemies": {"grunt": {"cost": 0}}, "squads": {"region_m": 0.001},
    "profiles": {"lone": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "lone"}])");
  run.begin({player(1)});
  run.opportunities(1);
  for (const Int further : {2, 3}) {
    run.fail_to_place();
    run.party({player(1)});
    run.party({player(further, {far_mm - 1, 0, 1}, further), player(5 - further, {1 - far_mm, 0, 0}, 5 - further)});
    run.wait(1);
  }
  return run.as("of two heirs 98 km away, one is a hair nearer", {"ARE-5"});
}

Case serials_and_lives() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 2}, "enemies": {"grunt": {}}, "squads": {"report_s": 0.001, "sight_s": 9},
    "arrival": {"reaction_s": 0}, "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "quiet", "boss": {"enemy": "grunt", "count": 2, "profile": "quiet"}}])");
  Player first = player(least_id);
  run.begin({first, player(greatest_id), player(-1), player(0)});
  run.play(input::BossEntered{1, {{}, {}}});
  for (const Int life : {Int{0}, beyond_32_bits, greatest_id, greatest_id - 1}) {
    first.life = LifeId{life};
    run.party({player(greatest_id), first, player(-1), player(0)});
    run.attack(1, least_id);
    std::vector<PlayerId> seen(130, PlayerId{0});
    seen.insert(seen.end(), {PlayerId{greatest_id}, PlayerId{-1}, first.id});
    run.play(input::Observe{{{EnemyId{1}, {}, seen, {first.id}}}});
    run.attack(1 + beyond_32_bits, 0);
    run.wait(1);
  }
  return run.as("serials pass 8 bits, and players and lives take 64", {"REP-4", "SEE-4"});
}

Case near_ties() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 2}, "enemies": {"grunt": {}}, "squads": {"region_m": 0.001, "refresh_s": 0},
    "arrival": {"reaction_s": 0}, "profiles": {"quiet": {"income_per_s": 0, "ceiling": 0, "cadence_s": 100}},
    "stages": [{"name": "field", "profile": "quiet", "boss": {"enemy": "grunt", "count": 2, "profile": "quiet"}}])");
  Int number = 0;
  for (const Position further : {Position{far_mm - 1, 0, 1}, {far_mm - 1, 1, 0}, {far_mm - 1, 0, 0}}) {
    run.party({player(-1, further), player(0, {1 - far_mm, 0, 0})});
    run.start("field", ++number);
    run.play(input::BossEntered{number, {{}, {}}});
    run.observe(fmt::format(R"({{"id": {}, "sees": [-1, 0]}})", 2 * number));
    run.wait(1);
  }
  return run.as("of two players 98 km away, one is a hair nearer; and a sighting at the time 0 is pursued",
                {"INT-2", "ASG-2", "SEE-3"});
}

Case vast_meters() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 4}, "enemies": {"grunt": {}},
    "meters": {"clock": {"max": 1000000000, "drift": {"by": 1, "every_s": 0.001}},
               "score": {"max": 1000000000, "host": true, "kills": {"points": 980000010, "fade_m": [0, 98000.001]}}},
    "profiles": {"slow": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1099511627, "cadence_scale": {"clock": [[0, 2]]}}},
    "stages": [{"name": "field", "profile": "slow", "boss": {"enemy": "grunt", "count": 4, "profile": "slow", "after": "slow"}}])");
  run.begin({player(1)});
  run.play(input::BossEntered{1, {{2, 0, 0}, {4, 0, 0}, {6, 0, 0}, {far_mm - 1, 0, 14'000}}});
  for (Int id = 1; id <= 4; ++id) {
    run.kill(id);
    run.play(input::Meter{"score", least_id, greatest_id});
  }
  run.wait(limits::meter + 1);
  run.step_across(limits::run_time);
  return run.as("meters and a scaled cadence at their bounds", {"MET-2", "MET-3", "MET-5", "MET-6"});
}

} // namespace

std::vector<Case> extreme_cases(Suite suite) {
  switch (suite) {
  case Suite::random: return draws_on_an_edge();
  case Suite::income: return {greatest_gain()};
  case Suite::draws: return {widest_ids()};
  case Suite::groups:
    return {wide_rolls(), exact_shares(), least_share(),
            heaviest_follower(0, "a follower weighs no less than its bound"),
            heaviest_follower(1, "a follower weighs no more than its bound")};
  case Suite::arrival: return {vast_ring(), distant_heirs()};
  case Suite::reports: return {serials_and_lives()};
  case Suite::squads: return {near_ties()};
  case Suite::opt_in: return {vast_meters()};
  default: return {};
  }
}

} // namespace muster::conformance
