#include "plans.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr std::size_t most_plans = 24;  ///< for one mode at one site
constexpr std::size_t most_matches = 4; ///< entries tried for one side of an exclusion

/// What a plan must bring about: every choice on offer at once, and the group fitting.
struct Aim {
  std::vector<Choice> choices;
  std::vector<KindCount> group;
  Rolls rolls;
};

template <class T> Range<T> overlap(Range<T> a, Range<T> b) { return {std::max(a.min, b.min), std::min(a.max, b.max)}; }

/// The first moment from `time.min` at which the income since `since` comes to `sum`.
std::optional<Millis> when_earned(const World& world, Millis since, Range<Millis> time, Credits sum) {
  const auto enough = [&](Millis moment) { return earned(world, {since, moment}, sum) >= sum; };
  if (time.min > time.max || !enough(time.max)) return std::nullopt;
  if (enough(time.min)) return time.min;
  while (time.min < time.max) {
    const Millis middle{(time.min + time.max).value / 2};
    time = enough(middle) ? Range<Millis>{time.min, middle} : Range<Millis>{middle + Millis{1}, time.max};
  }
  return time.min;
}

/// Uses the slowest rate of any row of time from `from` on.
std::optional<Millis> round_for(const World& world, Millis from, Credits cost) {
  const Profile& profile = active_profile(world);
  Credits slowest = earned(world, {from, from + Millis{1}}, limits::credits);
  for (const TimeRow& row : profile.scale.time) {
    if (row.from > from) slowest = std::min(slowest, earned(world, {row.from, row.from + Millis{1}}, limits::credits));
  }
  if (cost > Credits{} && slowest == Credits{}) return std::nullopt;
  const Millis to_earn{cost > Credits{} ? cost.value / slowest.value + 1 : 0};
  return std::max(to_earn, longest_wait(*world.pack, profile));
}

bool outgrows_room(const World& world, const Plan& plan) {
  const Int room = free_slots(world);
  if (!plan.round || *plan.round > Millis{(plan.open_until - plan.at).value / (room + spare_waits)}) return false;
  // Only a procedural group that is its lead alone can be rolled legally whatever room is left.
  if (plan.rolls.members) return false;
  return std::all_of(
      world.pack->population.max_alive.begin(), world.pack->population.max_alive.end(), [&](const MaxAlive& rule) {
        return world.by_label[index_of(rule.label)] + room <= rule.most ||
               std::none_of(plan.group.begin(), plan.group.end(),
                            [&](const KindCount& member) { return answers_to(*world.pack, member.kind, rule.label); });
      });
}

std::optional<Plan> plan_in(World& world, const Setting& setting, const Aim& aim, Range<Millis> open) {
  const Profile& profile = active_profile(world);
  world.difficulty = setting.difficulty;
  world.stage_number = setting.stage_number;
  world.party.resize(static_cast<std::size_t>(setting.players));

  const Credits cost = cost_of(*world.pack, aim.group);
  const Millis last = limits::run_time - longest_wait(*world.pack, profile) * spare_waits;
  const Millis soonest = wait_for(profile, profile.cadence.min, world.meters.real);
  const std::optional<Millis> at =
      when_earned(world, Millis{0}, overlap(open, {soonest, last}), std::max(cost - profile.start_credits, Credits{}));
  if (!at) return std::nullopt;
  const Readings readings = pass_to(world, *at);
  if (setting.site.phase != Phase::fight && due_successor(world, readings)) return std::nullopt;
  if (!std::ranges::all_of(aim.choices, [&](Choice choice) { return on_offer(world, choice, readings); })) {
    return std::nullopt;
  }
  Plan plan{setting, *at, aim.rolls, aim.group, open.max, round_for(world, *at, cost)};
  plan.outgrows_room = outgrows_room(world, plan);
  plan.fills_bank = earned(world, {*at, limits::run_time}, profile.ceiling) == profile.ceiling;
  return plan;
}

std::optional<Plan> plan_for(World& world, Site site, const Aim& aim) {
  const Pack& pack = *world.pack;
  const Profile& profile = active_profile(world);
  world.bank = profile.ceiling;
  if (misfit(world, aim.group)) return std::nullopt;

  When all{.players = {1, pack.max_players}};
  if (!pack.profiles[site.profile].levels.empty()) all.stage_number.max = 1; // the level that the aim was made for
  for (const Choice choice : aim.choices) {
    const When& when = when_of(world, choice);
    all = {overlap(all.time, when.time), overlap(all.stage_number, when.stage_number),
           overlap(all.players, when.players)};
  }
  if (all.stage_number.min > all.stage_number.max || all.players.min > all.players.max) return std::nullopt;

  const auto within = [](Range<Int> range, Int value) { return std::clamp(value, range.min, range.max); };
  for (const Int players : {within(all.players, 2), all.players.max, all.players.min}) {
    for (const Int number : {all.stage_number.min, within(all.stage_number, std::ssize(profile.scale.stage))}) {
      for (const DifficultyId difficulty : pack.difficulties.ids()) {
        if (auto plan = plan_in(world, {site, difficulty, number, players}, aim, all.time)) return plan;
      }
    }
  }
  return std::nullopt;
}

