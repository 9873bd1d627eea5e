#include "members.hpp"

namespace muster::solver {
namespace {

/// Whether a move is about the watched member.
Truth is_watched() { return variable("is_watched") == 1; }

Watched choose(Truth condition, const Watched& a, const Watched& b) {
  const auto pick = [condition](auto then, auto otherwise) { return select(condition, then, otherwise); };
  return {{pick(a.ticket.status, b.ticket.status), pick(a.ticket.start, b.ticket.start),
           pick(a.ticket.cost, b.ticket.cost), pick(a.ticket.slots, b.ticket.slots), 0},
          pick(a.births, b.births),
          pick(a.refunds, b.refunds),
          pick(a.outdated, b.outdated)};
}

/// Any ticket at all, with any status: it is up to the kernel to refuse the wrong ones.
struct Member {
  Census one; ///< 1 at its shape
  Ticket<Term> ticket;
  Truth given;
};

Member any_member(const Shapes& shapes, const World& before, bool of_boss) {
  const Census one = any_census(shapes, "member");
  const Term slots = weighted_sum(one, of_boss ? shapes.peaks() : shapes.slots());
  const Ticket<Term> ticket{
      variable("ticket_phase"), variable("ticket_start"), {variable("ticket_cost")}, slots, of_boss ? 1 : 0};
  const Ticket<Term>& watched = before.watched.ticket;
  const Truth same = all({ticket.status == watched.status, ticket.start == watched.start, ticket.cost == watched.cost});
  return {one, ticket,
          all({none_negative(one), sum(one) == 1, within(ticket.cost.value, {0, limits::credits.value}),
               implies(is_watched(), same)})};
}

World with_ticket(const World& before, const Ticket<Term>& ticket, Int births, Int refunds) {
  World after = before;
  const Watched& watched = before.watched;
  after.watched =
      choose(is_watched(), {ticket, watched.births + births, watched.refunds + refunds, watched.outdated}, watched);
  return after;
}

/// A ticket that is pending and of this profile is on the queue, and so part of its totals.
Move leave_queue(std::string name, Act act, const Shapes& shapes, const Premises& premises, const World& before) {
  const Member member = any_member(shapes, before, false);
  const bool born = act == Act::birth;
  const auto passage =
      born ? give_birth(before.ledger, before.tuning, member.ticket) : refund(before.ledger, member.ticket);
  World after = with_ticket(before, passage.ticket, born ? 1 : 0, born ? 0 : 1);
  after.ledger = passage.next;
  after.pending = before.pending - member.one;
  after.owed -= member.ticket.cost;
  if (born) {
    after.living = before.living + member.one;
    after.spent += member.ticket.cost;
    after.births = before.births + 1;
    after.last_birth = before.ledger.now;
  }

  const std::vector<Truth> listed{none_negative(after.pending),
                                  member.ticket.cost.value >= weighted_sum(member.one, least_costs(premises)),
                                  after.owed.value >= weighted_sum(after.pending, least_costs(premises))};

  const Truth queued =
      member.ticket.status == ticket_status::pending && member.ticket.start == before.ledger.purse.starts;
  return {std::move(name),   act,   member.given && implies(queued, all(listed)),
          passage.allowed,   after, premises.can_buy || premises.cued_peak > 0,
          member.ticket.cost};
}

/// A retirement, a removal, or a death that leaves nothing.
Move departure(const Shapes& shapes, const World& before, bool of_boss) {
  const Member member = any_member(shapes, before, of_boss);
  const auto passage = release(before.ledger.population, member.ticket);
  World after = with_ticket(before, passage.ticket, 0, 0);
  after.ledger.population = passage.next;
  Census& list = of_boss ? after.boss : after.living;
  list = list - member.one;
  const Truth given = member.given && implies(member.ticket.status == ticket_status::born, none_negative(list));
  return {of_boss ? "boss-death" : "death", Act::death, given, passage.allowed, after};
}

Move splitting(const Shapes& shapes, const World& before, bool of_boss, std::size_t index) {
  const Split& split = shapes.splits[index];
  Move move = departure(shapes, before, of_boss);
  move.name += "-by-split-" + std::to_string(index);
  move.given = move.given && any_census(shapes, "member")[split.parent] == 1;
  PopulationState<Term>& population = move.after.ledger.population;
  Census& list = of_boss ? move.after.boss : move.after.living;
  for (const auto& [child, wanted] : split.children) {
    const Shape& shape = shapes.all[child];
    const Term born =
        of_boss ? wanted
                : descendants_born<Term>(population, before.tuning, shapes.pack.population.descendants, wanted);
    population = of_boss ? add_to_boss_family<Term>(population, {born, born * shape.peak})
                         : add_descendants<Term>(population, {born, born * shape.slots});
    list[child] = list[child] + born;
  }
  return move;
}

} // namespace

std::vector<Move> member_moves(const Shapes& shapes, const Premises& premises, const World& before) {
  std::vector<Move> moves{leave_queue("birth", Act::birth, shapes, premises, before),
                          leave_queue("refund", Act::refund, shapes, premises, before)};
  for (const bool of_boss : {false, true}) {
    if (!shapes.all.empty()) moves.push_back(departure(shapes, before, of_boss));
    for (std::size_t split = 0; split < shapes.splits.size(); ++split) {
      moves.push_back(splitting(shapes, before, of_boss, split));
    }
  }
  return moves;
}

void watch_a_member(World& after) {
  const Ticket<Term> issued =
      purchased_ticket(after.ledger.purse, Money{variable("ticket_cost")}, variable("ticket_slots"));
  after.watched = choose(is_watched(), {issued, 0, 0, 0}, after.watched);
}

} // namespace muster::solver
