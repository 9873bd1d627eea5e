// Everything that the director tells the host.
#pragma once

#include "directors.hpp"
#include "pack.hpp"

#include <optional>
#include <variant>
#include <vector>

namespace muster {

/// What an opportunity drew: a template, or a lead enemy.
struct Choice {
  Mode mode = Mode::single;
  std::size_t index = 0;                  ///< into the profile's templates for `premade`, and otherwise into its pool
  std::optional<std::size_t> promotion{}; ///< into the pool entry's `promotions`; only for `single`

  bool operator==(const Choice&) const = default;
};

enum class SkipReason {
  no_area,
  nothing_on_offer,
  no_room,
  max_alive,
  no_credits,
  excluded,
  resting,
  rationed,
  too_cheap
};
enum class RefusalReason { too_near, too_far, outside_footprint, outside_anchor };
enum class BirthSource { purchase, boss, descendant, cue, summon };
enum class CancelReason { expired, wipe, stage_change, boss_entry, boss_defeat, reset, phase_change, encounter_end };
enum class RemovalReason { retired, stage_change, reset, slept };
enum class PartingReason { pack_gone, too_far, unreachable };
enum class DenialReason { not_alive, arriving, no_sight, no_clear_shot, cooldown, attacker_cap };
enum class SummonDenial { not_listed, entry_window, not_on_offer, rationed, no_area, no_room, max_alive };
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
  bad_force,
  unknown_meter,
  not_host_meter,
  not_commanded,
  unknown_template,
  unknown_phase,
  stale_phase,
};

enum class Goal {
  wait,      ///< in its reaction window
  advance,   ///< to its squad's region
  guard,     ///< the anchor of its squad's cue
  close,     ///< on a player in sight
  hold,      ///< where it stands
  take_lane, ///< a place in its range band, on a bearing of its own
  pursue,    ///< to where a player was last known to be
  escort,    ///< an ally
  ambush,    ///< ahead of a player, or at its squad's trap
  flank,
  withdraw,
  scatter, ///< to its role's corner
  patrol,  ///< to the next point of its route
  pause,   ///< at a point of its route
  march,   ///< to its place in a formation
};

/// What one enemy means to do.
struct Intent {
  Goal goal = Goal::wait;
  Position pos;
  std::optional<PlayerId> player{};
  std::optional<EnemyId> ally{};
  std::optional<Millis> until{};

  bool operator==(const Intent&) const = default;
};

struct Assignment {
  Objective objective = Objective::hold;
  Position region; ///< its centre

  bool operator==(const Assignment&) const = default;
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
  DirectorId director = lead_director;
  bool operator==(const Purchased&) const = default;
};

struct Skipped {
  SkipReason reason{};
  ProfileId profile{};
  std::optional<Choice> choice;
  DirectorId director = lead_director;
  bool operator==(const Skipped&) const = default;
};

struct PlacementRequested {
  RequestId request{};
  EnemyId id{};
  KindId kind{};
  AreaId area{};
  std::optional<Position> near;            ///< the footprint's centre, after the group's first birth
  std::optional<AnchorId> anchor{};        ///< its disc replaces the ring and the footprint
  std::optional<bool> keep_inner_radius{}; ///< true, or absent: the ring's inner radius binds the anchor too
  /// `near`, for a file that includes <windows.h>, where that word is a macro.
  [[nodiscard]] const std::optional<Position>& footprint_centre() const { return near; }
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
  std::optional<Int> force{}; ///< absent: 1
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

struct Assigned {
  GroupId group{};
  Assignment assignment;
  bool operator==(const Assigned&) const = default;
};

struct Joined {
  EnemyId id{};
  GroupId group{};
  bool operator==(const Joined&) const = default;
};

struct Left {
  EnemyId id{};
  GroupId group{};
  PartingReason reason{};
  bool operator==(const Left&) const = default;
};

struct Intends {
  EnemyId id{};
  Intent intent;
  bool operator==(const Intends&) const = default;
};

struct SupportStarted {
  EnemyId id{};
  EnemyId ally{};
  bool operator==(const SupportStarted&) const = default;
};

/// The death or removal of either ends it too, without this event.
struct SupportEnded {
  EnemyId id{};
  EnemyId ally{};
  bool operator==(const SupportEnded&) const = default;
};

struct MeterChanged {
  MeterId meter{};
  Int value = 0;
  bool operator==(const MeterChanged&) const = default;
};

struct CueFired {
  CueId cue{};
  bool operator==(const CueFired&) const = default;
};

/// Members of a cue that has fired found room, and are pending.
struct Cued {
  CueId cue{};
  GroupId group{};
  AreaId area{};
  std::vector<Member> members;
  bool operator==(const Cued&) const = default;
};

struct SquadChanged {
  GroupId group{};
  SquadState state{};
  Position pos;
  Length spacing;
  bool operator==(const SquadChanged&) const = default;
};

/// A side director or an encounter has started. The lead's starts are `ProfileStarted`.
struct DirectorStarted {
  DirectorId director{};
  ProfileId profile{};
  bool operator==(const DirectorStarted&) const = default;
};

struct DirectorStopped {
  DirectorId director{};
  ProfileId profile{};
  bool operator==(const DirectorStopped&) const = default;
};

/// The whole group that an enemy asked for is pending.
struct Summoned {
  EnemyId id{};
  TemplateId premade{};
  GroupId group{};
  AreaId area{};
  std::vector<Member> members;
  bool operator==(const Summoned&) const = default;
};

struct SummonDenied {
  EnemyId id{};
  TemplateId premade{};
  SummonDenial reason{};
  bool operator==(const SummonDenied&) const = default;
};

} // namespace event

using Event = std::variant<event::ProfileStarted, event::Purchased, event::Skipped, event::PlacementRequested,
                           event::PlacementRefused, event::Born, event::Cancelled, event::Died, event::Removed,
                           event::Report, event::AttackAllowed, event::AttackDenied, event::Ignored, event::Assigned,
                           event::Joined, event::Left, event::Intends, event::SupportStarted, event::SupportEnded,
                           event::MeterChanged, event::CueFired, event::Cued, event::SquadChanged,
                           event::DirectorStarted, event::DirectorStopped, event::Summoned, event::SummonDenied>;

using Events = std::vector<Event>;

} // namespace muster
