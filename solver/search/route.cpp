#include "route.hpp"

#include "rules/offer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace muster::solver {
namespace {

template <class T> std::optional<Range<T>> common(Range<T> a, Range<T> b) {
  const Range<T> both{greatest(a.min, b.min), least(a.max, b.max)};
  return both.min <= both.max ? std::optional(both) : std::nullopt;
}

std::optional<Window> window_in(const When& when, const Setting& setting) {
  if (!common(when.stage_number, setting.stage_number)) return std::nullopt;
  if (when.difficulties && setting.difficulty && std::ranges::count(*when.difficulties, *setting.difficulty) == 0) {
    return std::nullopt;
  }
  return overlap({when.time, when.players}, {.players = setting.players});
}

Leg leg_of(const Pack& pack, const Setting& setting, Phase phase, std::optional<ProfileId> id) {
  Leg leg{phase, id};
  if (!id) return leg;
  const Profile& profile = pack.profiles[*id];
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      const Choice choice{mode, index};
      if (!offerable(pack, profile, choice)) continue;
      if (const auto window = window_in(when_of(pack, profile, choice), setting))
        leg.offers.push_back({choice, *window});
    }
  }
  const Scale& scale = profile.scale;
  const auto richest = static_cast<DifficultyId>(richest_row(scale.difficulty, {1, std::ssize(scale.difficulty)}) - 1);
  leg.earnings = earnings_of(profile, richest_row(scale.stage, setting.stage_number),
                             setting.difficulty.value_or(richest), richest_row(scale.players, setting.players));
  leg.room = std::clamp<Int>(pack.population.hard_cap - pack.population.boss_slots, 0, profile.limit);
  return leg;
}

std::vector<ProfileId> profiles_of(const Stage& stage) {
  std::vector<ProfileId> ids{stage.profile};
  if (stage.boss) ids.push_back(stage.boss->profile);
  if (stage.boss && stage.boss->after) ids.push_back(*stage.boss->after);
  return ids;
}

/// The first stage number of each stretch over which the stage's offers and income stay the same.
std::set<Int> telling_numbers(const Pack& pack, const Stage& stage) {
  std::set<Int> numbers{1};
  const auto add_edges = [&](const When& when) {
    numbers.insert({when.stage_number.min, std::min(when.stage_number.max + 1, limits::stage_number)});
  };
  for (const ProfileId id : profiles_of(stage)) {
    const Profile& profile = pack.profiles[id];
    for (Int number = 1; number <= std::ssize(profile.scale.stage); ++number) numbers.insert(number);
    for (const PoolEntry& entry : profile.pool) add_edges(entry.when);
    for (const TemplateId premade : profile.templates) add_edges(pack.templates[premade].when);
  }
  return numbers;
}

bool earns_no_less(const Earnings& a, const Earnings& b) {

  const auto holds_at = [&](const RateRow& row) { return rate_at(a, row.from) >= rate_at(b, row.from); };
  return std::ranges::all_of(a.rows, holds_at) && std::ranges::all_of(b.rows, holds_at);
}

/// Whether all that can be bought on `b` can be bought as soon on `a`, which is a route of the same stage.
bool outdoes(const Route& a, const Route& b) {
  const auto order = [](const Offer& offer) { return std::pair(offer.choice.mode, offer.choice.index); };
  return std::ranges::equal(a.legs, b.legs, [&](const Leg& ours, const Leg& theirs) {
    return earns_no_less(ours.earnings, theirs.earnings) &&
           std::ranges::includes(ours.offers, theirs.offers, std::less{}, order, order);
  });
}

std::vector<Route> routes_of_stage(const Pack& pack, StageId stage, const content::Scope& scope) {
  const std::set<Int> numbers =
      scope.stage_number ? std::set{*scope.stage_number} : telling_numbers(pack, pack.stages[stage]);
  const std::vector<DifficultyId> difficulties =
      scope.difficulty ? std::vector{*scope.difficulty} : pack.difficulties.ids();
  const Range<Int> players{scope.players.value_or(1), scope.players.value_or(pack.max_players)};

  std::vector<Route> best;
  for (const Int number : numbers) {
    for (const DifficultyId difficulty : difficulties) {
      Route route = route_of(pack, {stage, {number, number}, difficulty, players});
      if (std::ranges::any_of(best, [&](const Route& kept) { return outdoes(kept, route); })) continue;
      std::erase_if(best, [&](const Route& kept) { return outdoes(route, kept); });
      best.push_back(std::move(route));
    }
  }
  return best;
}

} // namespace

std::optional<Window> overlap(const Window& a, const Window& b) {
  const auto time = common(a.time, b.time);
  const auto players = common(a.players, b.players);
  return time && players ? std::optional(Window{*time, *players}) : std::nullopt;
}

bool covers(const Window& outer, const Window& inner) { return overlap(outer, inner) == inner; }

Route route_of(const Pack& pack, const Setting& setting) {
  const Stage& stage = pack.stages[setting.stage];
  Route route{setting, stage.boss, {leg_of(pack, setting, Phase::explore, stage.profile)}};
  if (stage.boss) {
    route.legs.push_back(leg_of(pack, setting, Phase::fight, stage.boss->profile));
    route.legs.push_back(leg_of(pack, setting, Phase::aftermath, stage.boss->after));
  }
  return route;
}

std::string name_of(const Route& route) {
  const Setting& setting = route.setting;
  const std::string stage = fmt::format("stage-{}", number_of(setting.stage));
  if (!setting.difficulty) return stage;
  return fmt::format("{}-number-{}-difficulty-{}", stage, setting.stage_number.min, number_of(*setting.difficulty));
}

Setting open_setting(const Pack& pack, StageId stage) {
  return {stage, {1, limits::stage_number}, std::nullopt, {1, pack.max_players}};
}

std::vector<Route> routes_within(const Pack& pack, const content::Scope& scope) {
  std::vector<Route> routes;
  for (const StageId stage : pack.stages.ids()) {
    if (scope.stage && scope.stage != stage) continue;
    if (scope.profile && std::ranges::count(profiles_of(pack.stages[stage]), *scope.profile) == 0) continue;
    std::ranges::move(routes_of_stage(pack, stage, scope), std::back_inserter(routes));
  }
  return routes;
}

std::optional<Credits> lifetime_credits(const Pack& pack, const Leg& leg) {
  if (!leg.profile) return Credits{0};
  const Credits income = earned_between(leg.earnings, Millis{0}, limits::run_time);
  if (endless(leg.earnings) || income == limits::credits) return std::nullopt;
  return pack.profiles[*leg.profile].start_credits + income;
}

std::vector<KindCount> smallest_group(const Pack& pack, const Profile& profile, Choice choice) {
  if (choice.mode == Mode::premade) return pack.templates[profile.templates[choice.index]].members;
  const PoolEntry& entry = profile.pool[choice.index];
  return {{entry.kind, choice.mode == Mode::single ? entry.group_size.min : 1}};
}

bool fits_empty_field(const Pack& pack, const Leg& leg, const std::vector<KindCount>& members) {
  Order<Int> order;
  std::map<std::size_t, Int> counted;
  for (const KindCount& member : members) {
    order = enlarged(order, pack.kinds[member.kind], member.count);
    for (const std::size_t rule : pack.kinds[member.kind].max_alive) {
      if ((counted[rule] += member.count) > pack.population.max_alive[rule].most) return false;
    }
  }
  const Credits ceiling = pack.profiles[*leg.profile].ceiling;
  return order.bodies.slots <= leg.room && order.cost <= least(ceiling, lifetime_credits(pack, leg).value_or(ceiling));
}

} // namespace muster::solver
