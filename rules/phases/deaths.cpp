#include "deaths.hpp"

#include "roster.hpp"
#include "stages.hpp"

namespace muster::phases {
namespace {

void leave(Snapshot& state, const Body& body) {
  state.ledger = release(state.ledger, body.ticket).next;
  unlist(state, body);
}

void bear_descendants(Turn& turn, const Body& parent, Position pos) {
  Ledger<Int>& ledger = turn.state.ledger;
  const std::vector<KindCount>& children = turn.pack.kinds[parent.kind].splits_into;
  const bool of_boss = parent.ticket.of_boss == 1;
  Int siblings = 0;
  for (const KindCount& child : children) siblings += child.count;

  for (const KindCount& child : children) {
    const Kind& kind = turn.pack.kinds[child.kind];
    const Int slots = of_boss ? kind.peak : kind.slots;
    const Int born =
        of_boss ? child.count : descendants_born(ledger, terms(turn), turn.pack.population.descendants, child.count);
    const Bodies<Int> bodies{born, born * slots};
    ledger = of_boss ? add_to_boss_family(ledger, bodies) : add_descendants(ledger, bodies);

    const Ticket<Int> ticket = unpaid_ticket(ledger, slots, parent.ticket.of_boss);
    const Credits share_rounded_down{parent.pressure.value / siblings};
    for (Int each = 0; each < born; ++each) {
      const Body body = enrol(turn, child.kind, parent.group, ticket, share_rounded_down);
      bring_to_life(turn, body, pos, BirthSource::descendant);
    }
  }
}

} // namespace

void apply(Turn& turn, const input::Killed& killed) {
  if (killed.pos && !in_bounds(*killed.pos)) return ignore(turn, IgnoreReason::bad_position);
  const Enemy* enemy = find_enemy(turn.state, killed.id);
  if (enemy == nullptr) return ignore(turn, IgnoreReason::not_alive);
  const Body body = enemy->body;
  const Position pos = killed.pos.value_or(enemy->pos);

  leave(turn.state, body);
  turn.events.emplace_back(event::Died{body.id});
  bear_descendants(turn, body, pos);
  strike_off(turn, body); // last, so that the group stays open for its descendants
  if (body.ticket.of_boss == 1 && turn.state.ledger.boss.count == 0) end_fight(turn);
}

void apply(Turn& turn, const input::Retired& retired) {
  const Enemy* enemy = find_enemy(turn.state, retired.id);
  if (enemy == nullptr) return ignore(turn, IgnoreReason::not_alive);
  const Body body = enemy->body;
  if (body.ticket.of_boss == 1) return ignore(turn, IgnoreReason::boss_family);

  leave(turn.state, body);
  turn.events.emplace_back(event::Removed{body.id, RemovalReason::retired});
  strike_off(turn, body);
}

} // namespace muster::phases
