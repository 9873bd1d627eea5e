#include "world.hpp"

#include <algorithm>
#include <functional>

namespace muster::solver {
namespace {

Bodies<Term> any_bodies(const std::string& name) { return {variable(name + "_count"), variable(name + "_slots")}; }

Ledger<Term> any_ledger() {
  return {.now = {variable("now")},
          .population = {{variable("next_birth")}, any_bodies("pending"), any_bodies("living"), any_bodies("boss")},
          .purse = {.next_opportunity = {variable("next_opportunity")},
                    .may_buy = variable("may_buy"),
                    .starts = variable("starts"),
                    .bank = {variable("bank")},
                    .pending_cost = {variable("pending_cost")}}};
}

Watched any_watched() {
  return {
      {variable("watched_phase"), variable("watched_start"), {variable("watched_cost")}, variable("watched_slots"), 0},
      variable("watched_births"),
      variable("watched_refunds"),
      variable("watched_outdated")};
}

Tuning<Term> idle_terms(const Pack& pack) { return lifted(tuning_of(pack, nullptr)); }

Census combine(const Census& a, const Census& b, auto operation) {
  Census result(a.size());
  std::ranges::transform(a, b, result.begin(), operation);
  return result;
}

} // namespace

Tuning<Term> lifted(const Tuning<Int>& terms) {
  return {terms.hard_cap,        terms.boss_slots, {terms.stagger.value}, {terms.start_credits.value},
          {terms.ceiling.value}, terms.limit};
}

Census any_census(const Model& model, const std::string& name) {
  Census census;
  for (ShapeId shape = 0; shape < model.shapes.all.size(); ++shape) {
    census.push_back(variable(name + "_of_shape_" + std::to_string(shape)));
  }
  return census;
}

World any_world(const Model& model) {
  World world{.ledger = any_ledger(),
              .pending = any_census(model, "pending"),
              .living = any_census(model, "living"),
              .boss = any_census(model, "boss"),
              .owed = {variable("owed")},
              .started_at = {variable("started_at")},
              .credited = {variable("credited")},
              .spent = {variable("spent")},
              .opportunities = variable("opportunities"),
              .births = variable("births"),
              .last_purchase = {variable("last_purchase")},
              .last_birth = {variable("last_birth")},
              .watched = any_watched()};
  give_any_terms(world, model.pack, "");
  return world;
}

World first_world(const Model& model) {
  const Census nobody(model.shapes.all.size());
  return {.terms = idle_terms(model.pack),
          .pending = nobody,
          .living = nobody,
          .boss = nobody,
          .last_purchase = {long_ago},
          .last_birth = {long_ago},
          .watched = {.ticket = {.status = ticket_status::gone}}};
}

void give_any_terms(World& world, const Pack& pack, const std::string& prefix) {
  world.terms = idle_terms(pack);
  world.terms.start_credits = {variable(prefix + "start_credits")};
  world.terms.ceiling = {variable(prefix + "ceiling")};
  world.terms.limit = variable(prefix + "limit");
  world.shortest_cadence = {variable(prefix + "shortest_cadence")};
}

Truth governed_by(const Stock& stock, const World& world) {
  const Tuning<Term>& terms = world.terms;
  Census not_for_sale;
  for (ShapeId shape = 0; shape < world.pending.size(); ++shape) {
    if (!stock.cheapest[shape] && !stock.cued[shape]) not_for_sale.push_back(world.pending[shape]);
  }
  return all({sum(not_for_sale) == 0, within(terms.start_credits.value, stock.start_credits),
              within(terms.ceiling.value, stock.ceiling), terms.start_credits <= terms.ceiling,
              within(terms.limit, stock.limit), within(world.shortest_cadence.value, stock.shortest_cadence),
              world.owed.value >= weighted_sum(world.pending, least_costs(stock)),
              stock.lifetime ? world.credited.value <= stock.lifetime->value : truth(true)});
}

Census operator+(const Census& a, const Census& b) { return combine(a, b, std::plus{}); }
Census operator-(const Census& a, const Census& b) { return combine(a, b, std::minus{}); }

Truth none_negative(const Census& census) {
  std::vector<Truth> each;
  for (const Term& count : census) each.push_back(count >= 0);
  return all(each);
}

} // namespace muster::solver
