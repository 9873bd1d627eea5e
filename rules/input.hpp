// Everything that the host can tell the director. A list of inputs is a complete recording of a run.
#pragma once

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
};

struct Observe {
  std::vector<View> enemies; ///< an enemy left out sees nobody
};

struct Attack {
  EnemyId id{};
  PlayerId player{};
};

struct Reset {};

} // namespace input

using Action =
    std::variant<input::Party, input::StartStage, input::Advance, input::Placed, input::PlacementFailed, input::Killed,
                 input::Retired, input::BossEntered, input::Observe, input::Attack, input::Reset>;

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
};

struct Input {
  Action action;
  std::optional<Rolls> rolls{};
};

} // namespace muster
