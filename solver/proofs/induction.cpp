#include "induction.hpp"

#include <algorithm>
#include <set>

namespace muster::solver {
namespace {

Truth totals_match(const Bodies<Term>& bodies, const Census& list, const std::vector<Int>& slots) {
  return none_negative(list) && bodies.count == sum(list) && bodies.slots == weighted_sum(list, slots);
}

std::vector<Term> figures_of(const Ledger<Term>& ledger) {
  const auto& [now, population, purse] = ledger;
  const auto& [next_birth, pending, living, boss] = population;
  const auto& [next_opportunity, may_buy, starts, bank, pending_cost] = purse;
  return {now.value,          next_opportunity.value, next_birth.value, may_buy,      starts,       bank.value,
          pending_cost.value, pending.count,          pending.slots,    living.count, living.slots, boss.count,
          boss.slots};
}

void prove_by_induction(Proof& proof, const System& system, const Claim& claim, Truth lemma) {
  proof.require(claim.name + ".start", truth(true), claim.invariant(first_world(system.shapes)));
  const Truth assumptions = all({governed_by(system.premises, system.before), lemma, claim.invariant(system.before)});
  for (const Move& move : system.moves) {
    require_step(proof, claim.name, assumptions, move,
                 claim.invariant(move.after) && claim.promise(system.before, move));
  }
}

/// The kernel works out its result before anyone looks at its guard, so the guard is not assumed.
void require_no_overflow(Proof& proof, const System& system) {
  constexpr Int most_starts = Int{1} << 62; // a start a nanosecond would take a century to reach it
  const World& before = system.before;
  const Truth assumptions = all({governed_by(system.premises, before), sound_books(system.shapes, before),
                                 before.ledger.purse.starts <= most_starts});
  for (const Move& move : system.moves) {
    proof.require("ledger.overflow." + move.name, assumptions && move.given,
                  fits_64_bits(figures_of(move.after.ledger), move.allowed));
  }
}

} // namespace

void require_step(Proof& proof, const std::string& name, Truth assumptions, const Move& move, Truth conclusion) {
  const Truth made = all({assumptions, move.given, move.allowed});
  if (move.expected) proof.require_possible(name + "." + move.name, made);
  proof.require(name + "." + move.name, made, conclusion);
}

System system_of(const Model& model, Labels labels, const std::map<CueId, Int>& cue_limits) {
  const Pack& pack = model.pack();
  System system{model, shapes_of(pack, labels)};
  system.shapes.cue_limits = cue_limits;
  const Shapes& shapes = system.shapes;
  system.premises = premises_covering(shapes, model.levels(), std::nullopt);
  system.before = any_world(shapes);

  system.moves = moves_within(shapes, system.premises, system.before);
  system.moves.push_back(stage_start(shapes, system.premises, system.before));
  system.moves.push_back(boss_defeat(shapes, system.premises, system.before));
  system.moves.push_back(reset_move(shapes, system.before));
  std::set<std::string> entries;
  for (const Stage& stage : pack.stages) {
    if (!stage.boss) continue;
    Move entry = boss_entry(shapes, system.premises, system.before, *stage.boss);
    if (entries.insert(entry.name).second) system.moves.push_back(std::move(entry));
  }
  return system;
}

Truth sound_books(const Shapes& shapes, const World& world) {
  const Ledger<Term>& ledger = world.ledger;
  const std::vector<Int> slots = shapes.slots();
  const std::vector<Int> peaks = shapes.peaks();
  const Range<Int> deadlines{0, 2 * limits::run_time.value};
  return all({
      totals_match(ledger.population.pending, world.pending, slots),
      totals_match(ledger.population.living, world.living, slots),
      totals_match(ledger.population.boss, world.boss, peaks),
      ledger.purse.pending_cost == world.owed,
      ledger.purse.bank + world.owed + world.spent == world.credited,
      ledger.purse.bank + world.owed <= world.tuning.ceiling,
      ledger.purse.bank.value >= 0 && world.owed.value >= 0 && world.spent.value >= 0,
      within(ledger.now.value, {0, limits::run_time.value}),
      within(ledger.purse.next_opportunity.value, deadlines),
      within(ledger.population.next_birth.value, deadlines),
      within(ledger.purse.may_buy, {0, 1}),
      ledger.purse.starts >= 0,
      weighted_sum(ordinary(world), peaks) <= limits::population * limits::population,
      ledger.population.boss.slots <= limits::population,
  });
}

Truth cadences_have_passed(const Premises& premises, const World& world) {
  const Int cadence = premises.shortest_cadence.min.value;
  const Term latest = world.started_at.value + world.opportunities * cadence;
  const Truth kept = all({world.started_at.value >= 0, world.opportunities >= 0, latest <= world.ledger.now.value,
                          world.ledger.purse.next_opportunity.value >= latest + cadence});
  if (!premises.waits_after_purchase) return kept;
  const Term later = latest + (premises.first_cadence.value - cadence); // the first wait is not one after a purchase
  return kept && implies(world.opportunities > 0, later <= world.ledger.now.value) &&
         world.ledger.purse.next_opportunity.value >= later + cadence;
}

Proof prove_books(Prover& prover, const System& system) {
  Proof proof(prover);
  const std::string name = system.shapes.labels != Labels::ignored ? "ledger.books-by-label" : "ledger.books";
  prove_by_induction(proof, system, {name, [&](const World& world) { return sound_books(system.shapes, world); }},
                     truth(true));
  if (system.shapes.labels == Labels::ignored) require_no_overflow(proof, system);
  return proof;
}

void induct(Proof& proof, const System& system, const Claim& claim) {
  prove_by_induction(proof, system, claim, sound_books(system.shapes, system.before));
}

} // namespace muster::solver
