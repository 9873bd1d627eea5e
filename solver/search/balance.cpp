#include "balance.hpp"

#include "solver/intern.hpp"

#include <fmt/core.h>

#include <map>

namespace muster::solver {
namespace {

/// The least that each breed costs in a leg, for those that it sells.
std::map<BreedId, Credits> prices_in(const Arena& arena, std::size_t leg) {
  std::map<BreedId, Credits> prices;
  const auto note = [&](KindId kind) {
    const Credits cost = arena.pack.kinds[kind].cost;
    Credits& price = prices.try_emplace(arena.breeds.of_kind[index_of(kind)], cost).first->second;
    price = least(price, cost);
  };
  if (!arena.catalogues[leg].complete) std::ranges::for_each(kinds_sold(arena.pack, arena.route.legs[leg]), note);
  for (const Purchase& purchase : arena.catalogues[leg].purchases) std::ranges::for_each(purchase.kept, note);
  return prices;
}

/// How many of each breed the route's cues hold.
Counts cued_in(const Arena& arena) {
  Counts cued;
  for (const auto& [index, count] : first_moment(arena).field.owed) add(cued, index % arena.breeds.all.size(), count);
  return cued;
}

std::vector<BreedId> breeds_in_play(const Arena& arena) {
  std::vector<bool> in_play(arena.breeds.all.size());
  for (std::size_t leg = 0; leg < arena.counted.size(); ++leg) {
    for (const auto& [breed, price] : prices_in(arena, leg)) in_play[breed] = true;
  }
  for (const auto& [breed, count] : cued_in(arena)) in_play[breed] = true;
  std::vector<BreedId> breeds;
  for (BreedId breed = in_play.size(); breed-- > 0;) {
    if (!in_play[breed] || arena.breeds.yield[breed] == 0) continue;
    breeds.push_back(breed);
    for (const auto& [child, count] : arena.breeds.all[breed].children) in_play[child] = true;
  }
  return breeds;
}

/// The fewest slots that any purchase needs for members that it does not keep.
Int least_waste(const Arena& arena, std::size_t leg) {
  Int waste = arena.catalogues[leg].complete ? limits::population : 0;
  for (const Purchase& purchase : arena.catalogues[leg].purchases) {
    Int slots = purchase.lineup.order.bodies.slots;
    for (const KindId kind : purchase.kept) slots -= arena.pack.kinds[kind].slots;
    waste = std::min(waste, slots);
  }
  return waste;
}

Int matches(const Breed& breed, std::size_t rule) { return std::ranges::count(breed.max_alive, rule); }

bool no_death_raises(const Breeds& breeds, const std::vector<BreedId>& in_play, std::size_t rule) {
  return std::ranges::all_of(in_play, [&](BreedId parent) {
    Int left = 0;
    for (const auto& [child, count] : breeds.all[parent].children) left += count * matches(breeds.all[child], rule);
    return left <= matches(breeds.all[parent], rule);
  });
}

Int boss_yield(const Arena& arena) {
  if (!counts_fight(arena)) return 0;
  return arena.route.boss->count * arena.breeds.yield[arena.breeds.of_kind[index_of(arena.route.boss->kind)]];
}

} // namespace

Balance::Balance(Prover& prover, const Arena& arena)
    : prover_(prover), arena_(arena), breeds_(breeds_in_play(arena)), living_(breeds_.size()), bought_(breeds_.size()) {
  for (const Phase phase : {Phase::explore, Phase::fight, Phase::aftermath}) add_phase(phase);
}

void Balance::add_phase(Phase phase) {
  std::multimap<Int, std::size_t> by_room;
  bool counted = false;
  for (std::size_t leg = 0; leg < arena_.counted.size(); ++leg) {
    if (arena_.route.legs[leg].phase != phase) continue;
    by_room.emplace(arena_.route.legs[leg].room - least_waste(arena_, leg), leg);
    counted = counted || arena_.counted[leg];
  }
  for (const auto& [room, leg] : by_room) add_leg(leg, by_room.size() == 1);
  if (!counted) return;

  // A cue's members may come in any phase, so each count takes them in afresh, and last.
  const std::vector<Term> purchased = living_;
  add_cues(phase);
  const Population& population = arena_.pack.population;
  const Term ordinary = variable(fmt::format("counted_in_leg_{}", index_of(phase)));
  facts_.push_back(ordinary <= total([&](BreedId breed) { return arena_.breeds.yield[breed]; }));
  if (population.descendants == Descendants::if_room) {
    restrain({Restraint::By::hard_cap}, ordinary <= std::max<Int>(population.hard_cap - population.boss_slots, 0));
  }
  headcount_ = greatest(headcount_, ordinary + (phase == Phase::fight ? boss_yield(arena_) : 0));
  living_ = purchased;
}

/// Carries `living_` on to the source's last addition. Gives how many of each of `breeds` it added.
std::map<BreedId, Term> Balance::take_in(const std::set<BreedId>& breeds, const std::string& source) {
  std::map<BreedId, Term> added;
  std::map<BreedId, std::vector<Term>> born; // parents come first in `breeds_`
  for (std::size_t i = 0; i < breeds_.size(); ++i) {
    const BreedId breed = breeds_[i];
    const auto unknown = [&](const char* what) {
      const Term term = variable(fmt::format("{}_of_breed_{}_in_{}", what, breed, source));
      facts_.push_back(term >= 0);
      return term;
    };
    Term available = living_[i] + sum(born[breed]);
    if (breeds.contains(breed)) available = available + (added[breed] = unknown("bought"));
    if (!arena_.breeds.all[breed].children.empty()) {
      const Term killed = unknown("killed");
      for (const auto& [child, count] : arena_.breeds.all[breed].children) born[child].push_back(killed * count);
      available = available - killed;
    }
    living_[i] = unknown("living");
    facts_.push_back(living_[i] <= available);
  }
  return added;
}

/// `alone` is whether it is the only leg of its phase.
void Balance::add_leg(std::size_t leg, bool alone) {
  const Leg& active = arena_.route.legs[leg];
  const std::map<BreedId, Credits> prices = prices_in(arena_, leg);
  if (prices.empty()) return;
  std::set<BreedId> sold;
  for (const auto& [breed, price] : prices) sold.insert(breed);

  const std::map<BreedId, Term> added = take_in(sold, fmt::format("leg_{}", leg));
  std::vector<Term> bought;
  std::vector<Int> costs;
  for (std::size_t i = 0; i < breeds_.size(); ++i) {
    if (!added.contains(breeds_[i])) continue;
    bought.push_back(added.at(breeds_[i]));
    costs.push_back(prices.at(breeds_[i]).value);
    bought_[i] = bought_[i] + bought.back();
  }

  const Truth buys = sum(bought) > 0;
  const Term slots = total([&](BreedId breed) { return arena_.breeds.all[breed].slots; });
  restrain({Restraint::By::room, leg}, implies(buys, slots + least_waste(arena_, leg) <= active.room));
  const bool restarts =
      std::ranges::any_of(active.exits, [&](const Exit& exit) { return leads_to(arena_.route, exit.leg, leg); });
  if (const auto lifetime = lifetime_credits(arena_.pack, active); lifetime && !restarts) {
    restrain({Restraint::By::credits, leg}, weighted_sum(bought, costs) <= lifetime->value);
  }
  keep_max_alive(alone ? rules_counting_all(arena_.pack, active) : std::vector<std::size_t>{}, buys);
}

void Balance::add_cues(Phase phase) {
  const Counts cued = cued_in(arena_);
  if (cued.empty()) return;
  std::set<BreedId> breeds;
  for (const auto& [breed, count] : cued) breeds.insert(breed);

  std::vector<Term> released;
  for (const auto& [breed, count] : take_in(breeds, fmt::format("cues_{}", index_of(phase)))) {
    released.push_back(count);
    restrain({Restraint::By::cues}, count <= count_of(cued, breed));
  }
  const Population& population = arena_.pack.population;
  const Term slots = total([&](BreedId breed) { return arena_.breeds.all[breed].slots; });
  restrain({Restraint::By::hard_cap}, implies(sum(released) > 0, slots <= population.hard_cap - population.boss_slots));
  keep_max_alive({}, truth(false));
}

/// The rules of `counting_all` held at the last purchase, if there was one, whatever splits have done since.
void Balance::keep_max_alive(const std::vector<std::size_t>& counting_all, Truth buys) {
  const std::vector<MaxAlive>& rules = arena_.pack.population.max_alive;
  for (std::size_t rule = 0; rule < rules.size(); ++rule) {
    const Truth kept =
        total([&](BreedId breed) { return matches(arena_.breeds.all[breed], rule); }) <= rules[rule].most;
    if (no_death_raises(arena_.breeds, breeds_, rule)) {
      restrain({Restraint::By::max_alive, rule}, kept);
    } else if (std::ranges::binary_search(counting_all, rule)) {
      restrain({Restraint::By::max_alive, rule}, implies(buys, kept));
    }
  }
}

void Balance::restrain(Restraint restraint, Truth truth) {
  const std::size_t index = intern(restraints_, restraint);
  if (index == restrained_.size()) return restrained_.push_back(truth);
  restrained_[index] = restrained_[index] && truth;
}

Term Balance::total(const std::function<Int(BreedId)>& weight) const {
  std::vector<Int> weights(breeds_.size());
  std::ranges::transform(breeds_, weights.begin(), weight);
  return weighted_sum(living_, weights);
}

Truth Balance::facts_with(const std::vector<Restraint>& restraints) const {
  std::vector<Truth> facts = facts_;
  for (std::size_t i = 0; i < restraints_.size(); ++i) {
    if (std::ranges::count(restraints, restraints_[i]) > 0) facts.push_back(restrained_[i]);
  }
  return all(facts);
}

Int Balance::upper_bound(Int known) const {
  Int best_yield = 0;
  for (const BreedId breed : breeds_) best_yield = std::max(best_yield, arena_.breeds.yield[breed]);

  const Int surely = arena_.pack.population.hard_cap * best_yield + boss_yield(arena_);
  return prover_.upper_bound(facts_with(restraints_), headcount_, {known, std::max(known, surely)});
}

std::optional<Counts> Balance::quota_for(Int headcount) const {
  const Solution solution = prover_.solve(facts_with(restraints_) && headcount_ >= headcount, bought_);
  if (solution.answer != Answer::sat) return std::nullopt;
  Counts quota;
  for (std::size_t i = 0; i < breeds_.size(); ++i) add(quota, breeds_[i], solution.values[i]);
  return quota;
}

std::optional<std::vector<Restraint>> Balance::restraints_at(Int headcount) const {
  const auto suffice = [&](const std::vector<Restraint>& restraints) {
    return prover_.check(facts_with(restraints) && headcount_ > headcount) == Answer::unsat;
  };
  if (!suffice(restraints_)) return std::nullopt;
  std::vector<Restraint> needed = restraints_;
  for (const Restraint& restraint : restraints_) {
    std::vector<Restraint> fewer = needed;
    std::erase(fewer, restraint);
    if (suffice(fewer)) needed = std::move(fewer);
  }
  return needed;
}

} // namespace muster::solver
