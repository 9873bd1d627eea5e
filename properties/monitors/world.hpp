// A run as its trace tells it: the monitors' own books, and the model that generated hosts look at.
#pragma once

#include "rules/event.hpp"
#include "rules/input.hpp"

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace muster::properties {

/// One purchase, one release of a cue, or the bodies of a boss, with their descendants. It goes with the last of them.
struct Squad {
  GroupId id{};
  Millis bought_at;
  std::optional<AreaId> area;     ///< forgotten when the party changes, since the anchor may then move
  std::optional<Position> centre; ///< of the footprint
  std::optional<Millis> shared_at;
  Int pending = 0;
  std::optional<AnchorId> site;
  std::optional<CueId> cue;
  bool of_boss = false;
  std::vector<EnemyId> members; ///< the living
  std::vector<EnemyId> guests;
  std::optional<Assignment> assignment;
  Millis assigned_at;
  std::optional<event::SquadChanged> state;
};

struct Seen {
  PlayerId player{};
  EnemyId observer{};
  LifeId life{};
  Position pos;
  Millis at;
  Int serial = 0;
  Int force = 1;
  bool through_guest = false; ///< on its way to this holder
  Millis pursuit_until{-1};   ///< of this holder
};

struct Membership {
  std::shared_ptr<Squad> pack;
  Millis since;
};

struct InSight {
  PlayerId player{};
  bool clear_shot = false;
};

struct Body {
  EnemyId id{};
  KindId kind{};
  std::shared_ptr<Squad> squad;
  Position pos;
  Millis ready_at;
  std::optional<Millis> attacked_at;
  Int observation = 0; ///< the `observe` that the next three come from
  std::vector<InSight> sight;
  std::vector<EnemyId> unseen_allies;
  bool watched = false;
  std::optional<IslandId> island;
  std::vector<Seen> known; ///< at most one for each player
  bool has_reported = false;
  std::vector<Membership> ties;
  bool retied = false; ///< since its birth or its last attack
  std::vector<EnemyId> supports;
  std::vector<EnemyId> supporters;
  std::optional<Intent> intent;
};

struct Unborn {
  EnemyId id{};
  KindId kind{};
  std::shared_ptr<Squad> squad;
};

struct OpenRequest {
  RequestId id{};
  EnemyId member{};
  AreaId area{};
};

struct Connected {
  Player player;
  Int passed_over = 0;
};

struct Saving {
  Choice choice;
  Millis drawn_at;
};

/// What has happened since the last opportunity, or since the wait for the first began.
struct Interval {
  Range<Millis> due; ///< where the next opportunity lies; one moment if the cadence was rolled
  bool after_boss_entry = false;
  bool after_no_room = false;
  bool kill = false;
};

struct Entry {
  Millis at;
  Int births = 0; ///< purchased, inside the entry window
};

struct Scripted {
  CueId id{};
  bool fired = false;
  std::vector<KindId> owed;
  Millis retry_at;
};

using Readings = std::vector<Int>; ///< by meter

struct Meters {
  Readings real;
  Readings told;     ///< as the events have it
  Readings unfed;    ///< had neither kills nor the host fed them
  Readings unkilled; ///< had no ordinary enemy been killed
};

struct World {
  const Pack* pack = nullptr;
  DifficultyId difficulty{};
  std::vector<Int> peaks; ///< by kind

  Millis now;
  std::vector<Connected> party;
  std::optional<StageId> stage;
  Int stage_number = 0;
  Millis stage_started_at;
  std::optional<Entry> boss_entry; ///< in this stage
  std::vector<Scripted> cues;
  Meters meters;

  std::optional<ProfileId> profile;
  Millis profile_started_at;
  Credits bank;
  Interval interval;
  std::optional<Saving> saving;

  std::deque<Unborn> queue;
  std::optional<OpenRequest> request;
  std::optional<Millis> last_birth; ///< of a member that was pending
  std::deque<Body> ordinary;        ///< by id
  std::deque<Body> family;          ///< the boss's, by id
  std::map<GroupId, std::shared_ptr<Squad>> squads;
  std::vector<EnemyId> attackers;          ///< all who may still be cooling down; kept only under an attacker cap
  Millis next_deadline = limits::run_time; ///< no intent ends sooner

  Credits pending_cost;
  Int committed = 0;
  Int family_slots = 0;
  std::vector<Int> by_label; ///< living and pending

  EnemyId last_enemy{};
  RequestId last_request{};
  Int observations = 0;
  Millis observed_at;
  Int sightings = 0;
};

World first_world(const Pack& pack, DifficultyId difficulty);

/// Outside the boss's family.
Int slots_of(const World& world, KindId kind);

/// Adds `count` enemies, living or pending, to the sums of slots and labels. It may be negative.
void tally(World& world, KindId kind, bool in_family, Int count);

/// The place of a living enemy in `ordinary` or `family`.
struct Rank {
  bool in_family = false;
  std::size_t index = 0;
};

std::optional<Rank> rank_of(const World& world, EnemyId id);
const Body& body_at(const World& world, Rank rank);
Body* find_body(World& world, EnemyId id);
const Body* find_body(const World& world, EnemyId id);
void add_body(World& world, Body body, bool in_family);
void remove_body(World& world, Rank rank);

/// Null unless it has a pending or living member.
Squad* find_squad(const World& world, GroupId id);

const Role& role_of(const World& world, const Body& body);

/// Null unless it has that player in its own sight now.
const InSight* own_sight(const World& world, const Body& body, PlayerId player);

/// Null if it has neither seen nor heard of that player.
const Seen* known_of(const Body& body, PlayerId player);

/// The centre of the region that holds the position.
Position region_around(const Pack& pack, Position pos);

/// Whether `tactics.command` gives the squad a state.
bool under_command(const Pack& pack, const Squad& squad);

/// What the member took from the bank.
Credits price_of(const Pack& pack, const Unborn& member);

const Unborn* find_unborn(const World& world, EnemyId id);
void enqueue(World& world, Unborn member);

/// Takes a member out of the queue, and closes its request.
std::optional<Unborn> dequeue(World& world, EnemyId id);

Int alive(const World& world);
const Player* living_player(const World& world, PlayerId id);
bool anyone_lives(const World& world);
bool anyone_reachable(const World& world);
bool anyone_lives_in(const World& world, AreaId area);

/// The present stage's, entered or not.
const Boss* boss_of(const World& world);

} // namespace muster::properties
