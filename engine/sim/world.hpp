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
  Summoner summoner;
};

struct World : Host {
  World(const Pack& given_pack, const stage::Stage& given_stage, const Plan& given_plan, std::uint64_t seed,
        const Observer& given_observer);

  void apply(const Event& event) override;
  void gather_party() override;
  bool enter_boss(const Boss& boss) override;

  const stage::Stage& stage;
  stage::StageQuery query;
  stage::Crowd crowd;
  std::optional<event::PlacementRequested> request;
  std::vector<Bot> bots;
  std::map<EnemyId, SimEnemy> enemies;
  std::map<GroupId, stage::BodyId> leaders; ///< the body of each group's first birth
  std::optional<GroupId> boss_group;
  stage::Areas areas;
  Millis next_areas;
  Millis next_split;
  Millis next_islands;
  HostLog log;
};

inline stage::BodyId body_of(const Pack& pack, KindId kind) { return stage::BodyId{number_of(pack.kinds[kind].body)}; }

inline const Role& role_of(const Pack& pack, KindId kind) { return pack.roles[pack.kinds[kind].role]; }

/// Players are numbered from 1.
inline Bot& bot_of(World& world, PlayerId id) { return world.bots[index_of(id) - 1]; }

// bots.cpp
void move_bots(World& world, Millis elapsed);
void send_party(World& world);

// enemies.cpp
void move_enemies(World& world);
void retire_stuck_enemies(World& world);

// sight.cpp
void observe(World& world);

// combat.cpp
void fight(World& world, Millis elapsed);

// births.cpp
void answer_request(World& world);

} // namespace muster::sim
