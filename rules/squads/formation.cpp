#include "formation.hpp"

#include "engagement.hpp"
#include "sight.hpp"

#include <algorithm>

namespace muster::rules {

Position place_in_formation(const Group& group, Position centre, Int rank) {
  if (!group.manoeuvre) return centre;
  const Int size = std::ssize(group.squad);
  const Int columns = square_root(size - 1) + 1;
  const Int rows = (size + columns - 1) / columns;
  const auto offset = [&](Int place, Int count) {
    return (2 * place - count + 1) * group.manoeuvre->spacing.value / 2;
  };
  return clamped({centre.x + offset(rank % columns, columns), centre.y, centre.z + offset(rank / columns, rows)});
}

std::optional<Intent> obey_command(const Turn& turn, const Group& group, const Enemy& enemy, Int rank,
                                   const Knowledge* target) {
  if (!group.manoeuvre || !turn.pack.tactics.command) return std::nullopt;
  const Manoeuvre& manoeuvre = *group.manoeuvre;
  const Position place = place_in_formation(group, manoeuvre.pos, rank);
  switch (manoeuvre.state) {
  case SquadState::idle: return stand(enemy, target);
  case SquadState::exploring:
  case SquadState::regrouping: return Intent{Goal::march, place};
  case SquadState::retreating: return Intent{Goal::withdraw, place};
  case SquadState::setting_trap: return Intent{Goal::ambush, place};
  case SquadState::baiting:
    if (rank >= std::max<Int>(scale_down(std::ssize(group.squad), turn.pack.tactics.command->bait_share), 1))
      return Intent{Goal::ambush, place};
    // The bait shows itself, and then leads the way back.
    if (target != nullptr && in_sight(turn, *target)) return Intent{Goal::withdraw, place, target->player};
    return Intent{Goal::march, manoeuvre.contact};
  case SquadState::engaging: break;
  }
  const bool is_pinned = manoeuvre.posture == Posture::hold_position && now(turn) >= manoeuvre.forced_until;
  return is_pinned ? std::optional(stand(enemy, target)) : std::nullopt;
}

} // namespace muster::rules
