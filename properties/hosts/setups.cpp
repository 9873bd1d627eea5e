#include "setups.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr std::size_t most_setups = 24; ///< for one mode at one starting point
constexpr std::size_t most_matches = 4; ///< pool entries that are tried for one side of an exclusion

/// What a setup must bring about: all of `choices` are on offer at once, and `group` fits.
struct WantedPurchase {
  std::vector<Choice> choices;
  std::vector<KindCount> group;
  Rolls rolls;
  Terms terms; ///< under which the group and the rolls were chosen
};

template <class T> Range<T> overlap(Range<T> a, Range<T> b) { return {std::max(a.min, b.min), std::min(a.max, b.max)}; }

/// The first moment within `time` at which the income since `since` comes to `sum`.
std::optional<Millis> when_earned(const World& world, Millis since, Range<Millis> time, Credits sum) {
  const auto enough = [&](Millis moment) { return earned(world, world.lead(), {since, moment}, sum) >= sum; };
  if (time.min > time.max || !enough(time.max)) return std::nullopt;
  if (enough(time.min)) return time.min;
  while (time.min < time.max) {
    const Millis middle{(time.min + time.max).value / 2};
    time = enough(middle) ? Range<Millis>{time.min, middle} : Range<Millis>{middle + Millis{1}, time.max};
  }
  return time.min;
}

/// A time that earns `cost` and outlasts every wait, even at the slowest rate of income from `from` on.
std::optional<Millis> repeat_after_for(const World& world, Millis from, Credits cost) {
  const Profile& profile = active_profile(world, world.lead());
  Credits slowest = earned(world, world.lead(), {from, from + Millis{1}}, limits::credits);
  for (const TimeRow& row : profile.scale.time) {
    if (row.from > from)
      slowest = std::min(slowest, earned(world, world.lead(), {row.from, row.from + Millis{1}}, limits::credits));
  }
  if (cost > Credits{} && slowest == Credits{}) return std::nullopt;
  const Millis to_earn{cost > Credits{} ? cost.value / slowest.value + 1 : 0};
  return std::max(to_earn, longest_wait(*world.pack, profile));
}

bool fills_room(const World& world, const Setup& setup) {
  constexpr Int largest_room = 1000; // a step takes time in proportion to the crowd, so filling a room is quadratic
  const Int room = free_slots(world, world.lead());
  if (room > largest_room) return false;
  if (!setup.repeat_after || *setup.repeat_after > Millis{(setup.open_until - setup.at).value / (room + spare_waits)})
    return false;
  // Rolled followers could become illegal as the room runs out, so such a group cannot be bought again and again.
  if (setup.rolls.members) return false;
  // A barred choice is not drawn, so to be turned away for room alone it must keep `max_alive` in a full room too.
  Int most = room;
  for (const KindCount& member : setup.group) most += world.pack->population.skip_barred ? member.count : 0;
  return std::ranges::all_of(setup.group, [&](const KindCount& member) {
    return keeps_every_max_alive(world, std::array{KindCount{member.kind, most}});
  });
}

/// Whether, with that bank, the choice might be promoted or dropped as too cheap.
bool may_be_replaced(const World& world, Choice choice, Credits bank) {
  const Profile& profile = active_profile(world, world.lead());
  const auto price_of = [&](Choice one) { return cost_of(*world.pack, smallest_group(world, world.lead(), one)); };
  if (profile.too_cheap && price_of(choice) * *profile.too_cheap < bank) return true;
  if (choice.mode != Mode::single || profile.pool[choice.index].promotions.empty()) return false;
  return price_of({choice.mode, choice.index, profile.pool[choice.index].promotions.size() - 1}) <=
         bank; // the cheapest
}

/// The time before which the lead buys nothing. A scripted host defeats a boss at time 0, and that is a clear.
Millis first_purchase(const World& world, StartingPoint point) {
  const Profile& profile = active_profile(world, world.lead());
  return std::max({wait_for(profile, terms_of(world, world.lead()).cadence.min, world.meters.actual),
                   first_arrival(*world.pack, point), point.boss == BossStatus::defeated ? profile.rest : Millis{0}});
}

