// The whole state of a run, as a plain value.
#pragma once

#include "event.hpp"
#include "input.hpp"
#include "kernel/sighting.hpp"
#include "kernel/ticket.hpp"
#include "random.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace muster {

struct PartyMember {
  Player player;
  Int passed_over = 0; ///< purchases in a row that went to another area

  bool operator==(const PartyMember&) const = default;
};

/// What an enemy is from its purchase to its death.
struct Body {
  EnemyId id{};
  KindId kind{};
  GroupId group{};
  Ticket<Int> ticket;
  Credits pressure; ///< its cost, or a descendant's even share of its parent's

  bool operator==(const Body&) const = default;
};

struct Pending {
  Body body;
  Millis expires_after;

  bool operator==(const Pending&) const = default;
};

/// An enemy's own view of a player. No report ever becomes one.
struct Sight {
  Millis since;
  bool clear_shot = false;

  bool operator==(const Sight&) const = default;
};

struct Knowledge {
  PlayerId player{};
  Sighting<Int> latest; ///< its own, or a report
  std::optional<Sight> sight;

  bool operator==(const Knowledge&) const = default;
};

struct Enemy {
  Body body;
  Position pos;
  Millis ready_at;
  Millis cooled_at;
  std::vector<Knowledge> knows; ///< by player id

  bool operator==(const Enemy&) const = default;
};

/// One purchase, or the bodies of a boss, with their descendants. Its living members are a squad.
struct Group {
  GroupId id{};
  std::optional<PlayerId> anchor; ///< the player whose area it presses; a boss has none
  std::optional<Position> origin; ///< of its first birth
  Credits pressure;               ///< of its pending and living members
  Int members = 0;                ///< pending and living
  std::vector<EnemyId> squad;     ///< the living, ascending
  bool has_news = false;          ///< a member may know something that another does not
  Millis next_report;

  bool operator==(const Group&) const = default;
};

/// The open request, which is always for the head of the queue.
struct Request {
  RequestId id{};
  AreaId area{};

  bool operator==(const Request&) const = default;
};

struct SavedChoice {
  Choice choice;
  Millis drawn_at;

  bool operator==(const SavedChoice&) const = default;
};

struct StageInPlay {
  StageId id{};
  Int number = 1;
  bool boss_entered = false;

  bool operator==(const StageInPlay&) const = default;
};

/// The last of each that was issued. They outlast stages and resets.
struct Issued {
  Int enemy = 0;
  Int group = 0;
  Int request = 0;
  Int sighting = 0;

  bool operator==(const Issued&) const = default;
};

struct Snapshot {
  std::uint64_t seed = 0;
  DifficultyId difficulty{};
  Issued issued;
  Streams streams;
  Ledger<Int> ledger;
  std::optional<StageInPlay> stage;
  std::optional<ProfileId> profile;
  std::optional<SavedChoice> saved;
  std::optional<Request> request;
  std::vector<PartyMember> party; ///< by player id
  std::vector<Pending> queue;     ///< in order of arrival
  std::vector<Enemy> enemies;     ///< the living, by id
  std::vector<Group> groups;      ///< those with a pending or living member, by id
  std::vector<Int> counted;       ///< for each `max_alive` rule, the living and pending that it matches

  bool operator==(const Snapshot&) const = default;
};

} // namespace muster
