#include "stock.hpp"

#include "solver/intern.hpp"

#include <algorithm>
#include <numeric>

namespace muster::solver {
namespace {

template <class T> Range<T> only(T value) { return {value, value}; }
template <class T> void widen(Range<T>& range, Range<T> other) {
  range = {least(range.min, other.min), greatest(range.max, other.max)};
}

void note_cost(std::optional<Credits>& cheapest, Credits cost) { cheapest = least(cheapest.value_or(cost), cost); }

/// All but the recipes.
Stock figures_of(const Pack& pack, const Shapes& shapes, const Leg& leg) {
  Stock stock{.top_rate = top_rate(leg.earnings), .lifetime = lifetime_credits(pack, leg)};
  stock.cheapest.resize(shapes.all.size());
  stock.last_sales.resize(shapes.all.size());
  stock.cued.resize(shapes.all.size());
  stock.changes = !leg.exits.empty();
  if (!leg.profile) return stock;
  const Profile& profile = profile_of(pack, leg);
  stock.start_credits = only(profile.start_credits);
  stock.ceiling = only(profile.ceiling);
  stock.limit = only(profile.limit);
  stock.shortest_cadence = only(leg.cadence.min);
  stock.longest_cadence = leg.cadence.max;
  for (const Offer& offer : leg.offers) {
    const std::vector<KindCount> members = smallest_group(pack, profile, offer.choice);
    for (const KindCount& member : members) {
      note_cost(stock.cheapest[shapes.of_kind[index_of(member.kind)]], pack.kinds[member.kind].cost);
      stock.coin.value = std::gcd(stock.coin.value, pack.kinds[member.kind].cost.value);
    }
    // A purchase is certain only if its offer never closes and, for a procedural group, the lead may stand alone.
    const bool complete = (offer.choice.mode != Mode::procedural || profile.group_size.min == 1) &&
                          offer.window.time.max == limits::run_time;
    stock.can_buy = stock.can_buy || (complete && fits_empty_field(pack, leg, members));
  }
  return stock;
}

Recipe whole_group(const Pack& pack, const Shapes& shapes, const Profile& profile, Choice choice) {
  Recipe recipe{std::vector<Range<Int>>(shapes.all.size()), {1, limits::population}};
  for (const KindCount& member : smallest_group(pack, profile, choice)) {
    Range<Int>& count = recipe.counts[shapes.of_kind[index_of(member.kind)]];
    count = choice.mode == Mode::single ? profile.pool[choice.index].group_size : only(count.min + member.count);
  }
  return recipe;
}

} // namespace

Stock stock_of(const Pack& pack, const Shapes& shapes, const Leg& leg) {
  Stock stock = figures_of(pack, shapes, leg);
  if (!leg.profile) return stock;
  const Profile& profile = profile_of(pack, leg);
  Recipe procedural{std::vector<Range<Int>>(shapes.all.size()), profile.group_size, true};
  std::vector<Millis> closes(shapes.all.size());
  for (const Offer& offer : leg.offers) {
    for (const KindCount& member : smallest_group(pack, profile, offer.choice)) {
      Millis& last = closes[shapes.of_kind[index_of(member.kind)]];
      last = greatest(last, offer.window.time.max);
    }
    if (offer.choice.mode == Mode::procedural) {
      procedural.counts[shapes.of_kind[index_of(profile.pool[offer.choice.index].kind)]].max = profile.group_size.max;
    } else {
      intern(stock.recipes, whole_group(pack, shapes, profile, offer.choice));
    }
  }
  stock.recipes.push_back(std::move(procedural));
  for (ShapeId shape = 0; shape < closes.size(); ++shape) {
    const Credits income = earned_between(leg.earnings, Millis{0}, closes[shape]);
    if (!stock.cheapest[shape] || closes[shape] == limits::run_time || income == limits::credits) continue;
    stock.last_sales[shape] = LastSale{closes[shape], profile.start_credits + income};
  }
  return stock;
}

Stock stock_covering(const Pack& pack, const Shapes& shapes, const std::vector<Leg>& legs) {
  Stock cover = figures_of(pack, shapes, legs.front());
  for (const Leg& leg : legs) {
    const Stock one = figures_of(pack, shapes, leg);
    widen(cover.start_credits, one.start_credits);
    widen(cover.ceiling, one.ceiling);
    widen(cover.limit, one.limit);
    widen(cover.shortest_cadence, one.shortest_cadence);
    cover.longest_cadence = greatest(cover.longest_cadence, one.longest_cadence);
    cover.top_rate = greatest(cover.top_rate, one.top_rate);
    cover.changes = cover.changes || one.changes;
    cover.can_buy = cover.can_buy || one.can_buy;
    for (ShapeId shape = 0; shape < shapes.all.size(); ++shape) {
      if (one.cheapest[shape]) note_cost(cover.cheapest[shape], *one.cheapest[shape]);
    }
  }
  cover.lifetime.reset();
  cover.coin = {};
  Recipe anything{.size = {1, limits::population}};
  for (const std::optional<Credits>& cost : cover.cheapest)
    anything.counts.push_back({0, cost ? limits::population : 0});
  cover.recipes = {anything};
  return cover;
}

void add_cues(Stock& stock, const Pack& pack, const Shapes& shapes, const Route& route) {
  std::vector<bool> sleepers(shapes.all.size());
  Int peak = 0;
  for (const Call& call : route.calls) {
    const Cue& cue = pack.cues[call.cue];
    for (const KindCount& member : releasable(pack, cue)) {
      const ShapeId shape = shapes.of_kind[index_of(member.kind)];
      stock.cued[shape] = true;
      sleepers[shape] = sleepers[shape] || cue.sleep.has_value();
      peak += member.count * pack.kinds[member.kind].peak;
    }
  }
  // Descendants go to sleep too, and then the cue owes them.
  sleepers = with_descendants(shapes, std::move(sleepers));
  for (ShapeId shape = 0; shape < sleepers.size(); ++shape) stock.cued[shape] = stock.cued[shape] || sleepers[shape];
  stock.cued_peak = std::max(stock.cued_peak, peak);
}

bool runs_out(const Stock& stock) {
  return stock.lifetime || std::ranges::any_of(stock.last_sales, [](const auto& sale) { return sale.has_value(); });
}

std::vector<Int> least_costs(const Stock& stock) {
  std::vector<Int> costs(stock.cheapest.size());
  for (ShapeId shape = 0; shape < costs.size(); ++shape) {
    if (stock.cheapest[shape] && !stock.cued[shape]) costs[shape] = stock.cheapest[shape]->value;
  }
  return costs;
}

} // namespace muster::solver
