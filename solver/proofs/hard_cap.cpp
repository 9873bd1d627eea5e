// The invariant of each leg bounds a few measures of the population that no death can raise, the last being the sum of
// family peaks. Z3 finds each bound as the most that a purchase can bring the measure to, and then checks the whole.
#include "hard_cap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace muster::solver {
namespace {

/// A weight for each shape.
using Measure = std::vector<Int>;

struct Stretch {
  std::string name;
  Stock stock;
  Int boss_slots = 0;           ///< the most that the boss's family can take
  std::vector<bool> present{};  ///< for each shape, whether it can be outside the boss's family
  std::vector<Int> bounds{};    ///< for each measure found so far
  std::vector<Int> inherited{}; ///< for each measure, its bound when the leg begins
  Int cued_peak = 0;            ///< the most that the stage's cues can add to the sum of peaks
  Int bought_peak = 0;          ///< with cues, the most that the rest of that sum can be
};

bool no_death_raises(const Shapes& shapes, const Measure& measure) {
  return std::ranges::all_of(shapes.splits, [&](const Split& split) {
    Int left = 0;
    for (const auto& [child, count] : split.children) left += measure[child] * count;
    return left <= measure[split.parent];
  });
}

std::vector<Measure> measures_of(const Model& model) {
  std::vector<Measure> measures;
  if (model.shapes.labels != Labels::ignored) {
    for (std::size_t rule = 0; rule < model.pack.population.max_alive.size(); ++rule) {
      Measure counted = model.shapes.counted_by(rule);
      if (no_death_raises(model.shapes, counted)) measures.push_back(std::move(counted));
    }
    Measure growth = model.shapes.peaks(); // what is still to come from splitting
    for (Int& weight : growth) weight -= 1;
    measures.push_back(std::move(growth));
  }
  measures.push_back(model.shapes.peaks());
  return measures;
}

/// Where time or credits run out, what a leg has added to a measure is bounded by its opportunities, and by what it has
/// spent at the best price for that measure.
Truth paid_for(const Stock& stock, const Measure& measure, Int inherited, const World& world) {
  Int price = limits::credits.value;
  for (ShapeId shape = 0; shape < measure.size(); ++shape) {
    if (stock.cheapest[shape] && measure[shape] > 0)
      price = std::min(price, stock.cheapest[shape]->value / measure[shape]);
  }
  Int heaviest_group = 0;
  for (const Recipe& recipe : stock.recipes) {
    Int whole = 0;
    Int heaviest = 0;
    for (ShapeId shape = 0; shape < measure.size(); ++shape) {
      whole += recipe.counts[shape].max * measure[shape];
      heaviest = std::max(heaviest, recipe.counts[shape].max > 0 ? measure[shape] : 0);
    }
    heaviest_group = std::max(heaviest_group, std::min(whole, recipe.size.max * heaviest));
  }
  const Term purchases = world.opportunities - world.ledger.purse.may_buy;
  return purchases >= 0 && weighted_sum(ordinary(world), measure) - inherited <= purchases * heaviest_group &&
         (weighted_sum(world.living, measure) - inherited) * price <= world.spent.value;
}

Truth within_bounds(const Model& model, const std::vector<Measure>& measures, const Stretch& leg, const World& world) {
  const Census census = ordinary(world);
  std::vector<Truth> facts;
  if (runs_out(leg.stock)) {
    facts.push_back(cadences_have_passed(leg.stock, world));
    for (std::size_t i = 0; i < measures.size(); ++i)
      facts.push_back(paid_for(leg.stock, measures[i], leg.inherited[i], world));
  }
  for (ShapeId shape = 0; shape < census.size(); ++shape) {
    if (!leg.present[shape]) facts.push_back(census[shape] == 0);
  }
  for (std::size_t i = 0; i < leg.bounds.size(); ++i)
    facts.push_back(weighted_sum(census, measures[i]) <= leg.bounds[i]);
  facts.push_back(weighted_sum(world.boss, model.shapes.peaks()) <= leg.boss_slots);
  return all(facts);
}

/// There is room for every descendant that can still be born. It implies the promise, since a peak is at least 1.
Truth room_for_all(const Model& model, const World& world) {
  const Population& population = model.pack.population;
  const Term boss = weighted_sum(world.boss, model.shapes.peaks());
  if (population.descendants != Descendants::if_room) {
    return weighted_sum(ordinary(world), model.shapes.peaks()) + boss <= population.hard_cap;
  }
  const Term count = sum(ordinary(world));
  return count + boss <= population.hard_cap && count <= std::max<Int>(population.hard_cap - population.boss_slots, 0);
}

/// `cued` is the part of the sum of peaks that came from cues.
Truth cues_add_no_more(const Model& model, const Stretch& leg, const World& world, Term cued) {

  return within(cued, {0, leg.cued_peak}) &&
         weighted_sum(ordinary(world), model.shapes.peaks()) <= cued + leg.bought_peak;
}

/// A cue's member is owed, pending, alive or dead, and never two of those. So that part rises only by what a cue
/// queues, within what the cues hold, and falls only by what leaves the field.
Truth cues_are_counted(const Model& model, const Stretch& leg, const World& before, const Move& move) {

  const Term rise = weighted_sum(ordinary(move.after) - ordinary(before), model.shapes.peaks());
  const Term change = variable("next_cued") - variable("cued");
  return within(variable("next_cued"), {0, leg.cued_peak}) &&
         (move.act == Act::cue ? change == rise : change <= 0 && change >= least(rise, Term(0)));
}

Truth assumed(const System& system, const Stretch& leg) {
  return governed_by(leg.stock, system.before) && sound_books(system.model, system.before);
}

void find_bounds(Prover& prover, const System& system, const std::vector<Measure>& measures, const Stretch* previous,
                 Stretch& leg) {
  const Model& model = system.model;
  const World& before = system.before;
  leg.present = previous != nullptr ? previous->present : std::vector<bool>(model.shapes.all.size());
  for (ShapeId shape = 0; shape < leg.present.size(); ++shape) {
    if (leg.stock.cheapest[shape] || leg.stock.cued[shape]) leg.present[shape] = true;
  }
  leg.present = with_descendants(model.shapes, leg.present);
  leg.inherited = previous != nullptr ? previous->bounds : std::vector<Int>(measures.size());

  leg.cued_peak = std::max(leg.stock.cued_peak, previous != nullptr ? previous->cued_peak : 0);

  const Move buy = purchase_move(model, leg.stock, before);
  for (const Measure& measure : measures) {
    const Term after = weighted_sum(ordinary(buy.after), measure);
    const Term now = weighted_sum(ordinary(before), measure);
    const Truth premises = assumed(system, leg) && within_bounds(model, measures, leg, before);
    const Truth raises = all({premises, buy.given, buy.allowed, after > now});
    const Int inherited = leg.inherited[leg.bounds.size()];
    const Int heaviest = measure.empty() ? 0 : std::ranges::max(measure);
    const Int most = std::max(inherited, heaviest * model.pack.population.hard_cap);
    Int bound = prover.upper_bound(raises, after, {inherited, most});
    if (leg.stock.cued_peak > 0) {
      const Move cue = cue_move(model, leg.stock, before);
      const Term with_cue = weighted_sum(ordinary(cue.after), measure);
      bound = prover.upper_bound(all({premises, cue.given, cue.allowed, with_cue > now}), with_cue, {bound, most});
    }
    if (leg.cued_peak > 0 && &measure == &measures.back()) {
      leg.bought_peak = prover.upper_bound(raises, after, {previous != nullptr ? previous->bought_peak : 0, most});
      bound = std::min(bound, leg.bought_peak + leg.cued_peak);
    }
    leg.bounds.push_back(bound);
  }
}

/// `legs` is the exploration alone, or with a fight against any of `bosses` and its aftermath.
void prove_route(Proof& proof, const System& system, std::vector<Stretch> legs, const std::vector<Boss>& bosses) {
  const Model& model = system.model;
  const World& before = system.before;
  const std::vector<Measure> measures = measures_of(model);
  for (const Boss& boss : bosses)
    legs[1].boss_slots = std::max(legs[1].boss_slots, boss.count * model.pack.kinds[boss.kind].peak);
  for (std::size_t i = 0; i < legs.size(); ++i) {
    find_bounds(proof.prover(), system, measures, i > 0 ? &legs[i - 1] : nullptr, legs[i]);
  }

  const auto invariant = [&](const Stretch& leg, const World& world, const char* cued) {
    const Truth bounded = within_bounds(model, measures, leg, world) && room_for_all(model, world);
    return leg.cued_peak == 0 ? bounded : bounded && cues_add_no_more(model, leg, world, variable(cued));
  };
  const auto require = [&](Truth premises, const Stretch& leg, Move move) {
    // Whether a leg can hold a given shape is up to the pack; the books show that each death's guard can be met.
    if (move.act == Act::death) move.expected = false;
    const Truth promise = sum(ordinary(move.after) + move.after.boss) <= model.pack.population.hard_cap;
    if (leg.cued_peak > 0) move.given = move.given && cues_are_counted(model, leg, before, move);
    require_step(proof, leg.name, premises, move, invariant(leg, move.after, "next_cued") && promise);
  };
  const auto during = [&](const Stretch& leg) { return assumed(system, leg) && invariant(leg, before, "cued"); };

  require(sound_books(model, before), legs[0], stage_start(model, legs[0].stock, before));
  std::set<std::string> entries;
  for (const Boss& boss : bosses) {
    const Move entry = boss_entry(model, legs[1].stock, before, boss);
    if (entries.insert(entry.name).second) require(during(legs[0]), legs[1], entry);
  }
  if (!bosses.empty()) require(during(legs[1]), legs[2], boss_defeat(model, legs[2].stock, before));
  for (const Stretch& leg : legs) {
    for (const Move& move : moves_within(model, leg.stock, before)) require(during(leg), leg, move);
  }
}

Stretch stretch_of(const std::string& route, Phase phase, Stock stock) {
  constexpr std::array names{"explore", "fight", "aftermath"};
  return {fmt::format("hard-cap.{}.{}", route, names[index_of(phase)]), std::move(stock)};
}

/// What is known of a single profile's credits and closing times is lost where it can restart, or cues add to it.
Stock stock_in(const Model& model, const Route& route, Phase phase) {
  std::vector<Leg> legs = route.legs;
  std::erase_if(legs, [phase](const Leg& leg) { return leg.phase != phase; });
  const bool cues = phase != Phase::fight && !route.calls.empty();
  if (legs.front().exits.empty() && !cues) return stock_of(model.pack, model.shapes, legs.front());
  Stock cover = stock_covering(model.pack, model.shapes, legs);
  add_cues(cover, model.pack, model.shapes, route);
  return cover;
}

} // namespace

