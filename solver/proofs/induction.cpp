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
  proof.require(claim.name + ".start", truth(true), claim.invariant(first_world(system.model)));
  const Truth premises = all({governed_by(system.stock, system.before), lemma, claim.invariant(system.before)});
  for (const Move& move : system.moves) {
    require_step(proof, claim.name, premises, move, claim.invariant(move.after) && claim.promise(system.before, move));
  }
}

/// The kernel works out its result before anyone looks at its guard, so the guard is not among the premises.
void require_no_overflow(Proof& proof, const System& system) {
  constexpr Int most_starts = Int{1} << 62; // a start a nanosecond would take a century to reach it
  const World& before = system.before;
  const Truth premises = all({governed_by(system.stock, before), sound_books(system.model, before),
                              before.ledger.purse.starts <= most_starts});
  for (const Move& move : system.moves) {
    proof.require("ledger.overflow." + move.name, premises && move.given,
                  fits_64_bits(figures_of(move.after.ledger), move.allowed));
  }
}

} // namespace

void require_step(Proof& proof, const std::string& name, Truth premises, const Move& move, Truth conclusion) {
  const Truth made = all({premises, move.given, move.allowed});
  if (move.expected) proof.require_possible(name + "." + move.name, made);
  proof.require(name + "." + move.name, made, conclusion);
}

System system_of(const Pack& pack, Labels labels) {
  System system{{pack, shapes_of(pack, labels)}};
  const Model& model = system.model;
  std::vector<Leg> legs{Leg{}}; // with no profile active
  for (const StageId stage : pack.stages.ids()) {
    std::ranges::move(open_routes(pack, stage), std::back_inserter(system.routes));
  }
  for (const Route& route : system.routes) std::ranges::copy(route.legs, std::back_inserter(legs));
  system.stock = stock_covering(pack, model.shapes, legs);
  for (const Route& route : system.routes) add_cues(system.stock, pack, model.shapes, route);
  system.before = any_world(model);

  system.moves = moves_within(model, system.stock, system.before);
  system.moves.push_back(stage_start(model, system.stock, system.before));
  system.moves.push_back(boss_defeat(model, system.stock, system.before));
  system.moves.push_back(reset_move(model, system.before));
  std::set<std::string> entries;
  for (const Stage& stage : pack.stages) {
    if (!stage.boss) continue;
    Move entry = boss_entry(model, system.stock, system.before, *stage.boss);
    if (entries.insert(entry.name).second) system.moves.push_back(std::move(entry));
  }
  return system;
}

Truth sound_books(const Model& model, const World& world) {
  const Ledger<Term>& ledger = world.ledger;
  const std::vector<Int> slots = model.shapes.slots();
  const std::vector<Int> peaks = model.shapes.peaks();
  const Range<Int> deadlines{0, 2 * limits::run_time.value};
  return all({
      totals_match(ledger.population.pending, world.pending, slots),
      totals_match(ledger.population.living, world.living, slots),
      totals_match(ledger.population.boss, world.boss, peaks),
      ledger.purse.pending_cost == world.owed,
      ledger.purse.bank + world.owed + world.spent == world.credited,
      ledger.purse.bank + world.owed <= world.terms.ceiling,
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

Truth cadences_have_passed(const Stock& stock, const World& world) {
  const Int cadence = stock.shortest_cadence.min.value;
  const Term latest = world.started_at.value + world.opportunities * cadence;
  return all({world.started_at.value >= 0, world.opportunities >= 0, latest <= world.ledger.now.value,
              world.ledger.purse.next_opportunity.value >= latest + cadence});
}

Proof prove_books(Prover& prover, const System& system) {
  Proof proof(prover);
  const std::string name = system.model.shapes.labels != Labels::ignored ? "ledger.books-by-label" : "ledger.books";
  prove_by_induction(proof, system, {name, [&](const World& world) { return sound_books(system.model, world); }},
                     truth(true));
  if (system.model.shapes.labels == Labels::ignored) require_no_overflow(proof, system);
  return proof;
}

void induct(Proof& proof, const System& system, const Claim& claim) {
  prove_by_induction(proof, system, claim, sound_books(system.model, system.before));
}

} // namespace muster::solver
