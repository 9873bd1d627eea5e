#include "route.hpp"

#include "rules/offer.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace muster::solver {
namespace {

template <class T> std::optional<Range<T>> common(Range<T> a, Range<T> b) {
  const Range<T> both{greatest(a.min, b.min), least(a.max, b.max)};
  return both.min <= both.max ? std::optional(both) : std::nullopt;
}

void add_offers(const Pack& pack, const Setting& setting, Leg& leg) {
  const Profile& profile = profile_of(pack, leg);
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      const Choice choice{mode, index};
      if (!offerable(pack, profile, choice)) continue;
      if (const auto window = window_in(pack, when_of(pack, profile, choice), setting))
        leg.offers.push_back({choice, *window});
    }
  }
}

Leg leg_of(const Pack& pack, const Setting& setting, Phase phase, std::optional<ProfileId> id) {
  Leg leg{phase, id, setting.stage_number.min};
  if (!id) return leg;
  const Profile& profile = profile_of(pack, leg);
  const Int highest = setting.stage_number.max;
  add_offers(pack, setting, leg);

  const Scale& scale = profile.scale;
  const auto richest = static_cast<DifficultyId>(richest_row(scale.difficulty, {1, std::ssize(scale.difficulty)}) - 1);
  leg.earnings = best_earnings(pack, profile,
                               {.stage_number = richest_row(scale.stage, setting.stage_number),
                                .difficulty = setting.difficulty.value_or(richest),
                                .players = richest_row(scale.players, setting.players)},
                               highest);
  leg.room = std::clamp<Int>(pack.population.hard_cap - pack.population.boss_slots, 0, profile.limit);
  leg.cadence = cadence_within(profile, reach_of(pack, highest));
  for (const Millis time : telling_times(pack, profile.cadence_scale, highest)) {
    leg.quickenings.push_back({time, cadence_within(profile, reach_of(pack, highest, time)).min});
  }
  return leg;
}

/// The leg of the profile in that phase, which is added if it is new.
std::size_t leg_for(const Pack& pack, Route& route, Phase phase, ProfileId id) {
  const auto is_it = [&](const Leg& leg) { return leg.phase == phase && leg.profile == id; };
  const std::size_t index = index_of(std::ranges::find_if(route.legs, is_it) - route.legs.begin());
  if (index == route.legs.size()) route.legs.push_back(leg_of(pack, route.setting, phase, id));
  return index;
}

/// The first successor that is due takes over. One long advance can make several due, so only an earlier one that is
/// surely due by then rules another out.
void add_exits(const Pack& pack, Route& route, std::size_t from) {
  const std::vector<Successor>& successors = pack.profiles[*route.legs[from].profile].next;
  std::optional<Millis> lasts;
  for (std::size_t listed = 0; listed < successors.size(); ++listed) {
    const Successor& next = successors[listed];
    const std::optional<Window> window = window_in(pack, next.when, route.setting);
    if (!window || window->time.max < next.after || (lasts && *lasts <= next.after)) continue;
    if (always_holds(pack, next.when, route.setting)) lasts = next.after;
    const std::size_t to = leg_for(pack, route, route.legs[from].phase, next.profile);
    route.legs[from].exits.push_back({to, next.after, *window, listed});
  }
  Leg& leg = route.legs[from];
  leg.lasts = lasts;
  if (lasts && *lasts <= leg.cadence.min) leg.offers.clear();
}

void add_calls(const Pack& pack, Route& route) {
  for (const CueId id : pack.stages[route.setting.stage].cues) {
    const Cue& cue = pack.cues[id];
    std::optional<Window> window = window_in(pack, cue.when, route.setting);
    if (window) window = overlap(*window, {.time = {greatest(cue.at, Millis{1}), limits::run_time}});
    if (window) route.calls.push_back({id, *window});
  }
}

} // namespace

std::optional<Window> overlap(const Window& a, const Window& b) {
  const auto time = common(a.time, b.time);
  const auto players = common(a.players, b.players);
  if (!time || !players) return std::nullopt;
  Window both{*time, *players, meet(a.meters, b.meters)};
  return is_empty(both.meters) ? std::nullopt : std::optional(std::move(both));
}

bool covers(const Window& outer, const Window& inner) { return overlap(outer, inner) == inner; }

std::optional<Window> window_in(const Pack& pack, const When& when, const Setting& setting) {
  const auto numbers = common(when.stage_number, setting.stage_number);
  const auto is_played = [&](DifficultyId id) { return setting.difficulty.value_or(id) == id; };
  if (!numbers || (when.difficulties && std::ranges::none_of(*when.difficulties, is_played))) return std::nullopt;
  const Window written{when.time, when.players, box_of(when)};
  const std::optional<Millis> soonest = soonest_in(pack, written.meters, numbers->max);
  return soonest ? overlap(written, {{*soonest, limits::run_time}, setting.players}) : std::nullopt;
}

