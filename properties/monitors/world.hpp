// The state of a run according to its trace. The monitors keep it, and generated hosts read it to choose their inputs.
#pragma once

#include "leeway.hpp"
#include "rules/event.hpp"
#include "rules/input.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace muster::properties {

/// The enemies of one purchase, one release of a cue, one summon or one boss, with their descendants. It ends with its
/// last member.
struct Squad {
  GroupId id{};
  Millis bought_at;
  std::optional<AreaId> area;     ///< forgotten when the party changes, since the recipient may then change
  std::optional<Position> centre; ///< of the footprint
  std::optional<Millis> shared_at;
  Int pending = 0;
  std::optional<AnchorId> anchor;
  std::optional<CueId> cue;
  bool of_boss = false;
  std::vector<EnemyId> members; ///< only those that are alive
  std::vector<EnemyId> guests;  ///< the elites of other squads that have joined this one
  std::optional<Assignment> assignment;
  Millis assigned_at;
  std::optional<event::SquadChanged> state;
  std::optional<PlayerId> recipient; ///< kept only under an `area_share`
  DirectorId director = lead_director;
  bool summoned = false;
};

struct KnownSighting {
  PlayerId player{};
  EnemyId observer{};
  LifeId life{};
  Position pos;
  Millis at;
  Int serial = 0; ///< higher for a newer sighting
  Int force = 1;
  bool through_guest = false;    ///< a guest carried the sighting on its way to this enemy
  Millis pursuit_until{-1};      ///< when this enemy's pursuit of the player ends
  bool pursuit_in_doubt = false; ///< a report came within the leeway of that end, so any later one may renew it
};

/// An elite's place as a guest in another squad.
struct GuestTie {
  std::shared_ptr<Squad> squad;
  Millis since;
};

struct InSight {
  PlayerId player{};
  bool clear_shot = false;
};

struct LivingEnemy {
  EnemyId id{};
  KindId kind{};
  std::shared_ptr<Squad> squad;
  Position pos;
  Millis ready_at;
  Credits pressure;
  std::optional<Millis> attacked_at;
  Int observation = 0; ///< the number of the `observe` that set the next three fields
  std::vector<InSight> sight;
  std::vector<EnemyId> unseen_allies;
  bool watched = false;
  std::optional<IslandId> island;
  std::vector<KnownSighting> known; ///< at most one for each player
  bool has_reported = false;
  std::vector<GuestTie> ties;
  bool tie_changed = false; ///< it was reassigned, or joined or left a squad, since its birth or last attack
  std::vector<EnemyId> supports;
  std::vector<EnemyId> supporters;
  std::optional<Intent> intent;
};

struct PendingMember {
  EnemyId id{};
  KindId kind{};
  std::shared_ptr<Squad> squad;
};

struct OpenRequest {
  RequestId id{};
  EnemyId member{};
  AreaId area{};
};

struct SavedChoice {
  Choice choice;
  Millis drawn_at;
  Int bought = 0; ///< how many times in a row
};

/// What has happened since the last opportunity, or since the wait for the first began.
struct Interval {
  Range<Millis> due; ///< where the next opportunity lies; one moment if the cadence was rolled
  bool after_boss_entry = false;
  bool after_no_room = false;
  bool kill = false;
};

/// The lead, a side director or an encounter. Only the lead can be without a profile.
struct Director {
  DirectorId id = lead_director;
  std::optional<ProfileId> profile;
  Millis started_at;
  Credits bank;
  Interval interval;
  std::optional<SavedChoice> saving;
};

/// A purchase names its followers' kinds and not their pool entries. Where entries of one kind have different rations,
/// the monitors know only a range.
struct RationTaken {
  Range<Millis> cools_until;
  Range<Int> times; ///< in this stage
};

struct BossEntry {
  Millis at;
  Int births = 0;                   ///< purchased births inside the entry window
  std::optional<std::size_t> phase; ///< the last of the boss's `phases` that has started
};

struct CueState {
  CueId id{};
  bool fired = false;
  std::vector<KindId> owed;
  Millis retry_at;
  bool waits = false; ///< for an opportunity, since its last try left it owing
};

using MeterValues = std::vector<Int>; ///< one value for each meter

struct Meters {
  MeterValues actual;
  MeterValues reported;         ///< as the events have reported them
  MeterValues without_feedback; ///< as they would be if neither kills nor the game had moved them
  MeterValues without_kills;    ///< as they would be if no ordinary enemy had been killed
};

struct World {
  const Pack* pack = nullptr;
  DifficultyId difficulty{};
  std::vector<Int> peaks; ///< for each kind, the most enemies that it can split into at once
  Leeway leeway{};

  Millis now;
  std::vector<Player> party;
  std::map<PlayerId, Int> passed_over; ///< how many purchases in a row have gone to other areas
  std::optional<StageId> stage;
  Int stage_number = 0;
  Millis stage_started_at;
  std::optional<BossEntry> boss_entry; ///< in this stage
  std::vector<CueState> cues;
  Meters meters;
  Millis drift_ahead; ///< how far beyond `now` the meters have drifted, within the leeway

