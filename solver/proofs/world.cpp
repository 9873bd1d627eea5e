#include "world.hpp"

#include <algorithm>
#include <functional>

namespace muster::solver {
namespace {

Bodies<Term> any_bodies(const std::string& name) { return {variable(name + "_count"), variable(name + "_slots")}; }

Ledger<Term> any_ledger() {
  return {.now = {variable("now")},
          .population = {{variable("next_birth")}, any_bodies("pending"), any_bodies("living"), any_bodies("boss")},
          .purse = any_purse("")};
}

Watched any_watched() {
  return {
      {variable("watched_phase"), variable("watched_start"), {variable("watched_cost")}, variable("watched_slots"), 0},
      variable("watched_births"),
      variable("watched_refunds"),
      variable("watched_outdated")};
}

Tuning<Term> idle_tuning(const Pack& pack) { return lifted(tuning_of(pack, nullptr)); }

Census combine(const Census& a, const Census& b, auto operation) {
  Census result(a.size());
  std::ranges::transform(a, b, result.begin(), operation);
  return result;
}

} // namespace

Tuning<Term> lifted(const Tuning<Int>& tuning) {
  return {tuning.hard_cap,        tuning.boss_slots, {tuning.stagger.value}, {tuning.start_credits.value},
          {tuning.ceiling.value}, tuning.limit};
}

Purse<Term> any_purse(const std::string& prefix) {
  return {.next_opportunity = {variable(prefix + "next_opportunity")},
          .may_buy = variable(prefix + "may_buy"),
          .starts = variable(prefix + "starts"),
          .bank = {variable(prefix + "bank")},
          .pending_cost = {variable(prefix + "pending_cost")}};
}

Census any_census(const Shapes& shapes, const std::string& name) {
  Census census;
  for (ShapeId shape = 0; shape < shapes.all.size(); ++shape) {
    census.push_back(variable(name + "_of_shape_" + std::to_string(shape)));
  }
  return census;
}

World any_world(const Shapes& shapes) {
  World world{.ledger = any_ledger(),
              .pending = any_census(shapes, "pending"),
              .living = any_census(shapes, "living"),
              .boss = any_census(shapes, "boss"),
              .owed = {variable("owed")},
              .started_at = {variable("started_at")},
              .credited = {variable("credited")},
              .spent = {variable("spent")},
              .opportunities = variable("opportunities"),
              .births = variable("births"),
              .last_purchase = {variable("last_purchase")},
              .last_birth = {variable("last_birth")},
              .watched = any_watched()};
  give_any_tuning(world, shapes.pack, "");
  return world;
}

World first_world(const Shapes& shapes) {
  const Census nobody(shapes.all.size());
  return {.tuning = idle_tuning(shapes.pack),
          .pending = nobody,
          .living = nobody,
          .boss = nobody,
          .last_purchase = {long_ago},
          .last_birth = {long_ago},
          .watched = {.ticket = {.status = ticket_status::gone}}};
}

void give_any_tuning(World& world, const Pack& pack, const std::string& prefix) {
  world.tuning = idle_tuning(pack);
  world.tuning.start_credits = {variable(prefix + "start_credits")};
  world.tuning.ceiling = {variable(prefix + "ceiling")};
  world.tuning.limit = variable(prefix + "limit");
  const auto has_own_reserve = [](const Stage& stage) { return stage.boss && stage.boss->slots; };
  if (std::ranges::any_of(pack.stages, has_own_reserve)) world.tuning.boss_slots = variable(prefix + "reserve");
  world.shortest_cadence = {variable(prefix + "shortest_cadence")};
}

Truth governed_by(const Premises& premises, const World& world) {
  const Tuning<Term>& tuning = world.tuning;
  Census not_on_offer;
  for (ShapeId shape = 0; shape < world.pending.size(); ++shape) {
    if (!premises.cheapest[shape] && !premises.cued[shape] && !comes_from_others(premises, shape))
      not_on_offer.push_back(world.pending[shape]);
  }
  return all({sum(not_on_offer) == 0, within(tuning.start_credits.value, premises.start_credits),
              within(tuning.ceiling.value, premises.ceiling), tuning.start_credits <= tuning.ceiling,
              within(tuning.limit, premises.limit), within(tuning.boss_slots, premises.reserve),
              within(world.shortest_cadence.value, premises.shortest_cadence),
              world.owed.value >= weighted_sum(world.pending, least_costs(premises)),
              premises.lifetime ? world.credited.value <= premises.lifetime->value : truth(true)});
}

Census operator+(const Census& a, const Census& b) { return combine(a, b, std::plus{}); }
Census operator-(const Census& a, const Census& b) { return combine(a, b, std::minus{}); }

Truth none_negative(const Census& census) {
  std::vector<Truth> each;
  for (const Term& count : census) each.push_back(count >= 0);
  return all(each);
}

} // namespace muster::solver