bool always_holds(const Pack& pack, const When& when, const Setting& setting) {
  const Reach reach = reach_of(pack, setting.stage_number.max);
  const auto spans_reach = [&](const MeterRange& range) {
    return common(range.values, reach[index_of(range.meter)]) == reach[index_of(range.meter)];
  };
  const auto is_listed = [&](DifficultyId id) {
    return setting.difficulty.value_or(id) != id || !when.difficulties ||
           std::ranges::count(*when.difficulties, id) > 0;
  };
  return when.time == When{}.time && common(when.stage_number, setting.stage_number) == setting.stage_number &&
         common(when.players, setting.players) == setting.players && std::ranges::all_of(when.meters, spans_reach) &&
         std::ranges::all_of(pack.difficulties.ids(), is_listed);
}

Route route_of(const Pack& pack, const Setting& setting) {
  const Stage& stage = pack.stages[setting.stage];
  Route route{setting, stage.boss, {leg_of(pack, setting, Phase::explore, stage.profile)}};
  if (stage.boss) {
    route.legs.push_back(leg_of(pack, setting, Phase::fight, stage.boss->profile));
    route.legs.push_back(leg_of(pack, setting, Phase::aftermath, stage.boss->after));
  }
  for (std::size_t leg = 0; leg < route.legs.size(); ++leg) {
    if (route.legs[leg].profile && route.legs[leg].phase != Phase::fight) add_exits(pack, route, leg);
  }
  add_calls(pack, route);
  return route;
}

Tuning<Int> tuning_of(const Pack& pack, const Leg& leg) {
  return muster::tuning_of(pack, leg.profile ? &profile_of(pack, leg) : nullptr);
}

Millis next_opportunity(const Leg& leg, Millis time) {
  Millis soonest = leg.quickenings.empty() ? time : time + leg.quickenings.front().cadence;
  for (const Quickening& row : leg.quickenings) soonest = least(soonest, greatest(time, row.from) + row.cadence);
  return soonest;
}

bool has_phases(const Route& route) {
  return std::ranges::any_of(route.legs, [](const Leg& leg) { return !leg.exits.empty(); });
}

bool is_paced(const Pack& pack, const Route& route) {
  return !pack.meters.empty() || !route.calls.empty() || has_phases(route);
}

std::vector<std::optional<Millis>> lags_from(const Route& route, std::size_t from) {
  std::vector<std::optional<Millis>> lags(route.legs.size());
  for (std::set<std::pair<Int, std::size_t>> open{{0, from}}; !open.empty();) {
    const auto [lag, leg] = open.extract(open.begin()).value();
    if (lags[leg]) continue;
    lags[leg] = Millis{lag};
    for (const Exit& exit : route.legs[leg].exits) open.emplace(lag + std::max<Int>(exit.after.value, 1), exit.leg);
  }
  return lags;
}

bool leads_to(const Route& route, std::size_t from, std::size_t to) {
  return route.legs[from].phase < route.legs[to].phase || lags_from(route, from)[to].has_value();
}

std::optional<Credits> lifetime_credits(const Pack& pack, const Leg& leg) {
  if (!leg.profile) return Credits{0};
  Credits income = endless(leg.earnings) ? limits::credits : earned_between(leg.earnings, Millis{0}, limits::run_time);
  // What is earned in the advance that ends a phase is forfeited in it.
  if (leg.lasts) income = least(income, earned(top_rate(leg.earnings), *leg.lasts));
  if (income == limits::credits) return std::nullopt;
  return profile_of(pack, leg).start_credits + income;
}

bool fits_empty_field(const Pack& pack, const Leg& leg, const std::vector<KindCount>& members) {
  Price<Int> order;
  std::map<std::size_t, Int> counted;
  for (const KindCount& member : members) {
    order = price_with(order, pack.kinds[member.kind], member.count);
    for (const std::size_t rule : pack.kinds[member.kind].max_alive) {
      counted[rule] += member.count;
      if (counted[rule] > pack.population.max_alive[rule].most) return false;
    }
  }
  const Credits ceiling = profile_of(pack, leg).ceiling;
  return order.bodies.slots <= leg.room && order.cost <= least(ceiling, lifetime_credits(pack, leg).value_or(ceiling));
}

std::vector<KindCount> releasable(const Pack& pack, const Cue& cue) {
  const Population& population = pack.population;
  const auto never_fits = [&](const KindCount& member) {
    const Kind& kind = pack.kinds[member.kind];
    return kind.slots > population.hard_cap - population.boss_slots ||
           std::ranges::any_of(kind.max_alive, [&](std::size_t rule) { return population.max_alive[rule].most == 0; });
  };
  return {cue.members.begin(), std::ranges::find_if(cue.members, never_fits)};
}

} // namespace muster::solver
