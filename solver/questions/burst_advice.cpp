#include "burst_advice.hpp"

#include "content/text.hpp"
#include "solver/bounds/burst_search.hpp"

#include <fmt/core.h>

namespace muster::solver {
namespace {

using content::format_credits;
using content::format_seconds;
using content::ticked;

constexpr Int advice_budget = 200'000;

enum class Limiter { credits, cadence, room, stagger };

void lift(Limiter limiter, Pack& pack, StageModel& stage) {
  switch (limiter) {
  case Limiter::credits:
    for (Kind& kind : pack.kinds.rows) kind.cost = {};
    return;
  case Limiter::cadence:
    for (StagePhase& phase : stage.phases) phase.cadence.min = Millis{1};
    return;
  case Limiter::room:
    for (MaxAlive& rule : pack.population.max_alive) rule.most = limits::population;
    pack.population.boss_slots = 0;
    for (StagePhase& phase : stage.phases) phase.room.slots = ordinary_slots(pack.population);
    return;
  case Limiter::stagger: pack.arrival.stagger = Millis{1}; return;
  }
}

Advice describe(Limiter limiter, const Pack& pack, const StagePhase& phase, bool after_boss) {
  const Profile& profile = profile_of(pack, phase);
  const std::string name = ticked(profile.name);
  const Credits at_opening = after_boss ? profile.start_credits : phase.room.credits;
  const char* opening_field = at_opening < profile.ceiling || after_boss ? "start_credits" : "ceiling";
  switch (limiter) {
  case Limiter::credits:
    return {fmt::format("credits bind: {} has at most {} when the window opens, and earns at most {} a second", name,
                        format_credits(at_opening), content::format_thousandths(top_rate(phase.earnings).value)),
            fmt::format("change `{}` or `income_per_s` of {}", opening_field, name),
            {"profiles", profile.name, opening_field}};
  case Limiter::cadence:
    return {
        fmt::format("the cadence binds: {} buys at most one group in {} s", name, format_seconds(phase.cadence.min)),
        fmt::format("change `cadence_s` or `group_size` of {}", name),
        {"profiles", profile.name, "cadence_s"}};
  case Limiter::room:
    return {fmt::format("room binds: pending members count against `max_alive` and the `limit` of {}", name),
            fmt::format("change `limit` of {}, or `population`", name),
            {"profiles", profile.name, "limit"}};
  case Limiter::stagger: break;
  }
  return {fmt::format("the stagger binds: births are at least {} s apart", format_seconds(pack.arrival.stagger)),
          "change `arrival.stagger_s`",
          {"arrival", "stagger_s"}};
}

} // namespace

Advice burst_advice(const Pack& pack, const content::BurstQuestion& question, std::optional<ProfileId> profile,
                    Opening opening, Int births) {
  const StagePhase& phase = opening.stage->phases[opening.phase];
  const Profile& active = profile_of(pack, phase);
  const auto advice_on = [&](Limiter limiter) { return describe(limiter, pack, phase, question.after_boss); };
  if (births > question.window.value / pack.arrival.stagger.value) return advice_on(Limiter::stagger);

  const auto grows_without = [&](std::initializer_list<Limiter> limiters) {
    Pack freer = pack;
    StageModel stage = *opening.stage;
    for (const Limiter limiter : limiters) lift(limiter, freer, stage);
    BurstProblem problem = burst_problem(freer, stage, question, profile);
    list_purchases(problem);
    return finds_more(problem, opening.start, births, advice_budget);
  };
  for (const Limiter limiter : {Limiter::credits, Limiter::cadence, Limiter::room, Limiter::stagger}) {
    if (grows_without({limiter})) return advice_on(limiter);
  }
  if (grows_without({Limiter::credits, Limiter::cadence})) {
    Advice both = advice_on(Limiter::cadence);
    both.cause += "; and " + advice_on(Limiter::credits).cause;
    return both;
  }
  return {fmt::format("{} has no more on offer that it can buy", ticked(active.name)),
          "look at each entry's `weight`, `cost`, `group_size` and `when`",
          {"profiles", active.name, "pool"}};
}

} // namespace muster::solver