void prove_hard_cap_broadly(Proof& proof, const System& system) {
  std::array<std::vector<Leg>, 3> by_phase;
  std::vector<Boss> bosses;
  for (const Route& route : system.routes) {
    for (const Leg& leg : route.legs) by_phase[index_of(leg.phase)].push_back(leg);
    if (route.boss) bosses.push_back(*route.boss);
  }
  std::vector<Stretch> legs;
  for (const std::vector<Leg>& alike : by_phase) {
    if (alike.empty()) continue;
    Stock cover = stock_covering(system.model.pack, system.model.shapes, alike);
    for (const Route& route : system.routes) {
      if (alike.front().phase != Phase::fight) add_cues(cover, system.model.pack, system.model.shapes, route);
    }
    legs.push_back(stretch_of("any-stage", alike.front().phase, cover));
  }
  prove_route(proof, system, std::move(legs), bosses);
}

void prove_hard_cap_closely(Proof& proof, const System& system) {
  const Model& model = system.model;
  for (const Route& route : routes_within(model.pack, {})) {
    std::vector<Stretch> legs;
    for (const Phase phase : {Phase::explore, Phase::fight, Phase::aftermath}) {
      if (phase == Phase::explore || route.boss)
        legs.push_back(stretch_of(name_of(route), phase, stock_in(model, route, phase)));
    }
    prove_route(proof, system, std::move(legs), route.boss ? std::vector{*route.boss} : std::vector<Boss>{});
    if (!proof.holds()) return;
  }
}

} // namespace muster::solver
