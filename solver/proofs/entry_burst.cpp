#include "claims.hpp"

#include <algorithm>

namespace muster::solver {

void prove_entry_burst_broadly(Proof& proof, const System& system, const StageModel& stage) {
  const Shapes& shapes = system.shapes;
  const World& before = system.before;
  const Premises premises = premises_of(shapes, stage.phases[index_of(StagePart::fight)]);
  const Truth assumed = governed_by(premises, before) && sound_books(shapes, before);

  const Move buy = purchase_move(shapes, premises, before);
  const Int largest_group = proof.prover().upper_bound(
      all({assumed, buy.given, buy.allowed}), sum(buy.after.pending - before.pending), {0, limits::population});
  Int least_cost = limits::credits.value;
  for (const std::optional<Credits>& cost : premises.cheapest)
    least_cost = cost ? std::min(least_cost, cost->value) : least_cost;
  const Int cadence = premises.shortest_cadence.min.value;
  const Int stagger = shapes.pack.arrival.stagger.value;

  const auto invariant = [&](const World& world) {
    const Ledger<Term>& ledger = world.ledger;
    const Term start = world.started_at.value;
    const Term elapsed = ledger.now.value - start;
    const Term staggered = world.births * stagger + cadence;
    return all({
        world.births >= 0,
        // Cadence: each opportunity is one later than the last, and buys one group.
        cadences_have_passed(premises, world),
        world.births + sum(world.pending) + ledger.purse.may_buy * largest_group <= world.opportunities * largest_group,
        // Stagger: births begin at the first opportunity, and each waits for the last.
        implies(world.births > 0,
                elapsed >= staggered - stagger && ledger.population.next_birth.value - start >= staggered),
        // Credits: each birth was paid for.
        world.births * least_cost <= world.spent.value,
        world.credited.value <= world.tuning.start_credits.value + elapsed * premises.top_rate.value,
    });
  };
  const EntryBurst& budget = stage.boss->entry_burst;
  const std::string name = name_of_burst(stage);

  const Move entry = boss_entry(shapes, premises, before, *stage.boss);
  require_step(proof, name, sound_books(shapes, before), entry, invariant(entry.after));
  for (const Move& move : moves_within(shapes, premises, before)) {
    require_step(proof, name, assumed && invariant(before), move, invariant(move.after));
  }
  const Truth in_window = before.ledger.now.value - before.started_at.value <= budget.window.value;
  proof.require(name + ".budget", all({assumed, invariant(before), in_window}), before.births <= budget.max_births);
}

void prove_sum_of_bursts(Proof& proof, const Pack& pack, const StageModel& stage, Millis cut,
                         const std::vector<Int>& shares) {
  const EntryBurst& budget = stage.boss->entry_burst;
  const Term later = variable("births_after_the_cut");
  const Term first = variable("first_birth_after_the_cut");
  std::vector<Term> births{later};
  std::vector<Truth> facts{
      later >= 0,
      implies(later > 0, first > cut.value && first + (later - 1) * pack.arrival.stagger.value <= budget.window.value)};
  for (const Int share : shares) {
    births.push_back(variable("births_of_director_" + std::to_string(births.size() - 1)));
    facts.push_back(within(births.back(), {0, share}));
  }
  proof.require("boss-no-burst." + name_of(stage) + ".sum", all(facts), sum(births) <= budget.max_births);
}

std::string name_of_burst(const StageModel& fight) {
  const DirectorId id = fight.phases[index_of(StagePart::fight)].id;
  return "boss-no-burst." + name_of(fight) + (id == lead_director ? "" : "-director-" + std::to_string(number_of(id)));
}

} // namespace muster::solver
