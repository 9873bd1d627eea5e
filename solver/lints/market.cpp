#include "market.hpp"

#include "solver/search/earnings.hpp"
#include "solver/search/pool.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

using Type = Obstacle::Type;

template <class T> Range<T> common(Range<T> a, Range<T> b) { return {greatest(a.min, b.min), least(a.max, b.max)}; }

Occasion occasion_of(const When& when) {
  Occasion occasion{when.time, when.stage_number, when.players, {}, box_of(when)};
  if (!when.difficulties) occasion.difficulties.set();
  for (std::size_t i = 0; when.difficulties && i < when.difficulties->size(); ++i) {
    occasion.difficulties.set(index_of((*when.difficulties)[i]));
  }
  return occasion;
}

Occasion opening_of(const Pack& pack, const Profile& profile, Range<Int> numbers, const content::Scope& scope) {
  const Reach reach = reach_of(pack, numbers.max);
  Occasion open = occasion_of({{cadence_within(profile, reach).min, limits::run_time},
                               numbers,
                               {scope.players.value_or(1), scope.players.value_or(pack.max_players)},
                               scope.difficulty ? std::vector{*scope.difficulty} : pack.difficulties.ids()});
  for (const MeterId meter : pack.meters.ids()) open.meters[meter] = reach[index_of(meter)];
  return open;
}

std::vector<Ware> procedural_wares(const Market& market) {
  std::vector<Ware> wares;
  if (!uses_mode(market.profile, Mode::procedural)) return wares;
  for (std::size_t index = 0; index < market.profile.pool.size(); ++index) {
    if (has_weight(market, {Mode::procedural, index})) wares.push_back(ware_of(market, {Mode::procedural, index}));
  }
  std::ranges::stable_sort(wares, std::less{}, [&](const Ware& ware) {
    return std::pair(market.pack.kinds[ware.kind].cost.value, ware.kind);
  });
  const auto alike = [](const Ware& a, const Ware& b) { return a.kind == b.kind && a.occasion == b.occasion; };
  wares.erase(std::unique(wares.begin(), wares.end(), alike), wares.end());
  return wares;
}

Obstacle when_obstacle(const Ware& ware) {
  return {ware.choice.mode == Mode::premade ? Type::template_when : Type::entry_when, ware.choice.index};
}

} // namespace

Occasion meet(const Occasion& a, const Occasion& b) {
  return {common(a.time, b.time), common(a.stage_number, b.stage_number), common(a.players, b.players),
          a.difficulties & b.difficulties, meet(a.meters, b.meters)};
}

bool is_empty(const Occasion& occasion) {
  return occasion.time.min > occasion.time.max || occasion.stage_number.min > occasion.stage_number.max ||
         occasion.players.min > occasion.players.max || occasion.difficulties.none() || is_empty(occasion.meters);
}

std::optional<Millis> surely_ends_after(const Pack& pack, const Profile& profile) {
  const Setting any{.stage_number = {1, limits::stage_number}, .players = {1, pack.max_players}};
  std::optional<Millis> lasts;
  for (const Successor& next : profile.next) {
    if (always_holds(pack, next.when, any)) lasts = least(lasts.value_or(next.after), next.after);
  }
  return lasts;
}

std::vector<Market> markets_of(const Pack& pack, ProfileId profile, const content::Scope& scope) {
  const Int levels = std::max<Int>(std::ssize(pack.profiles[profile].levels), 1);
  std::vector<Market> markets;
  for (Int level = 1; level <= levels; ++level) {
    Range<Int> numbers{level, level < levels ? level : limits::stage_number};
    if (scope.stage_number && !numbers.contains(*scope.stage_number)) continue;
    if (scope.stage_number) numbers = {*scope.stage_number, *scope.stage_number};
    const Profile& active = at_level(pack.profiles[profile], level);
    Market& market = markets.emplace_back(Market{pack, active, opening_of(pack, active, numbers, scope)});
    market.room = std::clamp<Int>(pack.population.hard_cap - pack.population.boss_slots, 0, active.limit);
    market.lasts = surely_ends_after(pack, active);
    market.wares = procedural_wares(market);
  }
  return markets;
}

