#include "peak_constraints.hpp"

#include "solver/model/intern.hpp"

#include <fmt/format.h>

#include <map>

namespace muster::solver {
namespace {

/// The least that each class costs a supplier, for the classes that it offers.
std::map<ClassId, Credits> prices_in(const PeakProblem& problem, const Supplier& supplier) {
  std::map<ClassId, Credits> prices;
  const auto note = [&](KindId kind) {
    const Credits cost = problem.pack.kinds[kind].cost;
    Credits& price = prices.try_emplace(problem.classes.of_kind[index_of(kind)], cost).first->second;
    price = least(price, cost);
  };
  if (!supplier.catalogue.complete) std::ranges::for_each(kinds_offered(problem.pack, *supplier.director), note);
  for (const Purchase& purchase : supplier.catalogue.purchases) std::ranges::for_each(purchase.kept, note);
  return prices;
}

/// How many of each class the stage's cues hold.
Counts cued_in(const PeakProblem& problem) {
  Counts cued;
  for (const auto& [index, count] : first_state(problem).occupancy.owed)
    add(cued, index % problem.classes.all.size(), count);
  return cued;
}

std::vector<ClassId> classes_in_play(const PeakProblem& problem) {
  std::vector<bool> in_play(problem.classes.all.size());
  for (const Supplier& supplier : problem.suppliers) {
    for (const auto& [kind_class, price] : prices_in(problem, supplier)) in_play[kind_class] = true;
  }
  for (const auto& [kind_class, count] : cued_in(problem)) in_play[kind_class] = true;
  std::vector<ClassId> classes;
  for (ClassId kind_class = in_play.size(); kind_class-- > 0;) {
    if (!in_play[kind_class] || problem.classes.yield[kind_class] == 0) continue;
    classes.push_back(kind_class);
    for (const auto& [child, count] : problem.classes.all[kind_class].children) in_play[child] = true;
  }
  return classes;
}

/// The fewest slots that any purchase needs for members that it does not keep.
Int least_waste(const PeakProblem& problem, const Supplier& supplier) {
  Int waste = supplier.catalogue.complete ? limits::population : 0;
  for (const Purchase& purchase : supplier.catalogue.purchases) {
    Int slots = purchase.group.demand.price.bodies.slots;
    for (const KindId kind : purchase.kept) slots -= problem.pack.kinds[kind].slots;
    waste = std::min(waste, slots);
  }
  return waste;
}

Int matches(const KindClass& kind_class, std::size_t rule) {
  return std::ranges::count(kind_class.kind->max_alive, rule);
}

bool no_death_raises(const KindClasses& classes, const std::vector<ClassId>& in_play, std::size_t rule) {
  return std::ranges::all_of(in_play, [&](ClassId parent) {
    Int left = 0;
    for (const auto& [child, count] : classes.all[parent].children) left += count * matches(classes.all[child], rule);
    return left <= matches(classes.all[parent], rule);
  });
}

Int boss_yield(const PeakProblem& problem) {
  if (!counts_fight(problem)) return 0;
  return yield_of(problem.classes, *problem.stage.boss);
}

} // namespace

PeakConstraints::PeakConstraints(Prover& prover, const PeakProblem& problem)
    : prover_(prover), problem_(problem), classes_(classes_in_play(problem)), living_(classes_.size()),
      bought_(classes_.size()) {
  for (const StagePart part : {StagePart::explore, StagePart::fight, StagePart::aftermath}) add_part(part);
}

void PeakConstraints::add_part(StagePart part) {
  std::multimap<Int, Source> by_room;
  const auto add_source = [&](std::size_t supplier, Int slots, bool restarts) {
    const Int room = slots - least_waste(problem_, problem_.suppliers[supplier]);
    by_room.insert({room, {supplier, room, restarts}});
  };
  const auto add_directors = [&](const std::vector<std::size_t>& suppliers, bool restarts) {
    for (const std::size_t one : suppliers) add_source(one, problem_.suppliers[one].director->room.slots, restarts);
  };
  bool counted = false;
  std::optional<Int> leads_room;
  for (std::size_t phase = 0; phase < problem_.counted.size(); ++phase) {
    const StagePhase& active = problem_.stage.phases[phase];
    if (active.part != part) continue;
    add_directors(problem_.own[phase], std::ranges::any_of(active.exits, [&](const Exit& exit) {
                    return leads_to(problem_.stage, exit.phase, phase);
                  }));
    counted = counted || problem_.counted[phase];
    leads_room = std::max(leads_room.value_or(0), active.room.slots);
  }
  if (!leads_room) return;
  if (part != StagePart::fight) add_directors(problem_.encounters, false);
  for (const std::size_t one : problem_.summons) {
    if (problem_.suppliers[one].summon->parts[index_of(part)]) add_source(one, *leads_room, true);
  }
  for (const auto& [room, source] : by_room) add_supplier(source, part, by_room.size() == 1);
  if (!counted) return;

  // A cue's members may come in any part of the stage, so each part's count adds them afresh, and last.
  const std::vector<Term> purchased = living_;
  add_cues(part);
  const Population& population = problem_.pack.population;
  const Term ordinary = variable(fmt::format("counted_in_part_{}", index_of(part)));
  facts_.push_back(ordinary <= total([&](ClassId kind_class) { return problem_.classes.yield[kind_class]; }));
  if (population.descendants == Descendants::if_room) {
    facts_.push_back(ordinary <= ordinary_slots(problem_.pack, problem_.stage.setting.stage));
  }
  headcount_ = greatest(headcount_, ordinary + (part == StagePart::fight ? boss_yield(problem_) : 0));
  living_ = purchased;
}

/// Moves `living_` on to the moment at which a phase or the cues last add someone. Gives how many of each of `classes`
/// they added.
std::map<ClassId, Term> PeakConstraints::take_in(const std::set<ClassId>& classes, const std::string& source) {
  std::map<ClassId, Term> added;
  std::map<ClassId, std::vector<Term>> born; // parents come first in `classes_`
  for (std::size_t i = 0; i < classes_.size(); ++i) {
    const ClassId kind_class = classes_[i];
    const auto unknown = [&](const char* what) {
      const Term term = variable(fmt::format("{}_of_class_{}_in_{}", what, kind_class, source));
      facts_.push_back(term >= 0);
      return term;
    };
    Term available = living_[i] + sum(born[kind_class]);
    if (classes.contains(kind_class)) available = available + (added[kind_class] = unknown("bought"));
    if (!problem_.classes.all[kind_class].children.empty()) {
      const Term killed = unknown("killed");
      for (const auto& [child, count] : problem_.classes.all[kind_class].children)
        born[child].push_back(killed * count);
      available = available - killed;
    }
    living_[i] = unknown("living");
    facts_.push_back(living_[i] <= available);
  }
  return added;
}

/// `alone` says whether this is the only source in its part of the stage.
void PeakConstraints::add_supplier(const Source& source, StagePart part, bool alone) {
  const DirectorModel& active = *problem_.suppliers[source.supplier].director;
  const std::map<ClassId, Credits> prices = prices_in(problem_, problem_.suppliers[source.supplier]);
  if (prices.empty()) return;
  std::set<ClassId> offered;
  for (const auto& [kind_class, price] : prices) offered.insert(kind_class);

  const std::map<ClassId, Term> added =
      take_in(offered, fmt::format("supplier_{}_{}", source.supplier, index_of(part)));
  std::vector<Term> bought;
  std::vector<Int> costs;
  for (std::size_t i = 0; i < classes_.size(); ++i) {
    if (!added.contains(classes_[i])) continue;
    bought.push_back(added.at(classes_[i]));
    costs.push_back(prices.at(classes_[i]).value);
    bought_[i] = bought_[i] + bought.back();
  }

  const Truth buys = sum(bought) > 0;
  const Term slots = total([&](ClassId kind_class) { return problem_.classes.all[kind_class].kind->slots; });
  facts_.push_back(implies(buys, slots <= source.room));
  const bool restarts = source.restarts;
  if (const auto lifetime = active.lifetime_credits; lifetime && !restarts) {
    facts_.push_back(weighted_sum(bought, costs) <= lifetime->value);
  }
  if (active.lasts && !restarts) {
    const Int last_moment = active.lasts->value - 1;
    facts_.push_back(sum(bought) <=
                     std::min(last_moment / active.cadence.min.value * most_born_of_one(problem_.pack, active),
                              last_moment / problem_.pack.arrival.stagger.value + 1));
  }
  keep_max_alive(alone ? rules_counting_all(problem_.pack, kinds_offered(problem_.pack, active))
                       : std::vector<std::size_t>{},
                 buys);
}

void PeakConstraints::add_cues(StagePart part) {
  const Counts cued = cued_in(problem_);
  if (cued.empty()) return;
  std::set<ClassId> classes;
  for (const auto& [kind_class, count] : cued) classes.insert(kind_class);

  std::vector<Term> released;
  for (const auto& [kind_class, count] : take_in(classes, fmt::format("cues_{}", index_of(part)))) {
    released.push_back(count);
    facts_.push_back(count <= count_of(cued, kind_class));
  }
  const Term slots = total([&](ClassId kind_class) { return problem_.classes.all[kind_class].kind->slots; });
  facts_.push_back(implies(sum(released) > 0, slots <= ordinary_slots(problem_.pack, problem_.stage.setting.stage)));
  keep_max_alive({}, truth(false));
}

/// A `max_alive` rule holds at every moment if no split can raise its count. Otherwise it is known to hold only at the
/// last purchase, and only if it is one of `counting_all`: the rules that count every kind on offer.
void PeakConstraints::keep_max_alive(const std::vector<std::size_t>& counting_all, Truth buys) {
  const std::vector<MaxAlive>& rules = problem_.pack.population.max_alive;
  for (std::size_t rule = 0; rule < rules.size(); ++rule) {
    const Truth kept =
        total([&](ClassId kind_class) { return matches(problem_.classes.all[kind_class], rule); }) <= rules[rule].most;
    if (no_death_raises(problem_.classes, classes_, rule)) {
      facts_.push_back(kept);
    } else if (std::ranges::binary_search(counting_all, rule)) {
      facts_.push_back(implies(buys, kept));
    }
  }
}

Term PeakConstraints::total(const std::function<Int(ClassId)>& weight) const {
  std::vector<Int> weights(classes_.size());
  std::ranges::transform(classes_, weights.begin(), weight);
  return weighted_sum(living_, weights);
}

Int PeakConstraints::upper_bound(Int known) const {
  Int best_yield = 0;
  for (const ClassId kind_class : classes_) best_yield = std::max(best_yield, problem_.classes.yield[kind_class]);

  const Int surely = problem_.pack.population.hard_cap * best_yield + boss_yield(problem_);
  return prover_.upper_bound(all(facts_), headcount_, {known, std::max(known, surely)});
}

std::optional<Counts> PeakConstraints::quota_for(Int headcount) const {
  const Solution solution = prover_.solve(all(facts_) && headcount_ >= headcount, bought_);
  if (solution.answer != Answer::sat) return std::nullopt;
  Counts quota;
  for (std::size_t i = 0; i < classes_.size(); ++i) add(quota, classes_[i], solution.values[i]);
  return quota;
}

} // namespace muster::solver
