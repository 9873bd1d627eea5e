// Runs in which each list grows beyond any likely fixed size, and each counter passes 16 bits. In an early suite the
// host leaves out what it may not send, so every loop here has a fixed count.
//
// A plain port may take quadratic time over a step, or cubic time to find allies. So the greatest crowds are of drones,
// which only close in, and they last for few steps.
#include "packs.hpp"
#include "recipes.hpp"

#include <algorithm>
#include <array>

namespace muster::conformance::edges {
namespace {

constexpr Int beyond_16_bits = 66'000;
constexpr PlayerId lone_player{-7};

Patterns patterns_of_long_runs() {
  return {
      {"population", R"({"hard_cap": 10000, "boss_slots": 0, "descendants": <"reserve"|"if_room">,
        "max_alive": {"drone": 9000, (z @z: 1)}, "max_attackers": [300]})"},
      {"squads", R"({"sight_s": 2, "memory_s": 9, "report_s": 1, "region_m": 2, "refresh_s": 2})"},
      {"more_roles", R"(, "stalker": {"target": "ambusher"}, "support": {"support": {"allies": ["melee", (z @z)]}},
        "knight": {"stance": "hold", "cooperate": {"join_m": 4, "leave_m": 5, "dwell_s": 1, "reports_back": true}},
        "envoy": {"stance": "support", "support": {"range_m": 100000, "targets": 270, "stacks": 260},
          "cooperate": {"join_m": 100000, "dwell_s": 0, "partners": 270, "reports_back": true}})"},
      {"more_enemies", R"(, "drone": {"cost": 0.001, "summons": ["t0"]}, "archer": {"cost": 0, "role": "ranged"},
        "stalker": {"role": "stalker"}, "medic": {"cost": 0, "role": "support"},
        "knight": {"cost": 0, "role": "knight", "tier": "elite"}, "envoy": {"role": "envoy", "tier": "elite"},
        "hive": {"cost": 0, "splits_into": {"drone": 4300}},
        "legion": {"cost": 0, "splits_into": {"drone": 270, "archer": 30}},
        "lexicon": {"tags": [(h @h)]}, "glossary": {"tags": [(h @i)]}, "index": {"tags": [(h @j)]},
        "thesaurus": {"tags": [(h @l)]}, (z @z: {"variant_of": "medic", "tier": "veteran", "cost": $@1}))"},
      {"compatibility", R"({"prefer": [(z {"given": @z, "then": #z, "factor": 1000})], "exclude": [(z [@z, #z])]})"},
      {"template", R"({"members": {"drone": 1}})"},
      {"lead", R"({"income_per_s": 1, "ceiling": 1, "cadence_s": 2, "group_size": [2, 4], "limit": 14,
        "modes": {"procedural": 1}, "pool": ["drone", "archer", "knight", "medic", #e, #s]})"},
      {"more_profiles", R"(, "idle": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1000000},
        "mill": {"income_per_s": 1.001, "ceiling": 1000000, "start_credits": 10, "cadence_s": [0.001, 0.016],
          "limit": 40, "pool": [{"enemy": "drone", "weight": 1000, "max_times": 65700}, "archer"]},
        "throng": {"extends": "mill", "limit": 10000, "repeat": 260, "pool": ["drone", "drone"]},
        "hive": {"extends": "mill", "limit": 4300, "pool": ["hive"]},
        "legion": {"extends": "mill", "limit": 300, "pool": ["legion"]},
        "horde": {"extends": "mill", "limit": 5400, "modes": {"single": 1, "procedural": 1}, "group_size": 1100,
          "pool": [{"enemy": "drone", "group_size": 4300}]},
        "bazaar": {"extends": "mill", "start_credits": 100000, "modes": {"procedural": 1}, "group_size": 6,
          "pool": [(z {"enemy": @z, "max_times": 1})]},
        "catalogue": {"extends": "mill", "cadence_s": 1, "promote": ["veteran"],
          "pool": [(z {"enemy": "drone", "when": {"from_s": 5}}), {"enemy": "medic", "weight": 999, "when": {"from_s": 5}}],
          "scale": {"time": [(z [$@1F, $0~2000F])]}})"},
      {"more_stages", R"(, {"name": "mill", "profile": "mill", "boss": {"enemy": "drone", "profile": "mill"}},
        {"name": "hive", "profile": "hive"}, {"name": "legion", "profile": "legion"},
        {"name": "turnover", "profile": "mill", "boss": {"enemy": "stalker", "profile": "idle"}},
        {"name": "catalogue", "profile": "catalogue", "cues": ["patrol", "parade"]}, {"name": "bazaar", "profile": "bazaar"},
        {"name": "horde", "profile": "horde", "encounters": [{"profile": "idle", "for_s": 0.1}],
          "boss": {"enemy": "drone", "count": 4300, "profile": "idle"}},
        {"name": "throng", "profile": "throng", "boss": {"enemy": "envoy", "profile": "idle", "after": "throng"}},
        {"name": "court", "profile": "throng", "boss": {"enemy": "envoy", "count": 270, "profile": "idle"}})"},
      {"more_cues", R"(, "parade": {"members": {"drone": 300}, "at_s": 20},
        "patrol": {"members": {"drone": 1}, "anchor": "gate", "patrol": {"route_m": [(z [0, $@0, 0])], "pause_s": 0}})"},
      {"more_anchors", R"(, "gate": {"pos_m": [0, 0, 0], "radius_m": 1})"},
      {"stage", R"({"name": @g, "profile": #p, "cues": ["c0"]})"},
      {"cue", R"({"members": {"archer": 2}})"},
      {"meter", R"("max": 9, "host": true)"},
      {"timetable", R"([{"periods_s": [(w 0.001)]}])"},
      {"maybe_command", R"({"skills": {(d @d: {"decision_s": 1, "traps": 1})}, "retreat_ratio": 1000, "regroup_m": 20,
        "scattered": 0.5, "explore_s": 2, "bait_from": 258, "bait_share": 0.9, "trap_s": 2, "order_s": 1,
        "spacing_by": {"meter": "calm", "rows": [[9, 100000]]}})"}};
}

void wait_ms(Host& host, Int ms) { host.send(input::Advance{Millis{ms}}); }

/// Begins the stage with one player, who lives and can be reached.
void begin_alone(Host& host, std::string stage, Int force = 1) {
  host.send(input::Party{{{lone_player, LifeId{}, true, host.grid().origin, AreaId{}, force}}});
  host.start(std::move(stage));
}

void place_head(Host& host, Random& random) {
  if (const auto& request = host.state().request)
    host.send(input::Placed{request->id, lattice_point(host.grid(), random)});
}

void buy_and_place(Host& host, Random& random, Int count) {
  for (; count > 0; --count) {
    wait_ms(host, 16);
    place_head(host, random);
  }
}

void enter(Host& host, Random& random, std::size_t bodies) {
  std::vector<Position> positions(bodies);
  for (Position& pos : positions) pos = lattice_point(host.grid(), random);
  host.send(input::BossEntered{host.state().stage.value().number, std::move(positions)});
}

/// Every enemy sees the whole party, and attacks one of it.
void all_attack(Host& host, std::size_t most) {
  wait_ms(host, 2000);
  std::vector<PlayerId> players;
  for (const PartyMember& member : host.state().party) players.push_back(member.player.id);
  std::vector<input::View> views;
  for (const Enemy& enemy : host.state().enemies) views.push_back({enemy.body.id, {}, players, players});
  host.send(input::Observe{views});
  for (std::size_t index = 0; index < std::min(views.size(), most); ++index)
    host.send(input::Attack{views[index].id, players.at(0)});
  wait_ms(host, 1);
}

/// A member of the largest squad sees the player so many times in one view, and then tells the others.
void stare(Host& host, PlayerId player, Int sightings) {
  const auto& groups = host.state().groups;
  const auto largest = std::ranges::max_element(groups, {}, [](const Group& group) { return group.squad.size(); });
  if (largest == groups.end() || largest->squad.empty()) return;
  host.send(input::Observe{{{largest->squad.back(), {}, std::vector<PlayerId>(index_of(sightings), player)}}});
  wait_ms(host, host.pack().squads.report.value);
}

/// Each report has a serial that a narrower counter would put before the last one's. Then two inputs are as long.
void vigil(Host& host, Random& random) {
  begin_alone(host, "g0");
  buy_and_place(host, random, 200);
  for (const Int sightings : {1, 130, 130, 33'000, 32'276, 33'000, 33'000}) stare(host, lone_player, sightings);
  // Only the last of these views and positions counts.
  std::vector<input::View> views(beyond_16_bits);
  views.back() = {EnemyId{1}, {}, {lone_player}};
  host.send(input::Observe{std::move(views)});
  std::vector<Position> positions(beyond_16_bits);
  positions.back().y = limits::coordinate.value + 1;
  host.send(input::BossEntered{1, std::move(positions)});
  host.improvise(Focus::fighting, 300);
}

/// Players come and go, and are remembered, so two enemies know of many more than can be connected. Then they forget.
void turnover(Host& host, Random& random) {
  constexpr Int force = 9989; // that of them all, in thousandths, is just over 2^32
  const auto meet = [&](Int id) {
    const PlayerId player{id};
    host.send(input::Party{{{player, LifeId{id}, true, lattice_point(host.grid(), random), AreaId{id}, force}}});
    host.send(input::Observe{{{EnemyId{1}, {}, {player}}, {EnemyId{2}, {}, {player}}}});
    wait_ms(host, 1);
  };
  begin_alone(host, "turnover");
  buy_and_place(host, random, 1);
  enter(host, random, 1);
  wait_ms(host, 2000);
  for (Int id = -215; id < 215; ++id) meet(id);
  for (const Int ms : {1000, 60'000}) wait_ms(host, ms);
  for (const Int id : {215, 214, 0}) meet(id);
}

/// The pack has over 256 each of pool entries, promotions, rows of income, rules and rations, a route and a cue
/// that are as long, and over 65,536 labels.
void catalogue(Host& host, Random& random) {
  begin_alone(host, "catalogue");
  wait_ms(host, 1);
  if (host.state().request) host.send(input::Placed{host.state().request->id, {}});
  for (Int turn = 0; turn < 360; ++turn) wait_ms(host, turn < 320 ? 40 : 1000);
  for (Int visit = 0; visit < 2; ++visit) {
    host.start("bazaar");
    buy_and_place(host, random, 16);
    wait_ms(host, 3000);
  }
}

/// A squad of hundreds explores, sets a trap, obeys orders, and is more and more scattered.
void legion(Host& host, Random& random) {
  begin_alone(host, "legion");
  buy_and_place(host, random, 1);
  host.send(input::Killed{EnemyId{1}});
  wait_ms(host, 2000);
  host.send(input::Order{Directive::attack});
  wait_ms(host, 1);
  stare(host, lone_player, 1);
  for (Int turn = 0; turn < 6; ++turn) wait_ms(host, 1000);
  for (const Int scattered : {100, 150, 152, 290}) {
    std::vector<input::View> views;
    for (Int index = 0; index < 300; ++index) {
      Position pos = host.grid().origin;
      if (index < scattered) pos.y += index % 2 == 0 ? 50'000 : -50'000;
      views.push_back({EnemyId{index + 2}, pos});
    }
    host.send(input::Observe{std::move(views)});
    wait_ms(host, 2000);
  }
  all_attack(host, 1);
  host.improvise(Focus::fighting, 300);
}

/// Hundreds of elites are guests of one squad, and support its one member.
void court(Host& host, Random& random) {
  begin_alone(host, "court");
  buy_and_place(host, random, 1);
  enter(host, random, 270);
  all_attack(host, 0);
  host.skirmish();
  host.clear();
  host.skirmish();
}

/// There are over a thousand groups, and one elite joins and supports hundreds of them.
void throng(Host& host, Random& random) {
  begin_alone(host, "throng");
  buy_and_place(host, random, 1030);
  enter(host, random, 1);
  all_attack(host, 310);
  host.improvise(Focus::fighting, 100);
}

/// Thousands are bought in one group, wait in the queue and expire. Then thousands enter as a boss.
void horde(Host& host, Random& random) {
  begin_alone(host, "horde");
  for (const Mode mode : {Mode::procedural, Mode::single}) host.send(input::Advance{Millis{16}}, Rolls{.mode = mode});
  const Millis expiry = host.pack().arrival.expiry;
  buy_and_place(host, random, 20);
  // A member of the older group goes to the back, and expires from there.
  wait_ms(host, 1);
  if (host.state().request) host.send(input::PlacementFailed{host.state().request->id});
  wait_ms(host, (expiry + Millis{17} - host.state().now).value);
  enter(host, random, 4300);
  wait_ms(host, 1);
  host.kill();
  host.reset();
}

/// Thousands are born of one death. They are one squad, which hears of a player, and then sees for itself.
void hive(Host& host, Random& random) {
  begin_alone(host, "hive", 10'000);
  buy_and_place(host, random, 1);
  host.send(input::Killed{EnemyId{1}});
  stare(host, lone_player, 1);
  host.send(input::Meter{"calm", 9}); // its formation is now wider than 32 bits
  host.send(input::Order{Directive::regroup});
  all_attack(host, 1);
  host.send(input::Killed{EnemyId{4300}});
  host.start("g0");
}

/// Each turn of the mill buys a group and requests its placement. Most members expire, and the others fight and die.
void turn_the_mill(Host& host, Random& random) {
  const bool is_frame = !host.state().request || host.pack().arrival.expiry > Millis{100'000};
  wait_ms(host, is_frame ? 16 : host.pack().arrival.expiry.value + 1);
  if (!random.one_in(5)) return;
  place_head(host, random);
  if (random.one_in(8)) all_attack(host, 1);
  if (host.state().enemies.size() > 1) host.send(input::Killed{host.state().enemies.back().body.id});
}

/// The counts of starts, enemies, groups and requests all pass 16 bits, and then a long fight uses the high ids.
void marathon(Host& host, Random& random) {
  for (Int starts = 0; starts < beyond_16_bits; starts += 3) {
    host.send(input::StartStage{"mill", 1});
    host.send(input::Reset{});
  }
  begin_alone(host, "mill");
  enter(host, random, 1); // the boss lives through it all
  for (Int turn = 0; turn < beyond_16_bits; ++turn) turn_the_mill(host, random);
  host.open();
  for (Int spell = 0; spell < 12; ++spell) host.improvise(spell % 3 == 2 ? Focus::buying : Focus::fighting, 1000);
}

} // namespace

Recipe long_run(Int index, Random& random) {
  constexpr std::array<void (*)(Host&, Random&), long_run_count> runs{vigil,  turnover, catalogue, court,   legion,
                                                                      throng, horde,    hive,      marathon};
  Grid grid = some_grid(random, Focus::fighting);
  grid.tick_ms = grid.unit_mm = 1000;
  grid.reach = 5;
  grid.epoch_ms = grid.stages_skipped = 0;
  grid.origin = {-90'000'000, 70'000'000, 80'000'000};
  const bool is_catalogue = runs.at(index_of(index)) == catalogue;
  grid.rows['z'] = is_catalogue ? 300 : 1;
  grid.rows['h'] = is_catalogue ? beyond_16_bits / 4 : 1;
  grid.rows['w'] = 256;
  Patterns patterns = patterns_of_long_runs();
  patterns.merge(patterns_for(Focus::fighting, random));
  return {grid, patterns, runs.at(index_of(index))};
}

} // namespace muster::conformance::edges