void make_way_for(Market& market, const std::vector<Boss>& bosses) {
  const Pack& pack = market.pack;
  market.room = std::min(market.room, pack.population.hard_cap - 1);
  market.lasts.reset(); // no successor takes over in a fight
  std::vector<KindId> remnants;
  for (const Boss& boss : bosses) std::ranges::copy(boss_remnants(pack, boss), std::back_inserter(remnants));
  for (const std::size_t rule : pack.kinds[remnants.front()].max_alive) {
    const auto counts = [&](KindId kind) { return std::ranges::binary_search(pack.kinds[kind].max_alive, rule); };
    if (pack.population.max_alive[rule].most > 0 && std::ranges::all_of(remnants, counts)) add(market.taken, rule, 1);
  }
}

Ware ware_of(const Market& market, Choice choice) {
  const Profile& profile = market.profile;
  const KindId kind = choice.mode == Mode::premade
                          ? market.pack.templates[profile.templates[choice.index]].members.front().kind
                          : profile.pool[choice.index].kind;
  const When& when = when_of(market.pack, profile, choice);
  Occasion occasion = meet(market.open, occasion_of(when));
  if (when.meters.empty() || is_empty(occasion)) return {choice, kind, std::move(occasion)};
  const std::optional<Millis> soonest = soonest_in(market.pack, occasion.meters, occasion.stage_number.max);
  if (!soonest || *soonest > occasion.time.max) occasion.time.min = occasion.time.max + Millis{1};
  return {choice, kind, std::move(occasion)};
}

bool has_weight(const Market& market, Choice choice) {
  const Profile& profile = market.profile;
  if (choice.mode == Mode::premade) return market.pack.templates[profile.templates[choice.index]].weight.value > 0;
  const PoolEntry& entry = profile.pool[choice.index];
  return entry.weight.value > 0 && (!entry.category || profile.categories[*entry.category].weight.value > 0);
}

Circumstances richest_in(const Market& market, const Occasion& occasion) {
  const Scale& scale = market.profile.scale;
  std::optional<std::size_t> best;
  for (std::size_t index = 0; index < scale.difficulty.size(); ++index) {
    if (occasion.difficulties[index] && (!best || scale.difficulty[index] > scale.difficulty[*best])) best = index;
  }
  return {occasion.time.max, richest_row(scale.stage, occasion.stage_number),
          static_cast<DifficultyId>(best.value_or(0)), richest_row(scale.players, market.open.players)};
}

Credits funds_in(const Market& market, const Occasion& occasion) {
  const Profile& profile = market.profile;
  if (market.full_bank) return profile.ceiling;
  Circumstances start = richest_in(market, occasion);
  const std::vector<Int> meters =
      extreme_values(profile.scale.meters, reach_of(market.pack, occasion.stage_number.max), Extreme::greatest);
  start.time = Millis{0};
  start.meters = meters;
  Credits income = income_until(profile, start, occasion.time.max);
  if (market.lasts) income = least(income, earned(top_rate(earnings_of(profile, start)), *market.lasts));
  return least(profile.ceiling, profile.start_credits + income);
}

void record(Obstacles& obstacles, const Refusal& refusal) {
  Shortfall& kept = obstacles.try_emplace(refusal.obstacle, refusal.shortfall).first->second;
  if (refusal.shortfall.needed < kept.needed) kept = refusal.shortfall;
}

void record_when(Obstacles& obstacles, const Market& market, const Ware& ware) {
  if (ware.occasion != market.open) record(obstacles, {when_obstacle(ware)});
}

std::optional<Refusal> refusal_of(const Market& market, const Price<Int>& order, Credits funds) {
  const Credits ceiling = market.profile.ceiling;
  if (order.cost > ceiling) return Refusal{{Type::ceiling}, {order.cost.value, ceiling.value}};
  if (order.bodies.slots > market.room) return Refusal{{Type::room}, {order.bodies.slots, market.room}};
  if (order.cost > funds) return Refusal{{Type::income}, {order.cost.value, funds.value}};
  return std::nullopt;
}

