// Deaths, retirements and descendants.
#include "inputs.hpp"

#include "meters.hpp"
#include "roster.hpp"
#include "stages.hpp"

namespace muster::rules {
namespace {

void bear_descendants(Turn& turn, const Body& parent, Position pos) {
  PopulationState<Int>& population = turn.state.population;
  const std::vector<KindCount>& children = turn.pack.kinds[parent.kind].splits_into;
  const bool of_boss = parent.ticket.of_boss == 1;
  Int siblings = 0;
  for (const KindCount& child : children) siblings += child.count;

  for (const KindCount& child : children) {
    const Kind& kind = turn.pack.kinds[child.kind];
    const Int slots = of_boss ? kind.peak : kind.slots;
    const Int born = of_boss
                         ? child.count
                         : descendants_born(population, tuning(turn), turn.pack.population.descendants, child.count);
    const Bodies<Int> bodies{born, born * slots};
    population = of_boss ? add_to_boss_family(population, bodies) : add_descendants(population, bodies);

    const Ticket<Int> ticket = unpaid_ticket(turn.state.director.purse, slots, parent.ticket.of_boss);
    const Credits share_rounded_down{parent.pressure.value / siblings};
    for (Int each = 0; each < born; ++each) {
      const Body body = enrol(turn, child.kind, parent.group, ticket, share_rounded_down);
      bring_to_life(turn, body, pos, BirthSource::descendant);
    }
  }
}

} // namespace

void apply(Turn& turn, const input::Killed& killed) {
  if (!in_bounds(killed.pos.value_or(Position{})) || !in_bounds(killed.facing.value_or(Position{})))
    return ignore(turn, IgnoreReason::bad_position);
  const Enemy* enemy = find_enemy(turn.state, killed.id);
  if (enemy == nullptr) return ignore(turn, IgnoreReason::not_alive);
  const Body body = enemy->body;
  const Position pos = killed.pos.value_or(enemy->pos);

  turn.events.emplace_back(event::Died{body.id});
  score_kill(turn, *enemy, killed);
  unlist(turn.state, body);
  bear_descendants(turn, body, pos);
  unenrol(turn, body); // last, so that the group stays open for its descendants
  if (turn.state.enemies.empty() && turn.state.queue.empty()) turn.state.stage->cleared_at = now(turn);
  if (body.ticket.of_boss == 1 && turn.state.population.boss.count == 0) end_fight(turn);
}

void apply(Turn& turn, const input::Retired& retired) {
  const Enemy* enemy = find_enemy(turn.state, retired.id);
  if (enemy == nullptr) return ignore(turn, IgnoreReason::not_alive);
  const Body body = enemy->body;
  if (body.ticket.of_boss == 1) return ignore(turn, IgnoreReason::boss_family);
  remove_enemy(turn, body, RemovalReason::retired);
}

} // namespace muster::rules
