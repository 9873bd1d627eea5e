#include "cues.hpp"

#include "../offer.hpp"
#include "../squads/sight.hpp"
#include "areas.hpp"
#include "roster.hpp"

#include <algorithm>
#include <cstdlib>

namespace muster::rules {
namespace {

CueInPlay& in_play(Snapshot& state, CueId cue) { return *std::ranges::find(state.cues, cue, &CueInPlay::id); }

bool any_living(const Turn& turn, auto test) {
  return std::ranges::any_of(
      turn.state.party, [&](const Player& player) { return player.alive && test(player); }, &PartyMember::player);
}

/// Whether every living player is farther than `distance`. It measures to the nearest point of each player's region, so
/// that sleep gives away no more than a region about where a player stands.
bool is_remote(const Turn& turn, Position pos, Length distance) {
  const Length size = turn.pack.squads.region;
  return !any_living(turn, [&](const Player& player) {
    const Position centre = region_of(player.pos, size);
    const auto gap = [&](Int a, Int b) { return std::max<Int>(std::abs(a - b) - (size.value + 1) / 2, 0); };
    return within({gap(pos.x, centre.x), gap(pos.y, centre.y), gap(pos.z, centre.z)}, {}, distance);
  });
}

bool may_sleep(Turn& turn, const Group& group) {
  if (!group.cue || !group.anchor || std::ssize(group.squad) < group.members) return false;
  const std::optional<Length> distance = turn.pack.cues[*group.cue].sleep;
  if (!distance || !is_remote(turn, turn.pack.anchors[*group.anchor].pos, *distance)) return false;
  return std::ranges::all_of(group.squad, [&](EnemyId id) {
    const Enemy& enemy = *find_enemy(turn.state, id);
    const auto sees = [&](const Knowledge& known) { return in_sight(turn, known); };
    return !enemy.watched && std::ranges::none_of(enemy.knows, sees) && is_remote(turn, enemy.pos, *distance);
  });
}

void put_to_sleep(Turn& turn) {
  std::vector<EnemyId> sleepers;
  for (const Group& group : turn.state.groups) {
    if (may_sleep(turn, group)) sleepers.insert(sleepers.end(), group.squad.begin(), group.squad.end());
  }
  for (const EnemyId id : sleepers) {
    const Body body = find_enemy(turn.state, id)->body;
    CueInPlay& cue = in_play(turn.state, *group_of(turn.state, body.group).cue);
    cue.fired = false;
    cue.waits = false;
    cue.owed.push_back(body.kind);
    remove_enemy(turn, body, RemovalReason::slept);
  }
}

/// The next members that the cue owes. A large cue comes in parts, each as large as an empty population could hold.
Demand next_part(const Turn& turn, const CueInPlay& cue) {
  const Pack& pack = turn.pack;
  const Room most_room = empty_cue_room(pack, stage_id(turn));
  Demand part;
  for (const KindId id : cue.owed) {
    if (misfit_with(pack, most_room, part, pack.kinds[id])) break;
    add(part, pack.kinds[id], 1);
  }
  return part;
}

/// Queues the cue's next part, if it all fits now.
void release_part(Turn& turn, CueInPlay& cue) {
  const Pack& pack = turn.pack;
  Snapshot& state = turn.state;
  const Demand part = next_part(turn, cue);
  const auto queued = queue_unpaid(state.population, tuning(turn), part.price.bodies);
  const Int size = part.price.bodies.count;
  if (size == 0 || !queued.allowed || misfit(pack, cue_room_in(state.population, tuning(turn), state.counted), part))
    return;
  state.population = queued.next;

  const Player recipient = least_pressed(state);
  event::Cued cued{cue.id, open_group(state, recipient.id), *recipient.area, {}};
  state.groups.back().cue = cue.id;
  state.groups.back().anchor = pack.cues[cue.id].anchor;
  for (const KindId id : std::span(cue.owed).first(index_of(size)))
    cued.members.push_back(enqueue(turn, id, cued.group, Credits{0}));
  cue.owed.erase(cue.owed.begin(), cue.owed.begin() + size);
  turn.events.emplace_back(std::move(cued));
}

bool is_ready(const Turn& turn, const CueInPlay& cue) {
  return cue.fired && !cue.owed.empty() && now(turn) >= cue.retry_at;
}

void try_cue(Turn& turn, CueInPlay& cue) {
  release_part(turn, cue);
  cue.waits = turn.pack.cues[cue.id].wait_for_opportunity && !cue.owed.empty();
  if (cue.waits && !turn.state.director.profile) cue.retry_at = now(turn) + turn.pack.arrival.expiry;
}

} // namespace

bool cues_are_held(const Turn& turn) { return in_boss_fight(turn) || held_in_window(turn); }

bool is_due(const Turn& turn, Millis at, const When& when, std::optional<AnchorId> anchor, std::optional<Length> near) {
  if (now(turn) - turn.state.stage->started_at < at || !holds(when, circumstances(turn))) return false;
  if (!near || !anchor) return true;
  const Position place = turn.pack.anchors[*anchor].pos;
  return any_living(turn, [&](const Player& player) { return within(player.pos, place, *near); });
}

void arm_cues(Turn& turn) {
  turn.state.cues.clear();
  for (const CueId id : turn.pack.stages[turn.state.stage->id].cues) {
    turn.state.cues.push_back({.id = id, .owed = one_by_one(turn.pack.cues[id].members)});
  }
}

void run_cues(Turn& turn) {
  put_to_sleep(turn);
  if (cues_are_held(turn)) return;
  for (CueInPlay& cue : turn.state.cues) {
    if (cue.owed.empty()) continue;
    const Cue& row = turn.pack.cues[cue.id];
    if (!cue.fired && is_due(turn, row.at, row.when, row.anchor, row.near)) {
      cue.fired = true;
      turn.events.emplace_back(event::CueFired{cue.id});
    }
    const bool awaits_opportunity = cue.waits && turn.state.director.profile;
    if (is_ready(turn, cue) && !awaits_opportunity && anyone_reachable(turn.state)) try_cue(turn, cue);
  }
}

bool serve_waiting_cues(Turn& turn) {
  if (cues_are_held(turn)) return false;
  Snapshot& state = turn.state;
  for (CueInPlay& cue : state.cues) {
    if (cue.waits && is_ready(turn, cue)) try_cue(turn, cue);
  }
  const Int free_slots = std::max<Int>(slots_under_cap(state.population, tuning(turn)), 0);
  return std::ranges::any_of(state.cues, [&](const CueInPlay& cue) {
    return cue.waits && is_ready(turn, cue) && next_part(turn, cue).price.bodies.slots > free_slots;
  });
}

void owe_again(Turn& turn, const Body& body, CancelReason reason) {
  const std::optional<CueId> id = group_of(turn.state, body.group).cue;
  if (!id) return;
  CueInPlay& cue = in_play(turn.state, *id);
  cue.owed.push_back(body.kind);
  // The pause leaves the room to others, or a cue that cannot be placed would hold it for ever.
  if (reason == CancelReason::expired) cue.retry_at = now(turn) + turn.pack.arrival.expiry;
}

} // namespace muster::rules
