// `stall`: the director saves for a choice that `max_alive` bars, and buys nothing else meanwhile.
#include "passes.hpp"

#include "rules/offer.hpp"

#include <fmt/core.h>

namespace muster::solver {
namespace {

Watcher until_it_stalls(Choice choice, Millis patience, Millis cadence) {
  return [=, first = Millis{-1}](ScriptedHost& host, const Events& events) mutable {
    const auto* skipped = find_event<event::Skipped>(events);
    if (find_event<event::Purchased>(events) != nullptr) first = Millis{-1};
    if (skipped == nullptr || skipped->reason != SkipReason::max_alive || skipped->choice != choice) return false;
    if (first < Millis{0}) first = host.now();
    return host.now() - first >= least(patience, cadence * 20);
  };
}

/// Another offer that could be bought once purchases of `barred` have filled the rule.
const Buyable* held_up_by(const Pack& pack, const StagePhase& phase, const std::vector<Buyable>& offers,
                          const Buyable& barred, std::size_t rule) {
  const Int purchases = places_left(pack, phase.room, rule) / count_of(barred.demand.counted, rule);
  const Price<Int>& price = barred.demand.price;
  const auto could_be_bought = [&](const Buyable& other) {
    const Credits cost = price.cost * purchases + other.demand.price.cost;
    return count_of(other.demand.counted, rule) == 0 && overlap(barred.window, other.window) &&
           price.bodies.slots * purchases + std::max(price.bodies.slots, other.demand.price.bodies.slots) <=
               phase.room.slots &&
           cost <= phase.lifetime_credits.value_or(cost);
  };
  const auto found = std::ranges::find_if(offers, could_be_bought);
  return found == offers.end() ? nullptr : &*found;
}

} // namespace

void lint_stall(const Pack& pack, const StageModel& stage, const StagePhase& phase, Findings& findings) {
  const Profile& profile = profile_of(pack, phase);
  if (pack.population.skip_barred || pack.population.max_alive.empty() || profile.patience < phase.cadence.min) return;
  const std::vector<Buyable> offers = buyable_in(pack, phase);
  std::map<std::size_t, const Buyable*> held_up; // by rule
  for (const Buyable& barred : offers) {
    for (const auto& entry : barred.demand.counted) {
      const std::size_t rule = entry.first;
      // In a long pool, the first choice that a rule bars stands for the rest.
      if (offers.size() <= 200 || !held_up.contains(rule))
        held_up[rule] = held_up_by(pack, phase, offers, barred, rule);
      const Buyable* other = held_up[rule];
      if (other == nullptr) continue;
      const std::string& label = pack.labels[pack.population.max_alive[rule].label].name;
      const std::string& name = name_of_choice(pack, profile, barred.choice);
      Scene scene = scene_in(stage, phase, meet(barred.window, other->window));
      scene.rolls = smallest_rolls(profile, barred.choice);
      findings.add({"stall",
                    Severity::warning,
                    findings.locations().find_key({"population", "max_alive", label}),
                    fmt::format("while {} is at its `max_alive`, drawing one stops all purchases for {} s",
                                ticked(label), format_seconds(profile.patience)),
                    {"the director saves for what it drew until `patience_s` runs out, though others would fit"},
                    "set `population.skip_barred` to true, as format 2 does, or lower `patience_s`",
                    {label, name, pack.stages[stage.setting.stage].name}},
                   &profile,
                   {scene, until_it_stalls(barred.choice, profile.patience - phase.cadence.max, phase.cadence.max)});
    }
  }
}

} // namespace muster::solver