Obstacles obstacles_to(const Market& market, Choice choice, const std::vector<KindCount>& members) {
  const Ware ware = ware_of(market, choice);
  if (is_empty(ware.occasion)) return {{when_obstacle(ware), {}}};
  Price<Int> order;
  Counts counted;
  for (const KindCount& member : members) {
    order = price_with(order, market.pack.kinds[member.kind], member.count);
    for (const std::size_t rule : market.pack.kinds[member.kind].max_alive) add(counted, rule, member.count);
  }
  for (const auto& [rule, count] : counted) {
    const Int needed = count + count_of(market.taken, rule);
    const Int most = market.pack.population.max_alive[rule].most;
    if (needed > most) return {{{Type::max_alive, rule}, {needed, most}}};
  }
  Obstacles obstacles;
  if (const auto refusal = refusal_of(market, order, funds_in(market, ware.occasion))) {
    record(obstacles, *refusal);
    const bool in_time = order.cost <= funds_in(market, market.open);
    if (refusal->obstacle.type == Type::income && in_time) record_when(obstacles, market, ware);
  }
  return obstacles;
}

Gathering::Gathering(const Market& market)
    : market_(market), totals_{{{}, market.open, funds_in(market, market.open)}}, company_(empty_company(market.pack)) {
  for (const MaxAlive& rule : market.pack.population.max_alive) {
    places_.push_back(rule.most - count_of(market.taken, places_.size()));
  }
}

std::optional<Refusal> Gathering::refusal(const Ware& ware) const {
  const Kind& kind = market_.pack.kinds[ware.kind];
  for (const ExclusionPart& part : kind.exclusions) {
    if (!admits(company_.exclusions[part.rule], part.sides)) return Refusal{{Type::exclusion, part.rule}};
  }
  for (const std::size_t rule : kind.max_alive) {
    const Int most = market_.pack.population.max_alive[rule].most;
    if (places_[rule] < 1) return Refusal{{Type::max_alive, rule}, {most - places_[rule] + 1, most}};
  }
  const Price<Int> larger = price_with(order(), kind, 1);
  if (const auto refused = refusal_of(market_, larger, market_.profile.ceiling)) return refused;
  const Occasion shared = meet(occasion(), ware.occasion);
  if (is_empty(shared)) return Refusal{when_obstacle(ware)};
  return refusal_of(market_, larger, funds_within(shared));
}

bool Gathering::takes(const Ware& ware, Obstacles& obstacles) const {
  const std::optional<Refusal> refused = refusal(ware);
  if (!refused) return true;
  blame(obstacles, *refused);
  if (refused->obstacle.type == Type::income) record_when(obstacles, market_, ware);
  return false;
}

void Gathering::blame(Obstacles& obstacles, const Refusal& refusal) const {
  record(obstacles, refusal);
  if (refusal.obstacle.type != Type::entry_when && refusal.obstacle.type != Type::income) return;
  for (const Ware* member : members_) record_when(obstacles, market_, *member);
}

void Gathering::add(const Ware& ware) {
  const Kind& kind = market_.pack.kinds[ware.kind];
  const Occasion shared = meet(occasion(), ware.occasion);
  totals_.push_back({price_with(order(), kind, 1), shared, funds_within(shared)});
  members_.push_back(&ware);
  count(kind, 1);
}

void Gathering::shrink_to(Int size) {
  while (std::ssize(members_) > size) {
    count(market_.pack.kinds[members_.back()->kind], -1);
    members_.pop_back();
    totals_.pop_back();
  }
}

Credits Gathering::funds_within(const Occasion& narrower) const {
  return narrower == occasion() ? funds() : funds_in(market_, narrower);
}

void Gathering::count(const Kind& kind, Int change) {
  for (const std::size_t rule : kind.max_alive) places_[rule] -= change;
  for (const ExclusionPart& part : kind.exclusions) {
    Sides<Int>& sides = company_.exclusions[part.rule];
    sides = joined_by(sides, {part.sides.first * change, part.sides.second * change});
  }
}

} // namespace muster::solver
