// A role: how one enemy fights, whom it helps, and whom it works with.
#pragma once

#include "ids.hpp"

#include <optional>
#include <string>
#include <vector>

namespace muster {

enum class Stance { close, hold, support };

struct Cooperation {
  Length join;
  Length leave; ///< at least `join`
  Millis dwell;
  Int partners = 1; ///< squads at once; at least 1
  bool reports_back = false;
};

/// Read only for the stance `support`.
struct Support {
  std::optional<std::vector<LabelId>> allies; ///< absent: every enemy of another stance
  Length range;
  Int targets = 1; ///< allies at once
  Int stacks = 1;  ///< the most of this role on one ally
};

/// Where an enemy heads, given where it knows a player to be.
enum class Targeting { direct, ambusher, flanker, shy };

struct Role {
  std::string name;
  Stance stance = Stance::close;
  Range<Length> range;
  Millis cooldown; ///< between two attacks of one enemy
  Millis pursuit;
  std::optional<Cooperation> cooperate;
  Support support;
  Targeting target = Targeting::direct;
  Length lead;                    ///< how far ahead of the player an ambusher or a flanker looks
  Length shy;                     ///< the nearest that a shy enemy comes to a player
  std::optional<Position> corner; ///< where it scatters to; without one it ignores the timetable
};

} // namespace muster