  std::vector<Director> directors{Director{}}; ///< by id, so the lead is first
  std::vector<bool> encounter_started;         ///< for each encounter of the stage
  std::vector<RationTaken> rations;
  std::optional<Millis> cleared_at;   ///< when a kill last left nobody alive or pending
  Int area_room = limits::population; ///< at an opportunity, the slots of the largest group that some area can take

  std::deque<PendingMember> queue;
  std::optional<OpenRequest> request;
  std::optional<Millis> last_birth; ///< the last birth of a purchased or cued member
  std::deque<LivingEnemy> ordinary; ///< the living outside the boss's family, sorted by id
  std::deque<LivingEnemy> family;   ///< the boss's living family, sorted by id
  std::map<GroupId, std::shared_ptr<Squad>> squads;
  std::vector<EnemyId> attackers;          ///< enemies that may be cooling down; kept only under an attacker cap
  Millis next_deadline = limits::run_time; ///< no intent ends sooner

  std::map<DirectorId, Credits> pending_costs;
  Int slots_freed = 0; ///< by deaths and retirements outside the boss's family, in this stage
  Int committed = 0;   ///< the slots of the pending, and of the living outside the boss's family
  Int family_slots = 0;
  std::vector<Int> by_label; ///< how many living and pending enemies have each label

  EnemyId last_enemy{};
  RequestId last_request{};
  Int observations = 0;
  Millis observed_at;
  Int sightings = 0;

  Director& lead() { return directors.front(); }
  [[nodiscard]] const Director& lead() const { return directors.front(); }
};

World first_world(const Pack& pack, DifficultyId difficulty);

/// Null unless that director runs.
Director* find_director(World& world, DirectorId id);
const Director* find_director(const World& world, DirectorId id);

/// What the director has paid for its pending members.
Credits pending_cost(const World& world, DirectorId id);

/// The slots that one enemy of that kind takes, outside the boss's family.
Int slots_of(const World& world, KindId kind);

/// Adds `count` enemies, living or pending, to the sums of slots and labels. `count` may be negative.
void add_to_counts(World& world, KindId kind, bool in_family, Int count);

/// The place of a living enemy in `ordinary` or `family`.
struct Rank {
  bool in_family = false;
  std::size_t index = 0;
};

std::optional<Rank> rank_of(const World& world, EnemyId id);
const LivingEnemy& enemy_at(const World& world, Rank rank);
LivingEnemy* find_enemy(World& world, EnemyId id);
const LivingEnemy* find_enemy(const World& world, EnemyId id);
void add_enemy(World& world, LivingEnemy enemy, bool in_family);
void remove_enemy(World& world, Rank rank);

/// Null unless the squad has a pending or living member.
Squad* find_squad(const World& world, GroupId id);

const Role& role_of(const World& world, const LivingEnemy& enemy);

/// Null unless the enemy itself sees that player now.
const InSight* own_sight(const World& world, const LivingEnemy& enemy, PlayerId player);

/// Null if the enemy has neither seen nor heard of that player.
const KnownSighting* known_of(const LivingEnemy& enemy, PlayerId player);

inline bool remembered(const World& world, const KnownSighting& seen) {
  return world.now - seen.at <= world.pack->squads.memory;
}

/// The centre of the region that holds the position.
Position region_around(const Pack& pack, Position pos);

/// Whether `tactics.command` gives the squad a state.
bool under_command(const Pack& pack, const Squad& squad);

/// Keeps the monitors' sums within 64 bits, whatever a trace claims.
inline Credits bounded(Credits credits) { return std::clamp(credits, limits::credits * -2, limits::credits * 2); }

/// What the member took from the bank.
Credits paid_for(const Pack& pack, const PendingMember& member);

const PendingMember* find_pending(const World& world, EnemyId id);
void enqueue(World& world, PendingMember member);

/// The squad of the member that the open request is for. A request must be open.
inline Squad& squad_to_place(const World& world) { return *find_pending(world, world.request.value().member)->squad; }

/// Takes a member out of the queue, and closes its request.
std::optional<PendingMember> dequeue(World& world, EnemyId id);

Int alive(const World& world);
const Player* living_player(const World& world, PlayerId id);
bool anyone_lives(const World& world);
bool anyone_reachable(const World& world);
bool anyone_lives_in(const World& world, AreaId area);

/// The present stage's boss, whether or not it has entered. Null if there is none.
const Boss* boss_of(const World& world);

/// Whether the boss has entered, dead or alive by now, and its entry window is still open.
bool entry_window_is_open(const World& world);

/// The end of the entry window, if it is still open and either a boss phase has started inside it, or the boss has died
/// inside one that outlasts it.
std::optional<Millis> held_until(const World& world);

} // namespace muster::properties