std::optional<Setup> setup_under(World& world, const Conditions& conditions, const WantedPurchase& wanted,
                                 Range<Millis> open) {
  const Profile& profile = active_profile(world, world.lead());
  world.difficulty = conditions.difficulty;
  world.stage_number = conditions.stage_number;
  world.party.resize(static_cast<std::size_t>(conditions.players));
  if (terms_of(world, world.lead()) != wanted.terms) return std::nullopt;

  const Credits cost = cost_of(*world.pack, wanted.group);
  const Millis last = limits::run_time - longest_wait(*world.pack, profile) * spare_waits;
  const Millis soonest = first_purchase(world, conditions.point);
  const std::optional<Millis> at =
      when_earned(world, Millis{0}, overlap(open, {soonest, last}), std::max(cost - profile.start_credits, Credits{}));
  if (!at) return std::nullopt;
  const MeterValues values = pass_to(world, *at);
  if (conditions.point.boss != BossStatus::alive && due_successor(world, values)) return std::nullopt;
  // An encounter that starts in the same advance could reset a meter that a choice reads.
  const bool may_reset = !world.pack->stages[conditions.point.stage].encounters.empty();
  const auto is_sure = [&](Choice choice) {
    return on_offer(world, world.lead(), choice, values) &&
           (!may_reset || when_of(world, world.lead(), choice).meters.empty());
  };
  const Credits bank =
      profile.start_credits + earned(world, world.lead(), {Millis{0}, *at}, profile.ceiling - profile.start_credits);
  if (!std::ranges::all_of(wanted.choices, is_sure) || may_be_replaced(world, wanted.choices.front(), bank))
    return std::nullopt;
  Setup setup{conditions, *at, wanted.rolls, wanted.group, open.max, repeat_after_for(world, *at, cost)};
  setup.fills_room = fills_room(world, setup);
  setup.fills_bank = earned(world, world.lead(), {*at, limits::run_time}, profile.ceiling) == profile.ceiling;
  return setup;
}

std::optional<Setup> setup_for(World world, StartingPoint point, const WantedPurchase& wanted) {
  const Pack& pack = *world.pack;
  const Profile& profile = active_profile(world, world.lead());
  world.lead().bank = profile.ceiling;
  if (why_unfit(world, world.lead(), wanted.group)) return std::nullopt;

  When all{.players = {1, pack.max_players}};
  if (!pack.profiles[point.profile].levels.empty()) all.stage_number.max = 1; // the group was sized for level 1
  for (const Choice choice : wanted.choices) {
    const When& when = when_of(world, world.lead(), choice);
    all = {overlap(all.time, overlap(when.time, when.stage_time)), overlap(all.stage_number, when.stage_number),
           overlap(all.players, when.players)};
  }
  if (all.stage_number.min > all.stage_number.max || all.players.min > all.players.max) return std::nullopt;

  const auto within = [](Range<Int> range, Int value) { return std::clamp(value, range.min, range.max); };
  for (const Int players : {within(all.players, 2), all.players.max, all.players.min}) {
    for (const Int number : {all.stage_number.min, within(all.stage_number, std::ssize(profile.scale.stage))}) {
      for (const DifficultyId difficulty : pack.difficulties.ids()) {
        if (auto setup = setup_under(world, {point, difficulty, number, players}, wanted, all.time)) return setup;
      }
    }
  }
  return std::nullopt;
}

/// The purchase of that group by the first of `choices`.
WantedPurchase wanted_purchase(const World& world, std::vector<Choice> choices, std::vector<KindCount> group) {
  const Terms terms = terms_of(world, world.lead());
  const Rolls rolls{
      .cadence = terms.cadence.max, .mode = choices[0].mode, .choice = static_cast<Int>(choices[0].index)};
  return {std::move(choices), std::move(group), rolls, terms};
}

/// The groups to try for a choice. A procedural group is made of copies of its lead.
std::vector<WantedPurchase> wanted_purchases_for(const World& world, Choice choice) {
  const Profile& profile = active_profile(world, world.lead());
  if (choice.mode == Mode::premade)
    return {wanted_purchase(world, {choice}, smallest_group(world, world.lead(), choice))};
  const Terms terms = terms_of(world, world.lead());
  const PoolEntry& entry = profile.pool[choice.index];
  const bool procedural = choice.mode == Mode::procedural;
  const Range<Int> sizes = procedural ? terms.group_size : size_of(terms, entry);
  std::vector<WantedPurchase> all_wanted;
  for (Int size = sizes.min; size <= std::clamp<Int>(2, sizes.min, sizes.max); ++size) {
    WantedPurchase wanted = wanted_purchase(world, {choice}, {{entry.kind, size}});
    wanted.rolls.size = size;
    if (procedural && size > 1) {
      if (excluded_pair(*world.pack, entry.kind, entry.kind)) break;
      wanted.rolls.members = std::vector<Int>(static_cast<std::size_t>(size - 1), static_cast<Int>(choice.index));
    }
    all_wanted.push_back(std::move(wanted));
  }
  return all_wanted;
}

