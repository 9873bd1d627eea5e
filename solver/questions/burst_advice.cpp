#include "burst_advice.hpp"

#include "content/text.hpp"
#include "solver/search/rush.hpp"

#include <fmt/core.h>

namespace muster::solver {
namespace {

using content::format_credits;
using content::format_seconds;
using content::ticked;

constexpr Int budget = 200'000;

enum class Brake { credits, cadence, room, stagger };

void lift(Brake brake, Pack& pack, Route& route) {
  switch (brake) {
  case Brake::credits:
    for (Kind& kind : pack.kinds.rows) kind.cost = {};
    return;
  case Brake::cadence:
    for (Leg& leg : route.legs) leg.cadence.min = Millis{1};
    return;
  case Brake::room:
    for (MaxAlive& rule : pack.population.max_alive) rule.most = limits::population;
    for (Leg& leg : route.legs) leg.room = limits::population;
    return;
  case Brake::stagger: pack.arrival.stagger = Millis{1}; return;
  }
}

Advice describe(Brake brake, const Pack& pack, const Leg& leg, bool after_boss) {
  const Profile& profile = profile_of(pack, leg);
  const std::string name = ticked(profile.name);
  const Credits at_opening = after_boss ? profile.start_credits : means_of(pack, leg).credits;
  const char* opening_field = at_opening < profile.ceiling || after_boss ? "start_credits" : "ceiling";
  switch (brake) {
  case Brake::credits:
    return {fmt::format("credits bind: {} has at most {} when the window opens, and earns at most {} a second", name,
                        format_credits(at_opening), content::format_thousandths(top_rate(leg.earnings).value)),
            fmt::format("change `{}` or `income_per_s` of {}", opening_field, name),
            {"profiles", profile.name, opening_field}};
  case Brake::cadence:
    return {fmt::format("the cadence binds: {} buys at most one group in {} s", name, format_seconds(leg.cadence.min)),
            fmt::format("change `cadence_s` or `group_size` of {}", name),
            {"profiles", profile.name, "cadence_s"}};
  case Brake::room:
    return {fmt::format("room binds: pending members count against `max_alive` and the `limit` of {}", name),
            fmt::format("change `limit` of {}, or `population`", name),
            {"profiles", profile.name, "limit"}};
  case Brake::stagger: break;
  }
  return {fmt::format("the stagger binds: births are at least {} s apart", format_seconds(pack.arrival.stagger)),
          "change `arrival.stagger_s`",
          {"arrival", "stagger_s"}};
}

} // namespace

Advice burst_advice(const Pack& pack, const content::BurstQuestion& question, std::optional<ProfileId> profile,
                    Opening opening, Int births) {
  const Leg& leg = opening.route->legs[opening.leg];
  const Profile& active = profile_of(pack, leg);
  const auto advice_on = [&](Brake brake) { return describe(brake, pack, leg, question.after_boss); };
  if (births > question.window.value / pack.arrival.stagger.value) return advice_on(Brake::stagger);

  const auto grows_without = [&](std::initializer_list<Brake> brakes) {
    Pack freer = pack;
    Route route = *opening.route;
    for (const Brake brake : brakes) lift(brake, freer, route);
    Rush rush = rush_of(freer, route, question, profile);
    list_purchases(rush);
    return finds_more(rush, opening.start, births, budget);
  };
  for (const Brake brake : {Brake::credits, Brake::cadence, Brake::room, Brake::stagger}) {
    if (grows_without({brake})) return advice_on(brake);
  }
  if (grows_without({Brake::credits, Brake::cadence})) {
    Advice both = advice_on(Brake::cadence);
    both.cause += "; and " + advice_on(Brake::credits).cause;
    return both;
  }
  return {fmt::format("{} has no more on offer that it can buy", ticked(active.name)),
          "look at each entry's `weight`, `cost`, `group_size` and `when`",
          {"profiles", active.name, "pool"}};
}

} // namespace muster::solver
