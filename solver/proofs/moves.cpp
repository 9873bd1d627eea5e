#include "moves.hpp"

#include "members.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace muster::solver {
namespace {

Time any_cadence() { return {variable("cadence")}; }

Truth cadence_is_legal(const Stock& stock, const World& world) {
  return any_cadence() >= world.shortest_cadence && any_cadence().value <= stock.longest_cadence.value;
}

/// While nobody lives the gain is 0.
Move advance(const Stock& stock, const World& before) {
  const Time elapsed{variable("elapsed")};
  const Money gain{variable("gain")};
  const auto passed = pass_time(before.ledger, elapsed);
  World after = before;
  after.ledger = passed.next;
  after.ledger.purse = earn(passed.next.purse, before.terms, gain);
  after.credited = least(before.credited + gain, before.spent + before.terms.ceiling);
  const Truth given = within(elapsed.value, {std::numeric_limits<Int>::min(), std::numeric_limits<Int>::max()}) &&
                      within(gain.value, {0, limits::credits.value}) &&
                      implies(elapsed.value > 0, gain.value <= elapsed.value * stock.top_rate.value);
  return {"advance", Act::advance, given, passed.allowed, after};
}

Move opportunity(const Stock& stock, const World& before) {
  const auto taken = take_opportunity(before.ledger.purse, before.ledger.now, any_cadence());
  World after = before;
  after.ledger.purse = taken.next;
  after.opportunities = before.opportunities + 1;
  return {"opportunity", Act::schedule, cadence_is_legal(stock, before), taken.allowed, after};
}

Move revival(const Stock& stock, const World& before) {
  World after = before;
  after.ledger.purse = schedule(before.ledger.purse, before.ledger.now, any_cadence());
  return {"revival", Act::schedule, cadence_is_legal(stock, before), truth(true), after};
}

Truth keeps_every_exclusion(const Model& model, const Census& group) {
  std::map<std::size_t, std::array<Census, 3>> carriers; // of a rule's first label, its second, and both
  for (ShapeId shape = 0; shape < group.size(); ++shape) {
    for (const auto& [rule, sides] : model.shapes.all[shape].exclusions) {
      if (sides.first == 1) carriers[rule][0].push_back(group[shape]);
      if (sides.second == 1) carriers[rule][1].push_back(group[shape]);
      if (sides.first + sides.second == 2) carriers[rule][2].push_back(group[shape]);
    }
  }
  std::vector<Truth> kept;
  kept.reserve(carriers.size());
  for (const auto& [rule, of] : carriers) kept.push_back(no_excluded_pair(sum(of[0]), sum(of[1]), sum(of[2])));
  return all(kept);
}

Truth still_on_offer(const Stock& stock, const World& before, const Census& group) {
  std::vector<Truth> open;
  for (ShapeId shape = 0; shape < group.size(); ++shape) {
    if (const std::optional<LastSale> last = stock.last_sales[shape]) {
      open.push_back(group[shape] == 0 ||
                     (before.ledger.now.value <= last->time.value && before.credited.value <= last->credited.value));
    }
  }
  return all(open);
}

Truth follows_a_recipe(const Model& model, const Stock& stock, const Census& group) {
  std::vector<Truth> recipes;
  for (const Recipe& recipe : stock.recipes) {
    std::vector<Truth> parts{within(sum(group), recipe.size)};
    for (ShapeId shape = 0; shape < group.size(); ++shape) parts.push_back(within(group[shape], recipe.counts[shape]));
    if (recipe.procedural) parts.push_back(keeps_every_exclusion(model, group));
    recipes.push_back(all(parts));
  }
  return any(recipes);
}

Truth keeps_every_max_alive(const Model& model, const World& before, const Census& group) {
  const std::vector<MaxAlive>& rules = model.pack.population.max_alive;
  std::vector<Truth> kept;
  for (std::size_t rule = 0; model.shapes.labels != Labels::ignored && rule < rules.size(); ++rule) {
    const std::vector<Int> counted = model.shapes.counted_by(rule);
    kept.push_back(
        keeps_max_alive<Term>(weighted_sum(ordinary(before), counted), weighted_sum(group, counted), rules[rule].most));
  }
  return all(kept);
}

/// Where credits run out, it matters that the odd change buys nothing.
Truth paid_in_whole_coins(const Stock& stock, const World& after) {
  if (!runs_out(stock) || stock.coin == Credits{0}) return truth(true);
  return (after.spent + after.owed).value == variable("coins") * stock.coin.value;
}

/// The queue is emptied, and the count of credits and births begins again.
Move profile_start(std::string name, const Model& model, const Stock& next, World world, Truth given) {
  give_any_terms(world, model.pack, "next_");
  world.ledger = start_profile(world.ledger, world.terms, any_cadence());
  world.pending = Census(world.pending.size());
  world.owed = world.spent = {};
  world.credited = world.terms.start_credits;
  world.started_at = world.ledger.now;
  world.opportunities = world.births = 0;
  world.watched.outdated = 1;
  given = all({given, governed_by(next, world), cadence_is_legal(next, world)});
  return {std::move(name), Act::profile_start, given, truth(true), world};
}

/// Everyone has been removed, one at a time.
Truth field_is_empty(const World& world) { return sum(world.living + world.boss) == 0; }

} // namespace

