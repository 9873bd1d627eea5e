// The enemies that a plan does not count. The host retires them at birth, unless their deaths can move a meter.
#pragma once

#include "scripted_host.hpp"

#include <algorithm>
#include <deque>

namespace muster::solver {

class SpareEnemies {
public:
  /// `is_spare` has a flag for each kind, and says what becomes of descendants.
  SpareEnemies(const Pack& pack, ScriptedHost& host, const std::vector<bool>& is_spare);

  void add(EnemyId id);

  /// Adds those born in these events that are of a spare kind, or else all of them.
  void add_births(const Events& events, bool whatever_the_kind = false);

  /// Kills them while that brings a meter nearer to its range, but stops short of making one of `exits` due.
  void kill_towards(const MeterBox& wanted, const std::vector<Exit>& exits = {});

  /// Whether there is more to gain by such kills.
  [[nodiscard]] bool needs_more(const MeterBox& wanted, const std::vector<Exit>& exits) const;

  /// Retires them until the group lacks neither slots nor places under `max_alive`.
  void make_room_for(const Demand& demand, const DirectorState& director);

  void retire_all();

  [[nodiscard]] bool holds(EnemyId id) const { return std::ranges::count(held_, id) > 0; }
  [[nodiscard]] bool empty() const { return held_.empty(); }

private:
  const Pack& pack_;
  ScriptedHost& host_;
  const std::vector<bool>& is_spare_;
  bool kills_score_;
  std::deque<EnemyId> held_;
};

} // namespace muster::solver
