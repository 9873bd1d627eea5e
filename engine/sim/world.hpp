// The state of a simulated match: everything that the host keeps outside the director. Private to this folder.
#pragma once

#include "engine/stage/areas.hpp"
#include "engine/stage/crowd.hpp"
#include "match.hpp"

#include <map>

namespace muster::sim {

inline constexpr Millis frame{100};

/// A scripted player.
struct Bot {
  Player player;
  stage::Path path;
  bool alone = false; ///< true while it roams alone and does not follow the leader
  Millis next_decision;
  Int wounds = 0;
  Millis heals_at;
  Millis respawns_at;
  std::optional<EnemyId> target;       ///< the enemy that it is shooting at
  std::optional<EnemyId> nearest_seen; ///< the nearest enemy that it sees, at any distance
};

/// A living enemy's body.
struct SimEnemy {
  KindId kind{};
  stage::BodyId body{};
  bool of_boss = false;
  Position pos;
  Position facing; ///< a direction
  Millis health;   ///< how long one player of skill 1 must still shoot at it
  Intent intent;
  input::View view; ///< as last observed
  std::optional<IslandId> island;
  Millis next_attack;
  Position stuck_at;
  Millis stuck_since;
  std::optional<Millis> next_summon; ///< drawn only for a kind that summons
  std::size_t summons_asked = 0;
};

enum class Activity { exploring, boss_fight, leaving };

struct BossFight {
  Millis health;  ///< of the whole family at its entry, with the descendants that are still to be born
  Millis damage;  ///< dealt to the family so far
  Int phases = 0; ///< how many the host has begun
};

struct StageProgress {
  StageId stage{};
  Int number = 1;
  Activity activity = Activity::exploring;
  Millis activity_ends;
  std::size_t next_timed = 0; ///< how much of the plan's script has been played
  Millis meters_varied_at;
  BossFight fight;
};

struct World {
  World(const Pack& given_pack, const stage::Stage& given_stage, const Plan& given_plan, std::uint64_t seed,
        const Observer& given_observer);

  const Pack& pack;
  const stage::Stage& stage;
  const Plan& plan;
  const Observer& observer;
  engine::Run run;
  stage::StageQuery query;
  stage::Crowd crowd;
  Pcg32 random;

  Int inputs = 0;
  bool stopped = false; ///< the observer has ended the match
  std::optional<event::PlacementRequested> request;
  std::vector<Bot> bots;
  std::map<EnemyId, SimEnemy> enemies;
  std::optional<GroupId> boss_group;
  stage::Areas areas;
  Millis next_areas;
  Millis next_split;
  Millis next_islands;
  StageProgress progress;
  Credits cheapest; ///< the lowest cost above 0; an enemy's health is in proportion to its cost over this
  HostLog log;
};

inline Millis now(const World& world) { return world.run.snapshot().now; }

inline bool chance(World& world, Factor odds) { return draw_in(world.random, {1, unit_factor.value}) <= odds.value; }

inline Millis some_time(World& world, Range<Int> ms) { return {draw_in(world.random, ms)}; }

inline stage::BodyId body_of(const Pack& pack, KindId kind) { return stage::BodyId{number_of(pack.kinds[kind].body)}; }

inline const Role& role_of(const Pack& pack, KindId kind) { return pack.roles[pack.kinds[kind].role]; }

/// Players are numbered from 1.
inline Bot& bot_of(World& world, PlayerId id) { return world.bots[index_of(id) - 1]; }

/// Gives the director one input, and applies the resulting events to the world.
Events send_input(World& world, Action action);

// bots.cpp
void place_bots_at_start(World& world);
void move_bots(World& world, Millis elapsed);
void send_party(World& world);

// enemies.cpp
void apply_event(World& world, const Event& event);
void move_enemies(World& world);
void retire_stuck_enemies(World& world);

// sight.cpp
void observe(World& world);

// combat.cpp
Credits cheapest_cost(const Pack& pack);
Millis full_health(const World& world, KindId kind, BirthSource source);
void fight(World& world, Millis elapsed);

// powers.cpp
Millis family_health(const World& world, const Boss& boss);
/// Notes damage to the boss's family, and begins the phases that it makes due. Call it before the kill, if any.
void weaken_boss(World& world, Millis damage);
void ask_for_summons(World& world);

// births.cpp
void answer_request(World& world);
/// Places the boss and tells the director. Returns false if the stage has no place for the boss.
bool enter_boss(World& world, const Boss& boss);

// stages.cpp
void begin_stage(World& world, StageId stage, Int number);
void run_stages(World& world);

} // namespace muster::sim