Move purchase_move(const Model& model, const Stock& stock, const World& before) {
  const Census group = any_census(model, "bought");
  const Price<Term> order{{sum(group), weighted_sum(group, model.shapes.slots())}, {variable("order_cost")}};
  const auto bought = purchase(before.ledger, before.terms, order);
  World after = before;
  after.ledger = bought.next;
  after.pending = before.pending + group;
  after.owed += order.cost;
  after.last_purchase = before.ledger.now;
  watch_a_member(after);
  const Truth given = follows_a_recipe(model, stock, group) && still_on_offer(stock, before, group) &&
                      paid_in_whole_coins(stock, after) &&
                      order.cost.value >= weighted_sum(group, least_costs(stock)) &&
                      order.cost.value <= limits::credits.value * limits::population;
  const Truth allowed = bought.allowed && keeps_every_max_alive(model, before, group);
  return {"purchase", Act::purchase, given, allowed, after, stock.can_buy};
}

Move cue_move(const Model& model, const Stock& stock, const World& before) {
  const Census part = any_census(model, "cued");
  const auto queued =
      queue_unpaid<Term>(before.ledger.population, before.terms, {sum(part), weighted_sum(part, model.shapes.slots())});
  World after = before;
  after.ledger.population = queued.next;
  after.pending = before.pending + part;
  watch_a_member(after);
  std::vector<Truth> given{within(sum(part), {1, limits::population})};
  for (ShapeId shape = 0; shape < part.size(); ++shape) {
    given.push_back(stock.cued[shape] ? part[shape] >= 0 : part[shape] == 0);
  }
  return {"cue", Act::cue, all(given), queued.allowed && keeps_every_max_alive(model, before, part), after};
}

std::vector<Move> moves_within(const Model& model, const Stock& stock, const World& before) {
  std::vector<Move> moves{advance(stock, before), opportunity(stock, before), revival(stock, before),
                          purchase_move(model, stock, before)};
  std::ranges::move(member_moves(model, stock, before), std::back_inserter(moves));
  if (stock.cued_peak > 0) moves.push_back(cue_move(model, stock, before));
  if (stock.changes)
    moves.push_back(profile_start("phase-change", model, stock, before, before.ledger.population.boss.count == 0));
  return moves;
}

Move stage_start(const Model& model, const Stock& next, const World& before) {
  return profile_start("stage-start", model, next, before, field_is_empty(before));
}

Move boss_entry(const Model& model, const Stock& next, const World& before, const Boss& boss) {
  const Int slots = boss.count * model.pack.kinds[boss.kind].peak;
  const ShapeId shape = model.shapes.of_kind[index_of(boss.kind)];
  World entered = before;
  entered.ledger.population = add_to_boss_family<Term>(before.ledger.population, {boss.count, slots});
  entered.boss[shape] = entered.boss[shape] + boss.count;
  const std::string name = "entry-of-" + std::to_string(boss.count) + "-of-shape-" + std::to_string(shape);
  return profile_start(name, model, next, entered, sum(before.boss) == 0); // a boss enters once a stage
}

Move boss_defeat(const Model& model, const Stock& next, const World& before) {
  return profile_start("boss-defeat", model, next, before, before.ledger.population.boss.count == 0);
}

Move reset_move(const Model& model, const World& before) {
  const auto rewound = rewind(before.ledger);
  World after = first_world(model);
  after.ledger = rewound.next;
  after.watched = before.watched;
  after.watched.outdated = 1;
  return {"reset", Act::reset, field_is_empty(before), rewound.allowed, after};
}

} // namespace muster::solver
