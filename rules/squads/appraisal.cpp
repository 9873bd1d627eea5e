#include "appraisal.hpp"

#include "../spawning/roster.hpp"
#include "sight.hpp"

#include <map>

namespace muster::rules {

Appraisal appraise(Turn& turn, const Group& group, Length regroup) {
  Appraisal appraisal{.size = std::ssize(group.squad)};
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
  appraisal.centre = {sum.x / appraisal.size, sum.y / appraisal.size, sum.z / appraisal.size};

  for (const EnemyId id : group.squad) {
    if (!within(find_enemy(turn.state, id)->pos, appraisal.centre, regroup)) ++appraisal.scattered;
  }
  for (const auto& [player, sighting] : latest) {
    appraisal.known_force += sighting.force;
    const Position place = place_of(sighting);
    if (!appraisal.contact ||
        distance_squared(place, appraisal.centre) < distance_squared(*appraisal.contact, appraisal.centre)) {
      appraisal.contact = place;
    }
  }
  return appraisal;
}

} // namespace muster::rules
