// `stall`: the director saves for a choice that `max_alive` bars, and buys nothing else meanwhile.
#include "passes.hpp"

#include "rules/offer.hpp"
#include "solver/model/offers.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

Watcher until_it_stalls(DirectorId director, Choice choice, Millis patience, Millis cadence) {
  return [=, first = Millis{-1}](ScriptedHost& host, const Events& events) mutable {
    const auto* skipped = event_of<event::Skipped>(events, director);
    if (event_of<event::Purchased>(events, director) != nullptr) first = Millis{-1};
    if (skipped == nullptr || skipped->reason != SkipReason::max_alive || skipped->choice != choice) return false;
    if (first < Millis{0}) first = host.now();
    return host.now() - first >= least(patience, cadence * 20);
  };
}

/// Whether the choice can be drawn while a rule that counts it is full. Its own purchases may be what fills the rule,
/// and a choice that has used up its `max_times` is not drawn.
bool can_be_barred(const Pack& pack, const DirectorModel& director, const Buyable& barred, std::size_t rule) {
  const Int purchases = places_left(pack, director.room, rule) / count_of(barred.demand.counted, rule);
  const std::optional<Int> times = most_times(pack, profile_of(pack, director), barred.choice);
  const auto counts = [&](KindId id) { return std::ranges::binary_search(pack.kinds[id].max_alive, rule); };
  return !times || *times > purchases || std::ranges::count_if(kinds_offered(pack, director), counts) > 1;
}

/// Another offer that could be bought once purchases of `barred` have filled the rule.
const Buyable* held_up_by(const Pack& pack, const DirectorModel& director, const std::vector<Buyable>& offers,
                          const Buyable& barred, std::size_t rule) {
  const Int purchases = places_left(pack, director.room, rule) / count_of(barred.demand.counted, rule);
  const Price<Int>& price = barred.demand.price;
  const auto could_be_bought = [&](const Buyable& other) {
    const Credits cost = price.cost * purchases + other.demand.price.cost;
    return count_of(other.demand.counted, rule) == 0 && overlap(barred.window, other.window) &&
           price.bodies.slots * purchases + std::max(price.bodies.slots, other.demand.price.bodies.slots) <=
               director.room.slots &&
           cost <= director.lifetime_credits.value_or(cost);
  };
  const auto found = std::ranges::find_if(offers, could_be_bought);
  return found == offers.end() ? nullptr : &*found;
}

} // namespace

void lint_stall(const Pack& pack, const Posting& posting, Findings& findings) {
  const StageModel& stage = posting.stage;
  const DirectorModel& director = posting.director;
  const Profile& profile = profile_of(pack, director);
  if (pack.population.skip_barred || pack.population.max_alive.empty() || profile.patience < director.first_cadence)
    return;
  std::vector<Buyable> offers = buyable_in(pack, director);
  std::erase_if(offers, [](const Buyable& offer) { return offer.choice.promotion.has_value(); }); // none is saved for
  const char* whose = has_several_directors(stage) ? "its director's" : "all";
  std::map<std::size_t, const Buyable*> held_up; // by rule
  for (const Buyable& barred : offers) {
    for (const auto& entry : barred.demand.counted) {
      const std::size_t rule = entry.first;
      // In a long pool, the first choice that a rule bars stands for the rest.
      if (offers.size() <= 200 || !held_up.contains(rule))
        held_up[rule] = held_up_by(pack, director, offers, barred, rule);
      const Buyable* other = held_up[rule];
      if (other == nullptr || !can_be_barred(pack, director, barred, rule)) continue;
      const std::string& label = pack.labels[pack.population.max_alive[rule].label].name;
      const std::string& name = name_of_choice(pack, profile, barred.choice);
      Scene scene = scene_in(stage, posting.phase, meet(barred.window, other->window), director.id);
      scene.rolls = smallest_rolls(profile, barred.choice);
      findings.add({"stall",
                    Severity::warning,
                    findings.locations().find_key({"population", "max_alive", label}),
                    fmt::format("while {} is at its `max_alive`, drawing one stops {} purchases for {} s",
                                ticked(label), whose, format_seconds(profile.patience)),
                    {"the director saves for what it drew until `patience_s` runs out, though others would fit"},
                    "set `population.skip_barred` to true, as format 2 does, or lower `patience_s`",
                    {label, name, pack.stages[stage.setting.stage].name}},
                   &profile,
                   {scene, until_it_stalls(director.id, barred.choice, profile.patience - director.cadence.max,
                                           director.cadence.max)});
    }
  }
}

} // namespace muster::solver
