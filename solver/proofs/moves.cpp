#include "moves.hpp"

#include "members.hpp"
#include "rules/additions.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace muster::solver {
namespace {

Time any_cadence() { return {variable("cadence")}; }

Truth cadence_is_legal(const Premises& premises, const World& world) {
  const Time shortest = premises.waits_after_purchase
                            ? greatest(world.shortest_cadence, Time{premises.first_cadence.value})
                            : world.shortest_cadence;
  return any_cadence() >= shortest && any_cadence().value <= premises.longest_cadence.value;
}

/// The gain may be anything from 0, as it is while no player lives, up to what the top rate gives.
Move advance(const Premises& premises, const World& before) {
  const Time elapsed{variable("elapsed")};
  const Money gain{variable("gain")};
  const auto passed = pass_time(before.ledger, elapsed);
  World after = before;
  after.ledger = passed.next;
  after.ledger.purse = earn(passed.next.purse, before.tuning, gain);
  after.credited = least(before.credited + gain, before.spent + before.tuning.ceiling);
  const Truth given = within(elapsed.value, {std::numeric_limits<Int>::min(), std::numeric_limits<Int>::max()}) &&
                      within(gain.value, {0, limits::credits.value}) &&
                      implies(elapsed.value > 0, gain.value <= elapsed.value * premises.top_rate.value);
  return {"advance", Act::advance, given, passed.allowed, after};
}

Move opportunity(const Premises& premises, const World& before) {
  const auto taken = take_opportunity(before.ledger.purse, before.ledger.now, any_cadence());
  World after = before;
  after.ledger.purse = taken.next;
  after.opportunities = before.opportunities + 1;
  return {"opportunity", Act::schedule, cadence_is_legal(premises, before), taken.allowed, after};
}

Move revival(const Premises& premises, const World& before) {
  World after = before;
  after.ledger.purse = schedule(before.ledger.purse, before.ledger.now, any_cadence());
  return {"revival", Act::schedule, cadence_is_legal(premises, before), truth(true), after};
}

/// It follows a purchase, and so an opportunity, at once.
Move wait_after_purchase(const Premises& premises, const World& before) {
  Move move = revival(premises, before);
  move.name = "wait-after-purchase";
  move.given = within(any_cadence().value, {1, premises.longest_cadence.value}) &&
               any_cadence() >= before.shortest_cadence && before.opportunities > 0;
  move.expected = premises.can_buy;
  return move;
}

/// An entry window that outlasts the boss, or that a phase of the boss starts in, puts an opportunity off.
Move postponement(const World& before) {
  const Time until{variable("window_end")};
  World after = before;
  after.ledger.purse = postpone(before.ledger.purse, until);
  return {"postponement", Act::schedule, within(until.value, {0, 2 * limits::run_time.value}), truth(true), after};
}

Truth keeps_every_exclusion(const Shapes& shapes, const Census& group) {
  std::map<std::size_t, std::array<Census, 3>> carriers; // of a rule's first label, its second, and both
  for (ShapeId shape = 0; shape < group.size(); ++shape) {
    for (const auto& [rule, sides] : shapes.all[shape].exclusions) {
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

Truth still_on_offer(const Premises& premises, const World& before, const Census& group) {
  std::vector<Truth> open;
  for (ShapeId shape = 0; shape < group.size(); ++shape) {
    if (const std::optional<LastOffer> last = premises.last_offers[shape]) {
      open.push_back(group[shape] == 0 ||
                     (before.ledger.now.value <= last->time.value && before.credited.value <= last->credited.value));
    }
  }
  return all(open);
}

Truth follows_a_pattern(const Shapes& shapes, const std::vector<GroupPattern>& listed, const Census& group) {
  std::vector<Truth> patterns;
  for (const GroupPattern& pattern : listed) {
    std::vector<Truth> parts{within(sum(group), pattern.size)};
    for (ShapeId shape = 0; shape < group.size(); ++shape) parts.push_back(within(group[shape], pattern.counts[shape]));
    if (pattern.procedural) parts.push_back(keeps_every_exclusion(shapes, group));
    patterns.push_back(all(parts));
  }
  return any(patterns);
}

Truth keeps_every_max_alive(const Shapes& shapes, const World& before, const Census& group) {
  const std::vector<MaxAlive>& rules = shapes.pack.population.max_alive;
  std::vector<Truth> kept;
  for (std::size_t rule = 0; shapes.labels != Labels::ignored && rule < rules.size(); ++rule) {
    const std::vector<Int> counted = shapes.counted_by(rule);
    kept.push_back(
        keeps_max_alive<Term>(weighted_sum(ordinary(before), counted), weighted_sum(group, counted), rules[rule].most));
  }
  return all(kept);
}

/// Where credits run out, it matters that a remainder below the smallest step of cost buys nothing.
Truth paid_in_whole_steps(const Premises& premises, const World& after) {
  if (!runs_out(premises) || premises.cost_step == Credits{0}) return truth(true);
  return (after.spent + after.owed).value == variable("cost_steps_paid") * premises.cost_step.value;
}

/// The count of credits and births begins again.
Move with_fresh_purse(Move move, const Premises& next) {
  World& world = move.after;
  world.owed = world.spent = {};
  world.credited = world.tuning.start_credits;
  world.started_at = world.ledger.now;
  world.opportunities = world.births = 0;
  world.watched.outdated = 1;
  move.given = all({move.given, governed_by(next, world), cadence_is_legal(next, world)});
  return move;
}

/// The queue is emptied.
Move profile_start(std::string name, const Shapes& shapes, const Premises& next, World world, Truth given) {
  give_any_tuning(world, shapes.pack, "next_");
  world.ledger = start_profile(world.ledger, world.tuning, any_cadence());
  world.pending = Census(world.pending.size());
  return with_fresh_purse({std::move(name), Act::profile_start, given, truth(true), world}, next);
}

/// The purse becomes that of a side director or an encounter that starts. Whoever is pending is another's.
Move director_start(const Shapes& shapes, const Premises& premises, World world) {
  const Term starts = variable("next_starts");
  const Truth given = starts > world.ledger.purse.starts && starts <= Int{1} << 62;
  give_any_tuning(world, shapes.pack, "next_");
  world.ledger.purse = fresh_purse(starts, world.tuning, world.ledger.now, any_cadence());
  return with_fresh_purse({"director-start", Act::director_start, given, truth(true), world}, premises);
}

/// The lead changes phase while the purse is an encounter's, whose own members have just been refunded.
Move leads_phase_change(const World& before) {
  World after = before;
  const Ledger<Term> lead{before.ledger.now, before.ledger.population, any_purse("other_")};
  after.ledger.population = start_profile(lead, before.tuning, any_cadence()).population;
  after.pending = Census(before.pending.size());
  return {"phase-change-of-the-lead", Act::others, before.owed.value == 0, truth(true), after};
}

/// A stage's start and a reset first remove every enemy, and each removal is a move of its own.
Truth nobody_lives(const World& world) { return sum(world.living + world.boss) == 0; }

} // namespace

Move purchase_move(const Shapes& shapes, const Premises& premises, const World& before) {
  const Census group = any_census(shapes, "bought");
  const Price<Term> price{{sum(group), weighted_sum(group, shapes.slots())}, {variable("order_cost")}};
  const auto bought = purchase(before.ledger, before.tuning, price);
  World after = before;
  after.ledger = bought.next;
  after.pending = before.pending + group;
  after.owed += price.cost;
  after.last_purchase = before.ledger.now;
  watch_a_member(after);
  const Truth given = follows_a_pattern(shapes, premises.patterns, group) && still_on_offer(premises, before, group) &&
                      paid_in_whole_steps(premises, after) &&
                      price.cost.value >= weighted_sum(group, least_costs(premises)) &&
                      price.cost.value <= limits::credits.value * limits::population;
  const Truth allowed = bought.allowed && keeps_every_max_alive(shapes, before, group);
  return {"purchase", Act::purchase, given, allowed, after, premises.can_buy};
}

Move cue_move(const Shapes& shapes, const Premises& premises, const World& before) {
  const Census part = any_census(shapes, "cued");
  const auto queued =
      queue_unpaid<Term>(before.ledger.population, before.tuning, {sum(part), weighted_sum(part, shapes.slots())});
  World after = before;
  after.ledger.population = queued.next;
  after.pending = before.pending + part;
  watch_a_member(after);
  // A cue's member is owed, pending, alive or dead, and never two of those.
  std::vector<Truth> given{within(sum(part), {1, limits::population}),
                           weighted_sum(ordinary(after), shapes.only(true, shapes.peaks())) <= premises.cued_peak};
  if (premises.cued_limit < limits::population) given.push_back(committed(queued.next) <= premises.cued_limit);
  for (ShapeId shape = 0; shape < part.size(); ++shape) {
    given.push_back(premises.cued[shape] ? part[shape] >= 0 : part[shape] == 0);
  }
  return {"cue",      Act::cue,
          all(given), queued.allowed && keeps_every_max_alive(shapes, before, part),
          after,      shapes.cue_limits.empty()};
}

std::vector<Move> others_moves(const Shapes& shapes, const Premises& premises, const World& before) {
  const Census group = any_census(shapes, "brought");
  const Bodies<Term> bodies{sum(group), weighted_sum(group, shapes.slots())};
  Tuning<Term> tuning = before.tuning;
  tuning.limit = variable("other_limit");
  const auto summoned = queue_summoned(before.ledger.population, tuning, bodies);
  const auto bought = purchase<Term>({before.ledger.now, before.ledger.population, any_purse("other_")}, tuning,
                                     {bodies, {variable("other_cost")}});
  std::vector<Move> moves;
  for (const OtherSource& source : premises.others) {
    World after = before;
    after.ledger.population = source.summoned ? summoned.next : bought.next.population;
    after.pending = before.pending + group;
    if (source.summoned) watch_a_member(after);
    moves.push_back(
        {(source.summoned ? "summon-" : "purchase-by-another-") + std::to_string(moves.size()), Act::others,
         within(tuning.limit, {0, source.limit}) && follows_a_pattern(shapes, source.patterns, group),
         (source.summoned ? summoned.allowed : bought.allowed) && keeps_every_max_alive(shapes, before, group), after,
         false});
  }
  return moves;
}

std::vector<Move> moves_within(const Shapes& shapes, const Premises& premises, const World& before) {
  std::vector<Move> moves{advance(premises, before), opportunity(premises, before), revival(premises, before),
                          purchase_move(shapes, premises, before)};
  std::ranges::move(member_moves(shapes, premises, before), std::back_inserter(moves));
  const auto postpones = [](Addition one) { return one == Addition::outlast_boss || one == Addition::phases; };
  if (std::ranges::any_of(additions_of(shapes.pack), postpones)) moves.push_back(postponement(before));
  if (premises.waits_after_purchase) moves.push_back(wait_after_purchase(premises, before));
  std::ranges::move(others_moves(shapes, premises, before), std::back_inserter(moves));
  if (premises.is_any_director)
    moves.insert(moves.end(), {director_start(shapes, premises, before), leads_phase_change(before)});
  if (premises.has_boss_phase)
    moves.push_back(profile_start("boss-phase", shapes, premises, before, before.ledger.population.boss.count > 0));
  if (premises.cued_peak > 0) moves.push_back(cue_move(shapes, premises, before));
  if (premises.has_successor)
    moves.push_back(profile_start("phase-change", shapes, premises, before, before.ledger.population.boss.count == 0));
  return moves;
}

Move stage_start(const Shapes& shapes, const Premises& next, const World& before) {
  return profile_start("stage-start", shapes, next, before, nobody_lives(before));
}

Move boss_entry(const Shapes& shapes, const Premises& next, const World& before, const Boss& boss) {
  const Int slots = family_slots(shapes.pack, boss);
  const ShapeId shape = shapes.of_kind[index_of(boss.kind)];
  World entered = before;
  entered.ledger.population = add_to_boss_family<Term>(before.ledger.population, {boss.count, slots});
  entered.boss[shape] = entered.boss[shape] + boss.count;
  const std::string name = "entry-of-" + std::to_string(boss.count) + "-of-shape-" + std::to_string(shape);
  return profile_start(name, shapes, next, entered, sum(before.boss) == 0); // a boss enters once a stage
}

Move boss_defeat(const Shapes& shapes, const Premises& next, const World& before) {
  return profile_start("boss-defeat", shapes, next, before, before.ledger.population.boss.count == 0);
}

Move reset_move(const Shapes& shapes, const World& before) {
  const auto rewound = rewind(before.ledger);
  World after = first_world(shapes);
  after.ledger = rewound.next;
  after.watched = before.watched;
  after.watched.outdated = 1;
  return {"reset", Act::reset, nobody_lives(before), rewound.allowed, after};
}

} // namespace muster::solver
