#include "roster.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

auto enemy_place(Snapshot& state, EnemyId id) {
  return std::ranges::lower_bound(state.enemies, id, std::less{}, [](const Enemy& enemy) { return enemy.body.id; });
}

auto group_place(Snapshot& state, GroupId id) {
  return std::ranges::lower_bound(state.groups, id, std::less{}, &Group::id);
}

void count(Turn& turn, const Body& body, Int change) {
  for (const std::size_t rule : turn.pack.kinds[body.kind].max_alive) turn.state.counted[rule] += change;
  Group& group = group_of(turn.state, body.group);
  group.members += change;
  group.pressure += body.pressure * change;
}

} // namespace

Enemy* find_enemy(Snapshot& state, EnemyId id) {
  const auto place = enemy_place(state, id);
  return place != state.enemies.end() && place->body.id == id ? &*place : nullptr;
}

Group* find_group(Snapshot& state, GroupId id) {
  const auto place = group_place(state, id);
  return place != state.groups.end() && place->id == id ? &*place : nullptr;
}

Group& group_of(Snapshot& state, GroupId id) { return *group_place(state, id); }

DirectorState& payer_of(Snapshot& state, GroupId id) { return *find_director(state, group_of(state, id).director); }

GroupId open_group(Snapshot& state, std::optional<PlayerId> recipient) {
  state.groups.push_back({.id = GroupId{++state.issued.group}, .recipient = recipient});
  return state.groups.back().id;
}

Body enrol(Turn& turn, KindId kind, GroupId group, const Ticket<Int>& ticket, Credits pressure) {
  const Body body{EnemyId{++turn.state.issued.enemy}, kind, group, ticket, pressure};
  count(turn, body, 1);
  return body;
}

event::Member enqueue(Turn& turn, KindId kind, GroupId group, Credits paid) {
  const Kind& row = turn.pack.kinds[kind];
  const Body body =
      enrol(turn, kind, group, purchased_ticket(payer_of(turn.state, group).purse, paid, row.slots), row.cost);
  turn.state.queue.push_back({body, now(turn) + turn.pack.arrival.expiry});
  return {body.id, kind};
}

void unenrol(Turn& turn, const Body& body) {
  count(turn, body, -1);
  const auto group = group_place(turn.state, body.group);
  if (group->members == 0) turn.state.groups.erase(group);
}

void bring_to_life(Turn& turn, const Body& body, Position pos, BirthSource source) {
  const Millis ready_at = now(turn) + turn.pack.kinds[body.kind].reaction;
  turn.state.enemies.insert(enemy_place(turn.state, body.id), Enemy{.body = body, .pos = pos, .ready_at = ready_at});

  Group& group = group_of(turn.state, body.group);
  group.squad.insert(std::ranges::lower_bound(group.squad, body.id), body.id);
  group.has_news = true;
  if (!group.origin) group.origin = pos;
  wake_squads(turn.state);

  turn.events.emplace_back(event::Born{body.id, body.kind, pos, ready_at, source, body.group});
}

void unlist(Snapshot& state, const Body& body) {
  const auto enemy = enemy_place(state, body.id);
  for (const Tie& tie : enemy->ties) {
    if (Group* joined = find_group(state, tie.group)) std::erase(joined->guests, body.id);
  }
  for (const EnemyId ally : enemy->supports) std::erase(find_enemy(state, ally)->supported_by, body.id);
  for (const EnemyId helper : enemy->supported_by) std::erase(find_enemy(state, helper)->supports, body.id);
  std::erase(group_of(state, body.group).squad, body.id);
  state.enemies.erase(enemy);
  state.population = asserted(release(state.population, body.ticket), "release");
  wake_squads(state);
}

void remove_enemy(Turn& turn, const Body& body, RemovalReason reason) {
  unlist(turn.state, body);
  turn.events.emplace_back(event::Removed{body.id, reason});
  unenrol(turn, body);
}

} // namespace muster::rules
