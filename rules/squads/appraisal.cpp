#include "appraisal.hpp"

#include "../phases/roster.hpp"
#include "sight.hpp"

#include <map>

namespace muster::phases {

Appraisal appraise(Turn& turn, const Group& group, Length regroup) {
  Appraisal field{.size = std::ssize(group.squad)};
  Position sum;
  std::map<PlayerId, Sighting<Int>> latest;
  for (const EnemyId id : group.squad) {
    const Enemy& member = *find_enemy(turn.state, id);
    sum = {sum.x + member.pos.x, sum.y + member.pos.y, sum.z + member.pos.z};
    for (const Knowledge& known : member.knows) {
      if (!remembered(known.latest, now(turn), turn.pack.squads.memory)) continue;
      latest[known.player] = merge(latest[known.player], known.latest);
    }
  }
  field.centre = {sum.x / field.size, sum.y / field.size, sum.z / field.size};

  for (const EnemyId id : group.squad) {
    if (!within(find_enemy(turn.state, id)->pos, field.centre, regroup)) ++field.scattered;
  }
  for (const auto& [player, sighting] : latest) {
    field.known_force += sighting.force;
    const Position place = place_of(sighting);
    if (!field.contact || distance_squared(place, field.centre) < distance_squared(*field.contact, field.centre)) {
      field.contact = place;
    }
  }
  return field;
}

} // namespace muster::phases