Rolls rolls_for(const Profile& profile, Choice choice) {
  return {.cadence = profile.cadence.max, .mode = choice.mode, .choice = static_cast<Int>(choice.index)};
}

/// A procedural group is aimed at as copies of its lead.
std::vector<Aim> aims_for(const World& world, Choice choice) {
  const Profile& profile = active_profile(world);
  if (choice.mode == Mode::premade) return {{{choice}, smallest_group(world, choice), rolls_for(profile, choice)}};
  const PoolEntry& entry = profile.pool[choice.index];
  const bool procedural = choice.mode == Mode::procedural;
  const Range<Int> sizes = procedural ? profile.group_size : entry.group_size;
  std::vector<Aim> aims;
  for (Int size = sizes.min; size <= std::clamp<Int>(2, sizes.min, sizes.max); ++size) {
    Aim aim{{choice}, {{entry.kind, size}}, rolls_for(profile, choice)};
    aim.rolls.size = size;
    if (procedural && size > 1) {
      if (excluded_pair(*world.pack, entry.kind, entry.kind)) break;
      aim.rolls.members = std::vector<Int>(static_cast<std::size_t>(size - 1), static_cast<Int>(choice.index));
    }
    aims.push_back(std::move(aim));
  }
  return aims;
}

std::vector<Choice> leads_with(const World& world, LabelId label) {
  const std::vector<PoolEntry>& pool = active_profile(world).pool;
  std::vector<Choice> leads;
  for (std::size_t index = 0; index < pool.size() && leads.size() < most_matches; ++index) {
    if (answers_to(*world.pack, pool[index].kind, label)) leads.push_back({Mode::procedural, index});
  }
  return leads;
}

} // namespace

World world_at(const Pack& pack, Site site) {
  World world = first_world(pack, DifficultyId{});
  world.stage = site.stage;
  world.stage_number = 1;
  world.profile = site.profile;
  if (site.phase == Phase::fight) tally(world, boss_of(world)->kind, true, boss_of(world)->count);
  return world;
}

Readings pass_to(World& world, Millis time) {
  Readings readings = world.meters.real;
  world.now = Millis{0};
  drift(world, readings, time);
  world.now = time;
  return readings;
}

Millis longest_wait(const Pack& pack, const Profile& profile) {
  return std::max({profile.cadence.max, pack.arrival.stagger, pack.arrival.expiry, pack.squads.report}) + Millis{1};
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

std::vector<Site> sites_of(const Pack& pack) {
  std::vector<Site> sites;
  for (const StageId id : pack.stages.ids()) {
    const Stage& stage = pack.stages[id];
    sites.push_back({id, Phase::before_boss, stage.profile});
    if (!stage.boss) continue;
    sites.push_back({id, Phase::fight, stage.boss->profile});
    const bool scores = std::ranges::any_of(pack.meters, [](const Meter& meter) { return meter.kills.has_value(); });
    if (stage.boss->after && !scores && can_defeat(pack, *stage.boss))
      sites.push_back({id, Phase::after_boss, *stage.boss->after});
  }
  return sites;
}

std::vector<Plan> purchase_plans(const Pack& pack, Site site) {
  World world = world_at(pack, site);
  const Profile& profile = active_profile(world);
  std::vector<Plan> plans;
  for (const Mode mode : all_modes) {
    if (profile.modes[index_of(mode)].value == 0) continue;
    const std::size_t enough = plans.size() + most_plans;
    for (std::size_t index = 0; index < choices_in(profile, mode) && plans.size() < enough; ++index) {
      for (const Aim& aim : aims_for(world, {mode, index})) {
        if (std::optional<Plan> plan = plan_for(world, site, aim)) plans.push_back(std::move(*plan));
      }
    }
  }
  return plans;
}

std::optional<Plan> exclusion_plan(const Pack& pack, Site site) {
  World world = world_at(pack, site);
  const Profile& profile = active_profile(world);
  if (profile.group_size.max < 2 || profile.modes[index_of(Mode::procedural)].value == 0) return std::nullopt;
  for (const Exclusion& rule : pack.exclude) {
    const std::vector<Choice> foes = leads_with(world, rule.second);
    for (const Choice lead : leads_with(world, rule.first)) {
      for (const Choice foe : foes) {
        Aim aim{
            {lead, foe}, {{profile.pool[lead.index].kind}, {profile.pool[foe.index].kind}}, rolls_for(profile, lead)};
        aim.rolls.size = std::max<Int>(2, profile.group_size.min);
        if (std::optional<Plan> plan = plan_for(world, site, aim)) return plan;
      }
    }
  }
  return std::nullopt;
}

} // namespace muster::properties
