#include "entry_burst.hpp"

#include <algorithm>

namespace muster::solver {

void prove_entry_burst_broadly(Proof& proof, const System& system, const Route& route) {
  const Model& model = system.model;
  const World& before = system.before;
  const Stock stock = stock_of(model.pack, model.shapes, route.legs[index_of(Phase::fight)]);
  const Truth assumed = governed_by(stock, before) && sound_books(model, before);

  const Move buy = purchase_move(model, stock, before);
  const Int largest_group = proof.prover().upper_bound(
      all({assumed, buy.given, buy.allowed}), sum(buy.after.pending - before.pending), {0, limits::population});
  Int least_cost = limits::credits.value;
  for (const std::optional<Credits>& cost : stock.cheapest)
    least_cost = cost ? std::min(least_cost, cost->value) : least_cost;
  const Int cadence = stock.shortest_cadence.min.value;
  const Int stagger = model.pack.arrival.stagger.value;

  const auto invariant = [&](const World& world) {
    const Ledger<Term>& ledger = world.ledger;
    const Term start = world.started_at.value;
    const Term elapsed = ledger.now.value - start;
    const Term staggered = world.births * stagger + cadence;
    return all({
        world.births >= 0,
        // Cadence: each opportunity is one later than the last, and buys one group.
        cadences_have_passed(stock, world),
        world.births + sum(world.pending) + ledger.purse.may_buy * largest_group <= world.opportunities * largest_group,
        // Stagger: births begin at the first opportunity, and each waits for the last.
        implies(world.births > 0,
                elapsed >= staggered - stagger && ledger.population.next_birth.value - start >= staggered),
        // Credits: each birth was paid for.
        world.births * least_cost <= world.spent.value,
        world.credited.value <= world.terms.start_credits.value + elapsed * stock.top_rate.value,
    });
  };
  const EntryBurst& budget = route.boss->entry_burst;
  const std::string name = "boss-no-burst." + name_of(route);

  const Move entry = boss_entry(model, stock, before, *route.boss);
  require_step(proof, name, sound_books(model, before), entry, invariant(entry.after));
  for (const Move& move : moves_within(model, stock, before)) {
    require_step(proof, name, assumed && invariant(before), move, invariant(move.after));
  }
  const Truth in_window = before.ledger.now.value - before.started_at.value <= budget.window.value;
  proof.require(name + ".budget", all({assumed, invariant(before), in_window}), before.births <= budget.max_births);
}

} // namespace muster::solver
