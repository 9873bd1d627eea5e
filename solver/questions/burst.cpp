#include "burst.hpp"

#include "burst_advice.hpp"
#include "measure.hpp"
#include "solver/search/improvise.hpp"
#include "solver/search/rush.hpp"

#include <map>

namespace muster::solver {
namespace {

/// Moves of the search, over all routes. No window takes more than half of what is left.
constexpr Int search_budget = 20'000'000;
constexpr Int improvising_budget = 200'000;
constexpr int most_halvings = 64;

std::size_t first_leg_to_buy(const Plan& plan) {
  std::size_t leg = 0;
  for (const PlanStep& step : plan.steps) {
    if (std::holds_alternative<plan::Buy>(step)) break;
    if (std::holds_alternative<plan::EnterBoss>(step) || std::holds_alternative<plan::DefeatBoss>(step)) ++leg;
  }
  return leg;
}

class BurstFinder {
public:
  BurstFinder(const Pack& pack, const content::BurstQuestion& question, std::optional<ProfileId> profile)
      : pack_(pack), question_(question), profile_(profile) {}

  /// When income or offers change over time, it matters when the window opens: the range of starts with the highest
  /// bound is halved until some one start reaches that bound.
  void search(const Route& route) {
    if (result_.low > question_.window.value / pack_.arrival.stagger.value) return; // the stagger allows no more
    Rush rush = rush_of(pack_, route, question_, profile_);
    std::multimap<Int, Range<Millis>> open;
    const auto consider = [&](Range<Millis> starts) { open.emplace(evaluate(rush, starts).bound, starts); };
    const Range<Millis> any_start{Millis{0}, last_telling_start(rush)};
    const auto first_counted = index_of(std::ranges::find(rush.counted, true) - rush.counted.begin());
    if (first_counted == rush.counted.size()) return;
    if (best_.route == nullptr) best_ = {&route, any_start.max, first_counted};
    if (result_.low > 0 && evaluate(rush, any_start).bound <= result_.low) return;
    list_purchases(rush);
    consider(any_start);
    if (open.rbegin()->first <= result_.low) return;

    Int reached = std::max(try_start(rush, any_start.min), try_start(rush, any_start.max));
    for (int halvings = 0; halvings < most_halvings && open.rbegin()->first > std::max(reached, result_.low);
         ++halvings) {
      const Range<Millis> starts = std::prev(open.end())->second;
      const bool complete = std::ranges::all_of(rush.catalogues, &Catalogue::complete);
      if (starts.min == starts.max || !complete || left_ < search_budget / 16) break;
      open.erase(std::prev(open.end()));
      const Millis middle{(starts.min.value + starts.max.value) / 2};
      consider({starts.min, middle});
      consider({middle + Millis{1}, starts.max});
      reached = std::max({reached, try_start(rush, middle), try_start(rush, middle + Millis{1})});
    }
    result_.high = std::max(result_.high, open.rbegin()->first);
    if (is_paced(pack_, route)) paced_.emplace(open.rbegin()->first, &route);
  }

  Bracket finish() && {
    for (const auto& [bound, route] : paced_) improvise(*route, bound);
    result_.high = std::max(result_.high, result_.low);
    if (best_.route != nullptr)
      result_.advice = burst_advice(pack_, question_, profile_, best_, paced_.empty() ? result_.low : result_.high);
    return std::move(result_);
  }

private:
  Busiest evaluate(const Rush& rush, Range<Millis> starts) {
    Busiest busiest = busiest_window(rush, starts, left_ / 2 + 1);
    left_ = std::max<Int>(left_ - busiest.spent, 0);
    return busiest;
  }

  /// Gives the search's own figure for the start, whether or not the rules bear it out.
  Int try_start(const Rush& rush, Millis start) {
    const Busiest busiest = evaluate(rush, {start, start});
    try_plans(rush, start, busiest);
    if (result_.low < busiest.bound) {
      Rush cautious = rush;
      cautious.cautious = true;
      try_plans(rush, start, evaluate(cautious, {start, start}));
    }
    return busiest.bound;
  }

  void try_plans(const Rush& rush, Millis start, const Busiest& busiest) {
    for (const Plan& plan : busiest.plans) {
      if (result_.low >= busiest.bound) return;
      engine::Script script = perform(pack_, rush.route, plan, Pace::hurried);
      const Feat feat = most_births(pack_, script, question_, profile_);
      if (feat.value <= result_.low) continue;
      result_.low = feat.value;
      result_.witness = cut_at(std::move(script), feat);
      best_ = {&rush.route, start, first_leg_to_buy(plan)};
    }
  }

  void improvise(const Route& route, Int bound) {
    if (result_.low >= bound) return;
    const auto satisfies = [&](engine::Script script) {
      const Feat feat = most_births(pack_, script, question_, profile_);
      if (feat.value <= result_.low) return false;
      result_.low = feat.value;
      result_.witness = cut_at(std::move(script), feat);
      const auto leg = std::ranges::find(route.legs, feat.profile, &Leg::profile);
      best_ = {&route, greatest(feat.time - question_.window, Millis{1}), index_of(leg - route.legs.begin())};
      return result_.low >= bound;
    };
    improvising_ -= improvise_burst(pack_, route, question_, profile_, {satisfies, improvising_ / 2});
  }

  const Pack& pack_;
  const content::BurstQuestion& question_;
  std::optional<ProfileId> profile_;
  Int left_ = search_budget;
  Bracket result_{.advice = {"no such window opens in the stages asked about"}};
  Opening best_;
  Int improvising_ = improvising_budget;
  std::multimap<Int, const Route*, std::greater<>> paced_; ///< by their bounds
};

} // namespace

Bracket ask(const Pack& pack, const content::BurstQuestion& question, const content::Scope& scope) {
  BurstFinder finder(pack, question, scope.profile);
  const std::vector<Route> routes = routes_within(pack, scope);
  for (const Route& route : routes) finder.search(route);
  return std::move(finder).finish();
}

} // namespace muster::solver
