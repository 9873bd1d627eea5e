// The lists around the ledger: who is pending, who lives, and in which group.
#pragma once

#include "turn.hpp"

namespace muster::rules {

/// Null if the enemy is not alive.
Enemy* find_enemy(Snapshot& state, EnemyId id);

/// The same, but quick if the enemy follows `previous` in the list, as squad mates and a host's views mostly do.
inline Enemy* find_enemy(Snapshot& state, EnemyId id, Enemy* previous) {
  const bool is_next = previous != nullptr && previous != &state.enemies.back() && previous[1].body.id == id;
  return is_next ? previous + 1 : find_enemy(state, id);
}

/// Null if the group has no pending or living member left.
Group* find_group(Snapshot& state, GroupId id);

Group& group_of(Snapshot& state, GroupId id);

/// The director that bought the group, or the lead if nobody did. It runs for as long as a member is pending.
DirectorState& payer_of(Snapshot& state, GroupId id);

GroupId open_group(Snapshot& state, std::optional<PlayerId> recipient);

/// Issues an id, and counts the new body in its group and under `max_alive`.
Body enrol(Turn& turn, KindId kind, GroupId group, const Ticket<Int>& ticket, Credits pressure);

/// Enrols a member that the ledger already counts as pending, at the back of the queue.
event::Member enqueue(Turn& turn, KindId kind, GroupId group, Credits paid);

/// Undoes `enrol`, and closes the group with its last member.
void unenrol(Turn& turn, const Body& body);

/// Lists an enrolled body among the living, and starts its reaction window.
void bring_to_life(Turn& turn, const Body& body, Position pos, BirthSource source);

/// Takes a body off the list of the living, frees its slots and ends its ties. It stays enrolled.
void unlist(Snapshot& state, const Body& body);

/// `body` must be a copy, not the living enemy's own.
void remove_enemy(Turn& turn, const Body& body, RemovalReason reason);

inline const Kind& kind_of(const Turn& turn, const Enemy& enemy) { return turn.pack.kinds[enemy.body.kind]; }
inline const Role& role_of(const Turn& turn, const Enemy& enemy) { return turn.pack.roles[kind_of(turn, enemy).role]; }

} // namespace muster::rules
