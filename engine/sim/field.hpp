// A match in play: the world that the host keeps round the director. For this folder's own use.
#pragma once

#include "engine/stage/areas.hpp"
#include "engine/stage/crowd.hpp"
#include "match.hpp"

#include <map>

namespace muster::sim {

inline constexpr Millis frame{100};

/// A scripted player.
struct Hero {
  Player player;
  stage::Path path;
  bool alone = false; ///< it goes its own way, and does not follow the leader
  Millis next_thought;
  Int wounds = 0;
  Millis heals_at;
  Millis respawns_at;
  std::optional<EnemyId> target; ///< what it is shooting at
  std::optional<EnemyId> quarry; ///< the nearest that it sees, however far
};

/// A living enemy's body.
struct Foe {
  KindId kind{};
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
};

enum class Act { exploring, boss_fight, leaving };

struct Campaign {
  StageId stage{};
  Int number = 1;
  Act act = Act::exploring;
  Millis act_ends;
  std::size_t scripted = 0; ///< how much of the plan's script has been played
  Millis wandered_at;
};

struct Field {
  Field(const Pack& its_pack, const stage::Stage& its_stage, const Plan& its_plan, std::uint64_t seed,
        const Observer& its_observer);

  const Pack& pack;
  const stage::Stage& stage;
  const Plan& plan;
  const Observer& observer;
  engine::Run run;
  stage::Scout scout;
  stage::Crowd crowd;
  Pcg32 random;

  engine::Totals totals;
  Int inputs = 0;
  bool stopped = false; ///< by the observer
  std::optional<event::PlacementRequested> request;
  std::vector<Hero> heroes;
  std::map<EnemyId, Foe> foes;
  std::optional<GroupId> boss_group;
  stage::Areas areas;
  Millis next_areas;
  Millis next_muster;
  Millis next_islands;
  Campaign campaign;
  Credits cheapest; ///< the least cost above 0, which is the measure of toughness
  HostLog log;
};

inline Millis now(const Field& field) { return field.totals.t; }

inline bool chance(Field& field, Factor odds) { return draw_in(field.random, {1, unit_factor.value}) <= odds.value; }

inline Millis some_time(Field& field, Range<Int> ms) { return {draw_in(field.random, ms)}; }

inline stage::BodyId body_of(const Pack& pack, KindId kind) { return stage::BodyId{number_of(pack.kinds[kind].body)}; }

inline const Role& role_of(const Pack& pack, KindId kind) { return pack.roles[pack.kinds[kind].role]; }

/// Players are numbered from 1.
inline Hero& hero_of(Field& field, PlayerId id) { return field.heroes[index_of(id) - 1]; }

/// Gives the director one input, and makes the world follow its events.
Events tell(Field& field, Action action);

// heroes.cpp
void gather_at_start(Field& field);
void move_heroes(Field& field, Millis elapsed);
void tell_party(Field& field);

// foes.cpp
void follow(Field& field, const Event& event);
void move_foes(Field& field);
void retire_the_stuck(Field& field);

// sight.cpp
void observe(Field& field);

// combat.cpp
Credits cheapest_cost(const Pack& pack);
Millis full_health(const Field& field, KindId kind, BirthSource source);
void fight(Field& field, Millis elapsed);

// births.cpp
void answer_request(Field& field);
/// False if it has no place.
bool bring_boss(Field& field, const Boss& boss);

// campaign.cpp
void begin_stage(Field& field, StageId stage, Int number);
void run_campaign(Field& field);

} // namespace muster::sim