std::vector<Choice> leads_with(const World& world, LabelId label) {
  const std::vector<PoolEntry>& pool = active_profile(world, world.lead()).pool;
  std::vector<Choice> leads;
  for (std::size_t index = 0; index < pool.size() && leads.size() < most_matches; ++index) {
    if (carries_label(*world.pack, pool[index].kind, label)) leads.push_back({Mode::procedural, index});
  }
  return leads;
}

} // namespace

World world_at(const Pack& pack, StartingPoint point) {
  World world = first_world(pack, DifficultyId{});
  world.stage = point.stage;
  world.stage_number = 1;
  world.lead().profile = point.profile;
  if (point.boss == BossStatus::alive) add_to_counts(world, boss_of(world)->kind, true, boss_of(world)->count);
  return world;
}

Millis first_arrival(const Pack& pack, StartingPoint point) {
  if (point.boss != BossStatus::defeated) return Millis{0};
  const EntryBurst& burst = pack.stages[point.stage].boss.value().entry_burst;
  return burst.outlast_boss ? burst.window + Millis{1} : Millis{0};
}

MeterValues pass_to(World& world, Millis time) {
  MeterValues values = world.meters.actual;
  world.now = Millis{0};
  drift(world, values, time);
  world.now = time;
  return values;
}

Millis longest_cadence(const Profile& profile) {
  Millis longest = profile.cadence.max;
  const auto add = [&](const std::optional<Range<Millis>>& wait) {
    longest = wait ? std::max(longest, wait->max) : longest;
  };
  add(profile.after_purchase);
  for (const Overrides& row : profile.by_players) add(row.cadence);
  for (const Overrides& row : profile.by_difficulty) add(row.cadence);
  return longest;
}

Millis longest_wait(const Pack& pack, const Profile& profile) {
  return std::max({longest_cadence(profile), pack.arrival.stagger, pack.arrival.expiry, pack.squads.report}) +
         Millis{1};
}

bool can_defeat(const Pack& pack, const Boss& boss) {
  std::vector<KindCount> left{{boss.kind, boss.count}};
  Int kills = 0;
  while (!left.empty() && kills <= most_family_kills) {
    const KindCount next = left.back();
    left.pop_back();
    kills += next.count;
    for (const KindCount& child : pack.kinds[next.kind].splits_into)
      left.push_back({child.kind, child.count * next.count});
  }
  return kills <= most_family_kills;
}

std::vector<StartingPoint> starting_points_of(const Pack& pack) {
  std::vector<StartingPoint> points;
  for (const StageId id : pack.stages.ids()) {
    const Stage& stage = pack.stages[id];
    points.push_back({id, BossStatus::not_entered, stage.profile});
    if (!stage.boss) continue;
    points.push_back({id, BossStatus::alive, stage.boss->profile});
    const bool scores = std::ranges::any_of(pack.meters, [](const Meter& meter) { return meter.kills.has_value(); });
    if (stage.boss->after && !scores && can_defeat(pack, *stage.boss))
      points.push_back({id, BossStatus::defeated, *stage.boss->after});
  }
  return points;
}

std::vector<Setup> purchase_setups(const Pack& pack, StartingPoint point) {
  const World world = world_at(pack, point);
  const Profile& profile = active_profile(world, world.lead());
  std::vector<Setup> setups;
  for (const Mode mode : all_modes) {
    if (profile.modes[index_of(mode)].value == 0) continue;
    const std::size_t enough = setups.size() + most_setups;
    for (std::size_t index = 0; index < choices_in(profile, mode) && setups.size() < enough; ++index) {
      for (const WantedPurchase& wanted : wanted_purchases_for(world, {mode, index})) {
        if (std::optional<Setup> setup = setup_for(world, point, wanted)) setups.push_back(std::move(*setup));
      }
    }
  }
  return setups;
}

std::optional<Setup> exclusion_setup(const Pack& pack, StartingPoint point) {
  const World world = world_at(pack, point);
  const Profile& profile = active_profile(world, world.lead());
  const Range<Int> sizes = terms_of(world, world.lead()).group_size;
  if (sizes.max < 2 || profile.modes[index_of(Mode::procedural)].value == 0) return std::nullopt;
  for (const Exclusion& rule : pack.exclude) {
    const std::vector<Choice> excluded_entries = leads_with(world, rule.second);
    for (const Choice lead : leads_with(world, rule.first)) {
      for (const Choice excluded : excluded_entries) {
        WantedPurchase wanted = wanted_purchase(world, {lead, excluded},
                                                {{profile.pool[lead.index].kind}, {profile.pool[excluded.index].kind}});
        wanted.rolls.size = std::max<Int>(2, sizes.min);
        if (std::optional<Setup> setup = setup_for(world, point, wanted)) return setup;
      }
    }
  }
  return std::nullopt;
}

} // namespace muster::properties
