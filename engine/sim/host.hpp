// What a match on a stage and a quick match share: the course of stages and bosses, health, and what enemies ask for.
#pragma once

#include "engine/trace/run.hpp"
#include "plan.hpp"

#include <functional>

namespace muster::sim {

/// Called with each line, in order. Returning false ends the match.
using Observer = std::function<bool(const engine::Line&)>;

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
  Int bosses_without_place = 0;
  Int fights_abandoned = 0;
};

/// When a living enemy asks for its next summon.
struct Summoner {
  std::optional<Millis> next; ///< drawn only for a kind that summons
  std::size_t asked = 0;
};

/// The game's side of a match. The pack and the plan must outlive it.
struct Host {
  Host(const Pack& given_pack, const Plan& given_plan, std::uint64_t seed, Observer given_observer);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  virtual void apply(const Event& event) = 0;
  /// Puts the players at the start of a stage, and tells the director.
  virtual void gather_party() = 0;
  /// Places the boss and tells the director. Returns false if there is no place for the boss.
  virtual bool enter_boss(const Boss& boss) = 0;

  const Pack& pack;
  const Plan& plan;
  Observer observer;
  engine::Run run;
  Pcg32 random;
  Int inputs = 0;
  bool stopped = false; ///< the observer has ended the match
  StageProgress progress;
  Credits cheapest; ///< the lowest cost above 0; an enemy's health is in proportion to its cost over this
};

inline Millis now(const Host& host) { return host.run.snapshot().now; }

inline bool chance(Host& host, Factor odds) { return draw_in(host.random, {1, unit_factor.value}) <= odds.value; }

inline Millis some_time(Host& host, Range<Int> ms) { return {draw_in(host.random, ms)}; }

/// A player with a force of N deals and survives as much damage as N players.
inline Int force_of(const Host& host) { return std::max<Int>(host.plan.behaviour.force.value_or(1), 1); }

inline constexpr Range<Int> split_every_ms{40'000, 80'000}; ///< how often each player decides whether to go alone
inline constexpr Factor visits_anchor{300};                 ///< the chance that a trip leads to an anchor

// host.cpp

/// Gives the director one input, and applies the resulting events to the host.
Events send_input(Host& host, Action action);
/// How long one player of skill 1 must shoot at a newborn enemy.
Millis full_health(const Host& host, KindId kind, BirthSource source);

// powers.cpp

Millis family_health(const Host& host, const Boss& boss);
/// Notes damage to the boss's family, and begins the phases that it makes due. Call it before the kill, if any.
void weaken_boss(Host& host, Millis damage);
/// Absent if every phase has begun.
std::optional<Millis> damage_to_next_phase(const Host& host);
/// Asks for a summon if one is due. No enemy is born or removed by it.
void try_summon(Host& host, EnemyId id, KindId kind, Summoner& summoner);

// stages.cpp

void begin_stage(Host& host, StageId stage, Int number);
void run_stages(Host& host);
/// When `run_stages` next has something to do, unless the boss dies first.
Millis next_in_course(const Host& host);

} // namespace muster::sim
