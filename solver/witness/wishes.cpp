#include "wishes.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

Range<Millis> scaled_waits(const Profile& profile, Range<Millis> waits, std::span<const Int> meters) {
  return {scaled_cadence(profile, waits.min, meters), scaled_cadence(profile, waits.max, meters)};
}

struct Timer {
  Millis due; ///< the first advance that can give the director an opportunity ends no sooner
  Range<Millis> cadence;
};

Timer timer_of(const ScriptedHost& host, const Wish& wish) {
  const DirectorState& director = *find_director(host.state(), wish.director);
  const Profile& profile = host.level_of(*director.profile);
  return {greatest(director.purse.next_opportunity, host.now() + Millis{1}),
          scaled_waits(profile, profile.cadence, host.state().meters)};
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

/// `busy` is the next moment after `time` at which some director should buy.
Rolls rolls_of_wish(const ScriptedHost& host, const Wish& wish, Millis time, std::optional<Millis> busy) {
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
    if (next) return wait_for(profile, waits, host.state().meters, *next - time);
    return busy == time + scaled_cadence(profile, waits.max, host.state().meters) ? waits.min : waits.max;
  };
  rolls.director = wish.director;
  rolls.cadence = wait(profile.cadence);
  if (profile.after_purchase) rolls.after_purchase = wait(*profile.after_purchase);
  return rolls;
}

/// Where the next advance should end on the way to `time`. A director that should buy later must keep in step with that
/// moment. With `clearing`, every director that should not buy at `time` also spends its opportunity before then.
Millis next_stop(const ScriptedHost& host, const std::vector<Wish>& wishes, Millis time, bool clearing) {
  Millis stop = time;
  for (const Wish& wish : wishes) {
    const auto [due, cadence] = timer_of(host, wish);
    if (due > time || (wish.at && *wish.at <= time)) continue;
    const Millis before = time - Millis{clearing ? 1 : 0};
    Millis sooner = wish.at ? last_in_step(cadence, *wish.at, before) : before;
    if (sooner + cadence.max <= time || sooner < due) sooner = wish.at ? last_in_step(cadence, *wish.at, time) : time;
    if (sooner >= due) stop = least(stop, sooner);
  }
  return stop;
}

/// `time`, or a little later if an opportunity then would make a director miss a purchase that is due just after.
Millis sparing_stop(const ScriptedHost& host, const std::vector<Wish>& wishes, Millis time) {
  Millis stop = time;
  for (const Wish& wish : wishes) {
    const DirectorState& director = *find_director(host.state(), wish.director);
    if (!wish.at || director.purse.next_opportunity > time || *wish.at - time >= host.pack().arrival.stagger) continue;
    stop = greatest(stop, *wish.at);
  }
  return stop;
}

Rolls waits_alone(const Rolls& rolls) {
  return {.cadence = rolls.cadence, .after_purchase = rolls.after_purchase, .director = rolls.director};
}

} // namespace

bool needs_wishes(const Pack& pack, const StageModel& stage) {
  return has_several_directors(stage) || std::ranges::any_of(directors_of(stage), [&](const DirectorModel* director) {
           const Profile& profile = profile_of(pack, *director);
           return is_choosy(profile) || profile.after_purchase || profile.repeat > 1 || !profile.by_players.empty();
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

std::optional<Events> advance_wishing(ScriptedHost& host, const std::vector<Wish>& wishes, Millis time) {
  std::optional<Millis> busy;
  for (const Wish& wish : wishes) {
    if (wish.at && *wish.at > time) busy = least(busy.value_or(*wish.at), *wish.at);
  }
  std::vector<Rolls> each;
  for (const Wish& wish : wishes) {
    if (find_director(host.state(), wish.director)->purse.next_opportunity <= time)
      each.push_back(rolls_of_wish(host, wish, time, busy));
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

std::optional<Events> step_wishing(ScriptedHost& host, const std::vector<Wish>& wishes, Millis time, bool idly) {
  // Each stop can call for another before it. Directors whose cadences are equal and fixed can never be parted.
  constexpr Int most_stops = 12;
  const auto would_be_spoilt = [&](const Wish& wish) {
    const Timer timer = timer_of(host, wish);
    return wish.at && *wish.at <= time && timer.due < time &&
           last_in_step(timer.cadence, time, time - Millis{1}) < timer.due;
  };
  Millis stop = next_stop(host, wishes, time, !idly && std::ranges::none_of(wishes, would_be_spoilt));
  for (Int stops = 1; stops < most_stops && stop < time; ++stops) stop = next_stop(host, wishes, stop, false);
  if (stop == time && !idly) return advance_wishing(host, wishes, sparing_stop(host, wishes, time));
  host.set_reachable(false);
  std::optional<Events> events = advance_wishing(host, wishes, stop);
  host.set_reachable(true);
  return events;
}

} // namespace muster::solver
