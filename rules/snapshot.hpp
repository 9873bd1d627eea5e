// The whole state of a run, as a plain value.
#pragma once

#include "event.hpp"
#include "input.hpp"
#include "kernel/sighting.hpp"
#include "kernel/ticket.hpp"
#include "random.hpp"
#include "rations.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace muster {

/// A player who has been passed over this many times is served next.
inline constexpr Int longest_wait = 8;

struct PartyMember {
  Player player;
  Int passed_over = 0; ///< purchases in a row that went to another area

  bool operator==(const PartyMember&) const = default;
};

/// The part of an enemy that exists from its purchase to its death, whether it is pending or alive.
struct Body {
  EnemyId id{};
  KindId kind{};
  GroupId group{};
  Ticket<Int> ticket;
  Credits pressure; ///< its weight in the choice of an area: its cost, or a descendant's even share of its parent's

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

/// What one enemy knows of one player.
struct Knowledge {
  PlayerId player{};
  Sighting<Int> latest; ///< the enemy's own sighting, or a report
  std::optional<Sight> sight;
  std::optional<Position> earlier{}; ///< the last other place known of the same life, which gives a heading
  Millis pursuit_until{-1};          ///< the enemy pursues the player before this time

  bool operator==(const Knowledge&) const = default;
};

/// An elite's cooperation with a squad that is not its own.
struct Tie {
  GroupId group{};
  Millis since;

  bool operator==(const Tie&) const = default;
};

/// The direction from which an enemy that holds a range faces its target.
struct Lane {
  Int bearing = 0; ///< from its target
  Millis until;

  bool operator==(const Lane&) const = default;
};

/// How far an enemy is along a patrol's route.
struct PatrolProgress {
  Int point = 0;
  std::optional<Millis> paused_until;

  bool operator==(const PatrolProgress&) const = default;
};

struct Enemy {
  Body body;
  Position pos;
  Millis ready_at;
  Millis cooled_at;
  std::vector<Knowledge> knows; ///< by player id

  // As the host last said.
  std::optional<IslandId> island;
  std::vector<EnemyId> unseen_allies;
  bool watched = false;

  std::vector<Tie> ties;             ///< the squads that it has joined, in order of joining
  std::vector<EnemyId> supports;     ///< the allies whom it supports, in order of starting
  std::vector<EnemyId> supported_by; ///< those who support it, in order of starting
  std::optional<Intent> intent;      ///< as last announced
  std::optional<Lane> lane;
  PatrolProgress patrol;

  bool operator==(const Enemy&) const = default;
};

/// A squad's state under `Tactics::command`.
struct Manoeuvre {
  SquadState state = SquadState::idle;
  Position pos;     ///< where the state takes the squad
  Position contact; ///< where a player was last known to be
  Length spacing;
  Posture posture = Posture::offensive;
  Millis since;
  Millis next_decision;
  std::optional<Directive> order; ///< given, and not yet taken up
  Millis forced_until;
  bool weighed_trap = false; ///< it has decided for or against a trap during this contact
  Pcg32 random;

  bool operator==(const Manoeuvre&) const = default;
};

/// One purchase, one release of a cue, one summon, or the bodies of a boss, with their descendants. Its living members
/// are a squad.
struct Group {
  GroupId id{};
  std::optional<PlayerId> recipient; ///< the player to whom it is sent; a boss has none
  std::optional<Position> origin;    ///< of its first birth
  Credits pressure;                  ///< of its pending and living members
  Int members = 0;                   ///< pending and living
  std::vector<EnemyId> squad;        ///< the living, ascending
  bool has_news = false;             ///< a member may know something that another does not
  Millis next_report;
  std::vector<EnemyId> guests; ///< the elites that cooperate with it, ascending
  std::optional<Assignment> assignment;
  Millis next_refresh;
  std::optional<AnchorId> anchor; ///< where it is born, in place of the ring
  std::optional<CueId> cue;
  std::optional<Manoeuvre> manoeuvre;
  DirectorId director = lead_director; ///< whose purse issued its members' tickets
  bool summoned = false;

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
  Int bought = 0; ///< how often it has been bought since it was drawn; below the profile's `repeat`

  bool operator==(const SavedChoice&) const = default;
};

struct CueInPlay {
  CueId id{};
  bool fired = false;       ///< false again while it sleeps
  std::vector<KindId> owed; ///< members that are neither pending, living nor dead
  Millis retry_at;
  bool waits = false; ///< its last try left it owing, and the next is at an opportunity

  bool operator==(const CueInPlay&) const = default;
};

struct StageInPlay {
  StageId id{};
  Int number = 1;
  bool boss_entered = false;
  Millis started_at{};
  std::optional<Millis> window_end{};   ///< of the boss's entry window, if a rule of the pack reads it
  Int boss_phases = 0;                  ///< how many of the boss's phases have started or been passed over
  std::optional<Millis> cleared_at{};   ///< when a kill last left nobody alive or pending
  std::vector<DirectorId> encounters{}; ///< those that have started, in order of starting

  bool operator==(const StageInPlay&) const = default;
};

/// The last id of each sort that was issued. Ids are never reused, even after a reset.
struct Issued {
  Int enemy = 0;
  Int group = 0;
  Int request = 0;
  Int sighting = 0;

  bool operator==(const Issued&) const = default;
};

/// What a director has of its own: its purse, the profile that fills it, and the choice that it saves for.
struct DirectorState {
  std::optional<ProfileId> profile;
  Millis started_at; ///< when the profile started
  Purse<Int> purse;
  std::optional<SavedChoice> saved;
  Streams streams;
  DirectorId id = lead_director;

  bool operator==(const DirectorState&) const = default;
};

struct Snapshot {
  std::uint64_t seed = 0;
  DifficultyId difficulty{};
  Issued issued;
  Millis now;
  PopulationState<Int> population;
  DirectorState director;            ///< the lead
  std::vector<DirectorState> others; ///< the side directors and encounters that run, by id; each has a profile
  std::optional<StageInPlay> stage;
  std::optional<Request> request;
  std::vector<PartyMember> party; ///< by player id
  std::vector<Pending> queue;     ///< in order of arrival
  std::vector<Enemy> enemies;     ///< the living, by id
  std::vector<Group> groups;      ///< those with a pending or living member, by id
  std::vector<Int> counted;       ///< for each `max_alive` rule, the living and pending that it matches
  std::vector<Int> meters;
  std::vector<RationUse> rations;       ///< one for each of the pack's
  std::vector<CueInPlay> cues;          ///< in the stage's order
  Posture posture = Posture::offensive; ///< the posture in which new squads start

  /// The squads have nothing to do before this time. It only saves work: 0 is always right.
  Millis squads_due;

  bool operator==(const Snapshot&) const = default;
};

inline Ledger<Int> ledger_of(const Snapshot& state, const DirectorState& director) {
  return {state.now, state.population, director.purse};
}

inline Ledger<Int> ledger_of(const Snapshot& state) { return ledger_of(state, state.director); }

/// Null if no such director runs. The lead is always there. `State` is `Snapshot` or `const Snapshot`.
template <class State> auto* find_director(State& state, DirectorId id) {
  if (id == lead_director) return &state.director;
  const auto found = std::ranges::find(state.others, id, &DirectorState::id);
  return found != state.others.end() ? &*found : nullptr;
}

/// The director's profile as it is now. It must have one.
inline const Profile& profile_of(const Pack& pack, const Snapshot& state, const DirectorState& director) {
  return in_force(pack.profiles[*director.profile], state.stage->number, state.difficulty, std::ssize(state.party));
}

} // namespace muster
