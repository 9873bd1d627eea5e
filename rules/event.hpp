// Everything that the director tells the host.
#pragma once

#include "pack.hpp"

#include <optional>
#include <variant>
#include <vector>

namespace muster {

/// What an opportunity drew: a template, or a lead enemy.
struct Choice {
  Mode mode = Mode::single;
  std::size_t index = 0; ///< into the profile's templates for `premade`, and otherwise into its pool

  bool operator==(const Choice&) const = default;
};

enum class SkipReason { no_area, nothing_on_offer, no_room, max_alive, no_credits, excluded };
enum class RefusalReason { too_near, too_far, outside_footprint };
enum class BirthSource { purchase, boss, descendant };
enum class CancelReason { expired, wipe, stage_change, boss_entry, boss_defeat, reset };
enum class RemovalReason { retired, stage_change, reset };
enum class DenialReason { not_alive, arriving, no_sight, no_clear_shot, cooldown };
enum class IgnoreReason {
  bad_time,
  bad_position,
  illegal_roll,
  too_many_players,
  duplicate_player,
  unknown_stage,
  stale_stage,
  stale_request,
  not_alive,
  boss_family,
  no_boss,
  boss_already_entered,
  wrong_body_count,
};

namespace event {

struct ProfileStarted {
  std::optional<ProfileId> profile;
  bool operator==(const ProfileStarted&) const = default;
};

struct Member {
  EnemyId id{};
  KindId kind{};
  bool operator==(const Member&) const = default;
};

struct Purchased {
  GroupId group{};
  ProfileId profile{};
  Choice choice;
  AreaId area{};
  std::vector<Member> members;
  bool operator==(const Purchased&) const = default;
};

struct Skipped {
  SkipReason reason{};
  ProfileId profile{};
  std::optional<Choice> choice;
  bool operator==(const Skipped&) const = default;
};

struct PlacementRequested {
  RequestId request{};
  EnemyId id{};
  KindId kind{};
  AreaId area{};
  std::optional<Position> near; ///< the footprint's centre, after the group's first birth
  bool operator==(const PlacementRequested&) const = default;
};

struct PlacementRefused {
  RequestId request{};
  RefusalReason reason{};
  bool operator==(const PlacementRefused&) const = default;
};

struct Born {
  EnemyId id{};
  KindId kind{};
  Position pos;
  Millis ready_at;
  BirthSource source{};
  GroupId group{};
  bool operator==(const Born&) const = default;
};

struct Cancelled {
  EnemyId id{};
  CancelReason reason{};
  Credits refund;
  bool operator==(const Cancelled&) const = default;
};

struct Died {
  EnemyId id{};
  bool operator==(const Died&) const = default;
};

struct Removed {
  EnemyId id{};
  RemovalReason reason{};
  bool operator==(const Removed&) const = default;
};

struct Report {
  EnemyId from{};
  EnemyId to{};
  EnemyId observer{};
  PlayerId player{};
  LifeId life{};
  Position pos;
  Millis seen_at;
  bool operator==(const Report&) const = default;
};

struct AttackAllowed {
  EnemyId id{};
  PlayerId player{};
  bool operator==(const AttackAllowed&) const = default;
};

struct AttackDenied {
  EnemyId id{};
  PlayerId player{};
  DenialReason reason{};
  bool operator==(const AttackDenied&) const = default;
};

/// The input changed nothing, and this is its only event.
struct Ignored {
  IgnoreReason reason{};
  bool operator==(const Ignored&) const = default;
};

} // namespace event

using Event = std::variant<event::ProfileStarted, event::Purchased, event::Skipped, event::PlacementRequested,
                           event::PlacementRefused, event::Born, event::Cancelled, event::Died, event::Removed,
                           event::Report, event::AttackAllowed, event::AttackDenied, event::Ignored>;

using Events = std::vector<Event>;

} // namespace muster
