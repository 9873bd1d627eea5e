// Everything that the host can tell the director. A list of inputs is a complete recording of a run.
#pragma once

#include "directors.hpp"
#include "pack.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace muster {

struct Player {
  PlayerId id{};
  LifeId life{}; ///< changes at each respawn
  bool alive = true;
  Position pos;
  std::optional<AreaId> area; ///< absent where no enemy can reach
  std::optional<Int> force{}; ///< how many enemies it is worth to a squad that weighs a retreat; absent: 1

  bool operator==(const Player&) const = default;
};

namespace input {

struct Party {
  std::vector<Player> players; ///< all who are connected
};

struct StartStage {
  std::string stage;
  Int number = 1; ///< above the present one
};

struct Advance {
  Millis ms;
};

struct Placed {
  RequestId request{};
  Position pos;
};

struct PlacementFailed {
  RequestId request{};
};

struct Killed {
  EnemyId id{};
  std::optional<Position> pos; ///< absent: where it was last known to be

  // For meters that kills feed.
  std::optional<PlayerId> by{};     ///< absent: the nearest living player
  std::optional<bool> in_sight{};   ///< whether it could see that player; absent: as its last observation says
  std::optional<Position> facing{}; ///< a direction; absent: towards that player
};

struct Retired {
  EnemyId id{};
};

struct BossEntered {
  Int number = 1;                  ///< the stage's
  std::vector<Position> positions; ///< one for each body
};

struct View {
  EnemyId id{};
  std::optional<Position> pos;
  std::vector<PlayerId> sees;
  std::vector<PlayerId> clear_shot;
  std::optional<IslandId> island{};     ///< enemies on different islands cannot reach each other; absent: as before
  std::vector<EnemyId> unseen_allies{}; ///< those whom it cannot support for want of a line of sight
  bool watched = false;                 ///< a player can see it, so it may not go to sleep
};

struct Observe {
  std::vector<View> enemies; ///< an enemy left out sees nobody
};

struct Attack {
  EnemyId id{};
  PlayerId player{};
};

struct Reset {};

/// Sets the meter, and then adds to it.
struct Meter {
  std::string meter;
  std::optional<Int> set;
  std::optional<Int> add;
};

struct Order {
  Directive order{};
  std::optional<GroupId> group; ///< absent: every squad under command
};

struct Stance {
  Posture stance{};
  std::optional<GroupId> group; ///< absent: every squad under command, and those to come
};

struct BossPhase {
  Int number = 1; ///< the stage's
  std::string phase;
};

/// A living enemy asks for one of the templates in its kind's `summons`.
struct Summon {
  EnemyId id{};
  std::string premade;
};

} // namespace input

using Action = std::variant<input::Party, input::StartStage, input::Advance, input::Placed, input::PlacementFailed,
                            input::Killed, input::Retired, input::BossEntered, input::Observe, input::Attack,
                            input::Reset, input::Meter, input::Order, input::Stance, input::BossPhase, input::Summon>;

/// An index into the profile's pool or its templates, or the name of one of its templates.
using RolledChoice = std::variant<Int, std::string>;

/// Stated results for a step's draws. One that the step does not draw goes unused; an illegal one voids the input.
struct Rolls {
  std::optional<Millis> cadence;
  std::optional<Mode> mode;
  std::optional<RolledChoice> choice;
  std::optional<Int> size;
  std::optional<std::vector<Int>> members; ///< the pool entries that follow a procedural group's lead
  std::optional<AreaId> area;
  std::optional<Millis> after_purchase{};

  /// The rolls of the other directors. Each names its `director`, and the first for a director counts.
  std::vector<Rolls> others{};
  DirectorId director = lead_director; ///< read only in `others`

  bool operator==(const Rolls&) const = default;
};

struct Input {
  Action action;
  std::optional<Rolls> rolls{};
};

} // namespace muster
