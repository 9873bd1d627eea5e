#include "encounters.hpp"

#include "arrival.hpp"
#include "cues.hpp"
#include "directors.hpp"

#include <algorithm>

namespace muster::rules {

void run_encounters(Turn& turn) {
  StageInPlay& stage = *turn.state.stage;
  const std::vector<Encounter>& encounters = turn.pack.stages[stage.id].encounters;
  for (std::size_t index = 0; index < encounters.size(); ++index) {
    const Encounter& encounter = encounters[index];
    const DirectorId id = encounter_director(index);
    if (const DirectorState* running = find_director(turn.state, id)) {
      if (!encounter.lasts || now(turn) - running->started_at < *encounter.lasts) continue;
      forfeit_pending_of(turn, index);
      stop_directors(turn, [index](DirectorId other) { return encounter_of(other) == index; });
    } else if (std::ranges::count(stage.encounters, id) == 0 && !cues_are_held(turn) &&
               is_due(turn, encounter.at, encounter.when, encounter.anchor, encounter.near)) {
      stage.encounters.push_back(id);
      start_encounter(turn, id, encounter.profile);
    }
  }
}

} // namespace muster::rules
