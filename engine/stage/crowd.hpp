// Moves enemies: walkers with DetourCrowd, flyers along swept paths. A crowd belongs to one thread.
#pragma once

#include "stage.hpp"

namespace muster::stage {

/// Walkers of the same shape keep apart. Walkers of different shapes, and flyers, pass through each other.
class Crowd {
public:
  static constexpr Int max_agents = 1000;

  explicit Crowd(const Stage& stage);
  ~Crowd();

  /// A walker starts at the nearest point of its navmesh. False, and nothing is added, if none is within 5 m, the id
  /// is taken or the crowd is full.
  bool add(EnemyId id, BodyId body, Position pos);

  /// This, `set_goal` and `stop` ignore an id that is not in the crowd.
  void remove(EnemyId id);

  /// Heads for the goal, or the nearest point that it can reach, at its body's speed. Cheap to repeat at every step: a
  /// new path is sought only when the goal has moved by a tenth of the distance to it.
  void set_goal(EnemyId id, Position goal);
  void stop(EnemyId id);

  /// A step longer than 125 ms is taken in parts.
  void step(Millis time);

  [[nodiscard]] std::optional<Position> position(EnemyId id) const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace muster::stage
