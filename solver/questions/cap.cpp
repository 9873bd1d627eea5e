#include "cap.hpp"

#include "cap_advice.hpp"
#include "measure.hpp"
#include "solver/search/balance.hpp"
#include "solver/search/explore.hpp"
#include "solver/search/improvise.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

/// Moves of the search, over all routes. No route takes more than half of what is left.
constexpr Int search_budget = 3'000'000;

/// Likewise for improvising. A field of a thousand takes a fifth of it.
constexpr Int improvising_budget = 600'000;

/// A bound that takes no search, to pass over the routes that cannot beat the best so far.
Int rough_bound(const Pack& pack, const Breeds& breeds, const Route& route) {
  const Population& population = pack.population;
  Int room = 0;
  for (const Leg& leg : route.legs) room = std::max(room, leg.room);
  if (!route.calls.empty()) room = std::max(room, population.hard_cap - population.boss_slots);
  Int ordinary = population.descendants == Descendants::reserve ? room : room * std::ranges::max(breeds.yield);
  if (population.descendants == Descendants::if_room) {
    ordinary = std::min(ordinary, std::max<Int>(population.hard_cap - population.boss_slots, 0));
  }
  return ordinary + (route.boss ? route.boss->count * breeds.yield[breeds.of_kind[index_of(route.boss->kind)]] : 0);
}

class PeakFinder {
public:
  PeakFinder(const Pack& pack, const KindFilter& counts, std::optional<ProfileId> profile, Int enough)
      : pack_(pack), counts_(counts), profile_(profile), enough_(enough), breeds_(breeds_of(pack, counts)) {}

  Bracket over(const std::vector<Route>& routes) {
    if (routes.empty()) return {.advice = never_active(pack_, *profile_)};
    std::multimap<Int, const Route*, std::greater<>> open;
    for (const Route& route : routes) {
      const Int rough = pack_.kinds.empty() ? 0 : rough_bound(pack_, breeds_, route);
      if (found_.value >= rough) continue;
      const Int bound = found_.value >= enough_ ? rough : search(route);
      high_ = std::max(high_, bound);
      if (is_paced(pack_, route)) open.emplace(bound, &route);
    }
    for (const auto& [bound, route] : open) improvise(*route, std::min(bound, enough_), 2);
    Bracket bracket{std::max<Int>(found_.value, 0), std::max(high_, found_.value), std::move(witness_)};
    if (best_route_ != nullptr) {
      const Arena arena = arena_of(pack_, breeds_, *best_route_, profile_, false);
      bracket.advice = cap_advice(arena, Balance(prover_, arena), bracket);
    }
    return bracket;
  }

private:
  /// Gives a bound for the route. Z3's model guides the first search; the second is exhaustive if it can be.
  Int search(const Route& route) {
    const Arena arena = arena_of(pack_, breeds_, route, profile_, false);
    const Balance balance(prover_, arena);
    Int bound = balance.upper_bound(found_.value);
    // No plan changes phase or fires a cue, and a lucky run spares the search.
    if (has_phases(route) || !route.calls.empty()) improvise(route, std::min(bound, enough_), 32);
    for (const bool guided : {true, false}) {
      const Int goal = std::min(bound, enough_);
      if (found_.value >= goal) break;
      const Exploration explored = explore(arena, {.goal = goal,
                                                   .quota = guided ? balance.quota_for(bound) : std::nullopt,
                                                   .budget = left_ / (guided ? 8 : 2)});
      left_ -= explored.spent;
      if (explored.exhaustive) bound = std::min(bound, explored.best);
      try_plans(route, explored, std::min(explored.best, goal));
    }
    return bound;
  }

  void try_plans(const Route& route, const Exploration& explored, Int hoped_for) {
    for (const Plan& plan : explored.plans) {
      for (const Pace pace : {Pace::easy, Pace::hurried}) {
        if (found_.value >= hoped_for) return;
        consider(route, perform(pack_, route, plan, pace));
      }
    }
  }

  /// With one part in `parts` of what is left.
  void improvise(const Route& route, Int goal, Int parts) {
    if (found_.value >= goal) return;
    const auto satisfies = [&](engine::Script script) {
      consider(route, std::move(script));
      return found_.value >= goal;
    };
    improvising_ -= improvise_crowd(pack_, route, breeds_, profile_, goal, false, {satisfies, improvising_ / parts});
  }

  void consider(const Route& route, engine::Script script) {
    const Feat feat = most_alive(pack_, script, counts_, profile_, enough_);
    if (feat.value <= found_.value) return;
    found_ = feat;
    witness_ = cut_at(std::move(script), feat);
    best_route_ = &route;
  }

  const Pack& pack_;
  const KindFilter& counts_;
  std::optional<ProfileId> profile_;
  Int enough_;
  Breeds breeds_;
  Prover prover_;
  Int left_ = search_budget;
  Int improvising_ = improvising_budget;
  Int high_ = 0;
  Feat found_;
  std::optional<engine::Script> witness_;
  const Route* best_route_ = nullptr;
};

} // namespace

Bracket peak_on(const Pack& pack, const KindFilter& counts, const std::vector<Route>& routes,
                std::optional<ProfileId> profile, Int enough) {
  return PeakFinder(pack, counts, profile, enough).over(routes);
}

Bracket ask(const Pack& pack, const content::CapQuestion& question, const content::Scope& scope) {
  return peak_on(pack, with_label(question.of), routes_within(pack, scope), scope.profile, never);
}

} // namespace muster::solver
