#include "wishes.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

Range<Millis> scaled_waits(const Profile& profile, Range<Millis> waits, std::span<const Int> meters) {
  return {scaled_cadence(profile, waits.min, meters), scaled_cadence(profile, waits.max, meters)};
}

/// The last moment up to `time` from which a whole number of cadences can end at `aim`.
Millis last_in_step(Range<Millis> cadence, Millis aim, Millis time) {
  const Int waits = ((aim - time).value + cadence.max.value - 1) / cadence.max.value;
  return least(time, aim - cadence.min * waits);
}

/// A draw that does the least harm: one that the bank does not cover, or else the smallest that takes no ration.
Rolls idle_rolls(const ScriptedHost& host, const DirectorState& director, Millis time) {
  const Pack& pack = host.pack();
  const Snapshot& state = host.state();
  const Profile& profile = host.level_of(*director.profile);
  Circumstances then = host.circumstances();
  const Credits bank = director.purse.bank + income_until(profile, then, time);
  then.time = time;
  Rolls rolls;
  std::optional<std::tuple<bool, bool, Int>> least_harm;
  for (const Mode mode : all_modes) {
    const std::vector<Int> weights = offered_weights(pack, profile, mode, then);
    for (std::size_t index = 0; index < weights.size(); ++index) {
      const std::optional<RationId> ration = ration_of(pack, profile, {mode, index});
      if (weights[index] == 0 || (ration && !is_ready(pack.rations[*ration], state.rations[index_of(*ration)], time)))
        continue;
      const Price<Int> price = smallest_price(pack, profile, {mode, index});
      const std::tuple harm{price.cost <= bank, ration.has_value(), price.bodies.slots};
      if (least_harm && *least_harm <= harm) continue;
      least_harm = harm;
      rolls = smallest_rolls(profile, {mode, index});
    }
  }
  return rolls;
}

Rolls rolls_of_wish(const ScriptedHost& host, const Wish& wish, Millis time) {
  const DirectorState& director = *find_director(host.state(), wish.director);
  const Profile& profile = host.level_of(*director.profile);
  const bool buys = wish.purchase != nullptr && wish.at && *wish.at <= time;
  // Before its time, a wanted choice is rolled only if it will be saved for.
  const bool saves =
      wish.purchase != nullptr && wish.purchase->group.window.time.contains(time) &&
      director.purse.bank + income_until(profile, host.circumstances(), time) < wish.purchase->group.demand.price.cost;
  Rolls rolls = buys || saves ? rolls_for(*wish.purchase) : idle_rolls(host, director, time);
  const std::optional<Millis> next = buys ? wish.then : wish.at;
  const auto wait = [&](Range<Millis> waits) {
    return next ? wait_for(profile, waits, host.state().meters, *next - time) : waits.max;
  };
  rolls.director = wish.director;
  rolls.cadence = wait(profile.cadence);
  if (profile.after_purchase) rolls.after_purchase = wait(*profile.after_purchase);
  return rolls;
}

Rolls waits_alone(const Rolls& rolls) {
  return {.cadence = rolls.cadence, .after_purchase = rolls.after_purchase, .director = rolls.director};
}

} // namespace

bool needs_wishes(const Pack& pack, const StageModel& stage) {
  return has_several_directors(stage) || std::ranges::any_of(directors_of(stage), [&](const DirectorModel* director) {
           const Profile& profile = profile_of(pack, *director);
           return is_choosy(profile) || profile.after_purchase || profile.repeat > 1;
         });
}

std::vector<const DirectorState*> running_directors(const Snapshot& state) {
  std::vector<const DirectorState*> all;
  if (state.director.profile) all.push_back(&state.director);
  for (const DirectorState& other : state.others) all.push_back(&other);
  return all;
}

