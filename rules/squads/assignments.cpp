// Assignments: a squad's objective and region. The region is all that it learns of players it has not seen.
#include "squads.hpp"

#include "../spawning/areas.hpp"
#include "../spawning/roster.hpp"

namespace muster::rules {
namespace {

/// The region of the group's recipient. The boss has no recipient, and presses the region nearest to its first body.
std::optional<Position> region_to_press(Turn& turn, const Group& group) {
  const Position from = find_enemy(turn.state, group.squad.front())->pos;
  std::optional<Position> best;
  for (const PartyMember& member : turn.state.party) {
    if (!reachable(member.player) || (group.recipient && group.recipient != member.player.id)) continue;
    const Position region = region_of(member.player.pos, turn.pack.squads.region);
    if (!best || distance_squared(region, from) < distance_squared(*best, from)) best = region;
  }
  return best;
}

Assignment assignment_of(Turn& turn, const Group& group) {
  if (group.cue && group.anchor && turn.pack.cues[*group.cue].objective != Objective::press) {
    return {turn.pack.cues[*group.cue].objective, turn.pack.anchors[*group.anchor].pos};
  }
  if (const std::optional<Position> region = region_to_press(turn, group)) return {Objective::press, *region};
  if (group.assignment) return {Objective::hold, group.assignment->region};
  return {Objective::hold, region_of(find_enemy(turn.state, group.squad.front())->pos, turn.pack.squads.region)};
}

} // namespace

void assign_squads(Turn& turn) {
  for (Group& group : turn.state.groups) {
    if (group.squad.empty() || !is_time(turn, group.next_refresh)) continue;
    group.next_refresh = now(turn) + turn.pack.squads.refresh;
    turn.state.squads_due = least(turn.state.squads_due, group.next_refresh);
    const Assignment assignment = assignment_of(turn, group);
    if (group.assignment == assignment) continue;
    group.assignment = assignment;
    turn.events.emplace_back(event::Assigned{group.id, assignment});
  }
}

} // namespace muster::rules
