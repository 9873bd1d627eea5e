// A run as its trace tells it: the monitors' own books, and the model that generated hosts look at.
#pragma once

#include "rules/event.hpp"
#include "rules/input.hpp"

#include <deque>
#include <memory>
#include <optional>
#include <vector>

namespace muster::properties {

/// One purchase, or the bodies of a boss, with their descendants. Its members own it, so it goes with the last of them.
struct Squad {
  GroupId id{};
  Millis bought_at;
  std::optional<AreaId> area;     ///< forgotten when the party changes, since the anchor may then move
  std::optional<Position> centre; ///< of the footprint
  std::optional<Millis> shared_at;
  Int pending = 0;
};

struct Seen {
  PlayerId player{};
  EnemyId observer{};
  LifeId life{};
  Position pos;
  Millis at;
  Int serial = 0;
};

struct InSight {
  PlayerId player{};
  LifeId life{};
  bool clear_shot = false;
};

struct Body {
  EnemyId id{};
  KindId kind{};
  std::shared_ptr<Squad> squad;
  Position pos;
  Millis ready_at;
  std::optional<Millis> attacked_at;
  Int observation = 0; ///< the `observe` that `sight` comes from
  std::vector<InSight> sight;
  std::vector<Seen> known; ///< at most one for each player
  bool has_reported = false;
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

struct World {
  const Pack* pack = nullptr;
  DifficultyId difficulty{};
  std::vector<Int> peaks; ///< by kind

  Millis now;
  std::vector<Connected> party;
  std::optional<StageId> stage;
  Int stage_number = 0;
  std::optional<Entry> boss_entry; ///< in this stage

  std::optional<ProfileId> profile;
  Credits bank;
  Interval interval;
  std::optional<Saving> saving;

  std::deque<Unborn> queue;
  std::optional<OpenRequest> request;
  std::optional<Millis> last_birth; ///< of a purchased member
  std::deque<Body> ordinary;        ///< by id
  std::deque<Body> family;          ///< the boss's, by id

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
void add_body(World& world, Body body, bool in_family);
void remove_body(World& world, Rank rank);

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