Millis wait_for(const Profile& profile, Range<Millis> waits, std::span<const Int> meters, Millis gap) {
  const Range<Millis> range = scaled_waits(profile, waits, meters);
  const Millis wait = gap > range.max ? gap - scaled_cadence(profile, profile.cadence.min, meters) : gap;
  while (waits.min < waits.max) {
    const Millis middle{(waits.min.value + waits.max.value + 1) / 2};
    waits = scaled_cadence(profile, middle, meters) <= wait ? Range<Millis>{middle, waits.max}
                                                            : Range<Millis>{waits.min, middle - Millis{1}};
  }
  return waits.min;
}

std::optional<Millis> can_buy_at(const ScriptedHost& host, const DirectorState& director, const Purchase& purchase,
                                 Credits refunds) {
  const Snapshot& state = host.state();
  const Profile& profile = host.level_of(*director.profile);
  const PlannedGroup& group = purchase.group;
  std::optional<Millis> time = time_to_earn(earnings_of(profile, host.circumstances()), state.now,
                                            group.demand.price.cost - director.purse.bank - refunds);
  const std::optional<Millis> ready = host.rations_ready_at(group.rations);
  if (!time || !ready) return std::nullopt;
  const auto not_before = [&time](Millis other) { time = greatest(*time, other); };
  not_before(state.now + Millis{1});
  not_before(director.purse.next_opportunity);
  not_before(*ready);
  not_before(host.opening_of(group.window));
  if (state.stage->cleared_at) not_before(*state.stage->cleared_at + profile.rest);
  const Rolls rolls = rolls_for(purchase);
  const std::optional<SavedChoice>& saved = director.saved;
  if (saved && saved->bought == 0 &&
      (saved->choice.mode != rolls.mode || saved->choice.index != index_of(std::get<Int>(*rolls.choice))))
    not_before(saved->drawn_at + profile.patience + Millis{1});
  return time;
}

Millis next_stop(const ScriptedHost& host, const std::vector<Wish>& wishes, Millis time) {
  const bool someone_buys = std::ranges::any_of(wishes, [&](const Wish& wish) { return wish.at && *wish.at <= time; });
  Millis stop = time;
  for (const Wish& wish : wishes) {
    const DirectorState& director = *find_director(host.state(), wish.director);
    const Profile& profile = host.level_of(*director.profile);
    const Range<Millis> cadence = scaled_waits(profile, profile.cadence, host.state().meters);
    const Millis due = greatest(director.purse.next_opportunity, host.now() + Millis{1});
    if (due > time || (wish.at && *wish.at <= time)) continue;
    // One that should buy later keeps in step with that moment. Any other gets out of the way of those that buy now.
    Millis sooner = wish.at ? last_in_step(cadence, *wish.at, time) : time;
    if (someone_buys && sooner == time) {
      const Millis past = wish.at && *wish.at - time <= cadence.max ? *wish.at : time + Millis{1};
      sooner = greatest(due, past - cadence.max);
    }
    if (sooner >= due) stop = least(stop, sooner);
  }
  if (stop == time) return stop;
  // Each that should buy later must then be in step with this new stop too.
  return next_stop(host, wishes, stop);
}

std::optional<Events> advance_wishing(ScriptedHost& host, const std::vector<Wish>& wishes, Millis time) {
  std::vector<Rolls> each;
  for (const Wish& wish : wishes) {
    if (find_director(host.state(), wish.director)->purse.next_opportunity <= time)
      each.push_back(rolls_of_wish(host, wish, time));
  }
  const input::Advance advance{time - host.now()};
  const auto play = [&](std::vector<Rolls> some) {
    std::ranges::move(host.quickest_encounters(), std::back_inserter(some));
    return host.play_if_legal({advance, joined(std::move(some))});
  };
  // An illegal roll changes nothing, so others can be tried.
  if (std::optional<Events> events = play(each)) return events;
  for (std::size_t index = 0; index < each.size(); ++index) {
    std::vector<Rolls> fewer = each;
    fewer[index] = waits_alone(fewer[index]);
    if (std::optional<Events> events = play(std::move(fewer))) return events;
  }
  std::ranges::transform(each, each.begin(), waits_alone);
  if (std::optional<Events> events = play(each)) return events;
  return host.play_if_legal({advance});
}

} // namespace muster::solver
