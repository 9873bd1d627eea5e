#include "field.hpp"

namespace muster::solver {
namespace {

Millis horizon_of(const Pack& pack, const Breeds& breeds, const std::vector<Leg>& legs) {
  Millis horizon;
  for (const Leg& leg : legs) {
    if (!endless(leg.earnings)) horizon = greatest(horizon, leg.earnings.rows.back().from);
    for (const Offer& offer : telling_offers(pack, leg, [&](KindId kind) { return breeds.of_kind[index_of(kind)]; })) {
      if (offer.window.time.max < limits::run_time) horizon = greatest(horizon, offer.window.time.max + Millis{1});
    }
  }
  return horizon;
}

Tuning<Int> terms_in(const Arena& arena, std::size_t leg) { return tuning_of(arena.pack, arena.route.legs[leg]); }

Int total(const Counts& tally, auto figure) {
  Int sum = 0;
  for (const auto& [breed, count] : tally) sum += count * figure(breed);
  return sum;
}

PopulationState<Int> population_of(const Arena& arena, const Field& field) {
  PopulationState<Int> ledger;
  ledger.living.slots = total(field.ordinary, [&](BreedId breed) { return arena.breeds.all[breed].slots; });
  ledger.boss.slots = total(field.boss, [&](BreedId breed) { return arena.breeds.all[breed].peak; });
  return ledger;
}

/// For each `max_alive` rule, how many it matches.
Counts counted_in(const Arena& arena, const Field& field) {
  Counts counted;
  for (const Counts* tally : {&field.ordinary, &field.boss}) {
    for (const auto& [breed, count] : *tally) {
      for (const std::size_t rule : arena.breeds.all[breed].max_alive) add(counted, rule, count);
    }
  }
  return counted;
}

Credits bank_at(const Arena& arena, std::size_t leg, const Clock& clock, Millis time) {
  const Credits income = earned_between(arena.route.legs[leg].earnings, clock.time, time);
  return least(clock.bank + income, terms_in(arena, leg).ceiling);
}

/// Past the horizon all clocks are alike, but for a bank that will never fill again.
Clock simplified(const Arena& arena, std::size_t leg, Clock clock) {
  if (clock.time < arena.horizon) return clock;
  return {arena.horizon,
          {},
          endless(arena.route.legs[leg].earnings) ? terms_in(arena, leg).ceiling : clock.bank,
          arena.horizon};
}

/// Buying as soon as possible is never worse than buying later.
std::optional<Clock> after_buying(const Arena& arena, std::size_t leg, const Clock& clock, const Purchase& purchase) {
  const Leg& active = arena.route.legs[leg];
  const Arrival& arrival = arena.pack.arrival;
  const Range<Millis> open = purchase.lineup.window.time;
  const std::optional<Millis> affordable =
      time_to_earn(active.earnings, clock.time, purchase.lineup.order.cost - clock.bank);
  if (!affordable) return std::nullopt;

  const Millis arriving = arrival.stagger * (std::ssize(purchase.kept) - 1) + purchase.delay;
  Millis time = greatest(*affordable, clock.due);
  time = greatest(time, open.min);
  // The members of a cue can be held back for as long as it takes, so they make nobody expire.
  if (arena.route.calls.empty()) time = greatest(time, clock.next_birth + arriving - arrival.expiry);
  if (time > open.max) return std::nullopt;
  const Millis last_birth = greatest(time, clock.next_birth) + arriving;
  return simplified(arena, leg,
                    {time, last_birth + arrival.stagger, bank_at(arena, leg, clock, time) - purchase.net,
                     next_opportunity(active, time), clock.started});
}

/// A profile's start cancels what is pending, so `time` is not before the last birth.
void start_leg(const Arena& arena, Moment& moment, std::size_t leg, Millis time) {
  const Leg& next = arena.route.legs[leg];
  moment.field.leg = leg;
  moment.clock = simplified(arena, leg,
                            {time, moment.clock.next_birth, terms_in(arena, leg).start_credits,
                             next_opportunity(next, time), next.exits.empty() ? Millis{0} : time});
}

/// An exit is never forced on the host.
void for_each_exit(const Arena& arena, const Moment& from, const std::function<void(FieldMove, Moment)>& visit) {
  const std::vector<Exit>& exits = arena.route.legs[from.field.leg].exits;
  for (std::size_t index = 0; index < exits.size(); ++index) {
    const Exit& exit = exits[index];
    const Millis time = greatest(greatest(settled_at(arena, from.clock) + Millis{1}, from.clock.started + exit.after),
                                 exit.window.time.min);
    if (time > exit.window.time.max) continue;
    Moment next = from;
    start_leg(arena, next, exit.leg, time);
    visit({FieldMove::Verb::take_exit, index}, std::move(next));
  }
}

void owe(const Arena& arena, Field& field, std::size_t call, BreedId breed, Int count) {
  if (arena.breeds.yield[breed] > 0) add(field.owed, call * arena.breeds.all.size() + breed, count);
}

/// A cue's members come one at a time, in any order. One that can sleep may have split before it did.
void for_each_release(const Arena& arena, const Moment& from, const std::function<void(FieldMove, Moment)>& visit) {
  if (from.field.owed.empty() || !from.field.boss.empty()) return;
  const PopulationState<Int> ledger = population_of(arena, from.field);
  const Counts counted = counted_in(arena, from.field);
  const auto keeps = [&](std::size_t rule) {
    return keeps_max_alive<Int>(count_of(counted, rule), 1, arena.pack.population.max_alive[rule].most);
  };
  for (const auto& [index, count] : from.field.owed) {
    const std::size_t call = index / arena.breeds.all.size();
    const BreedId id = index % arena.breeds.all.size();
    const Breed& breed = arena.breeds.all[id];
    Moment next = from;
    add(next.field.owed, index, -1);
    if (arena.pack.cues[arena.route.calls[call].cue].sleep && !breed.children.empty()) {
      Moment split = next;
      for (const auto& [child, born] : breed.children) owe(arena, split.field, call, child, born);
      visit({FieldMove::Verb::split_asleep, index}, std::move(split));
    }
    const bool fits = queue_unpaid<Int>(ledger, terms_in(arena, from.field.leg), {1, breed.slots}).allowed;
    if (!fits || !std::ranges::all_of(breed.max_alive, keeps)) continue;
    add(next.field.ordinary, id, 1);
    const Millis queued = greatest(from.clock.time, arena.route.calls[call].window.time.min);
    next.clock.next_birth = greatest(queued, from.clock.next_birth) + arena.pack.arrival.stagger;
    next.clock = simplified(arena, from.field.leg, next.clock);
    visit({FieldMove::Verb::release, index}, std::move(next));
  }
}

void for_each_purchase(const Arena& arena, const Moment& from, const std::function<void(FieldMove, Moment)>& visit) {
  const std::size_t leg = from.field.leg;
  const PopulationState<Int> ledger = population_of(arena, from.field);
  const Tuning<Int> terms = terms_in(arena, leg);
  const Counts counted = counted_in(arena, from.field);
  const auto keeps = [&](const Counts::value_type& joining) {
    const auto [rule, count] = joining;
    return keeps_max_alive(count_of(counted, rule), count, arena.pack.population.max_alive[rule].most);
  };
  const std::vector<Purchase>& purchases = arena.catalogues[leg].purchases;
  for (std::size_t index = 0; index < purchases.size(); ++index) {
    const Lineup& lineup = purchases[index].lineup;
    if (lineup.order.bodies.slots > slots_for_purchase(ledger, terms) || !std::ranges::all_of(lineup.counted, keeps))
      continue;
    const std::optional<Clock> clock = after_buying(arena, leg, from.clock, purchases[index]);
    if (!clock) continue;
    Moment next{from.field, *clock};
    for (const auto& [breed, count] : purchases[index].gain) add(next.field.ordinary, breed, count);
    visit({FieldMove::Verb::buy, index}, std::move(next));
  }
}

Moment after_killing(const Arena& arena, Moment moment, BreedId parent) {
  add(moment.field.ordinary, parent, -1);
  PopulationState<Int> ledger = population_of(arena, moment.field);
  const Tuning<Int> terms = terms_in(arena, moment.field.leg);
  for (const auto& [child, wanted] : arena.breeds.all[parent].children) {
    const Int born = descendants_born(ledger, terms, arena.pack.population.descendants, wanted);
    ledger = add_descendants<Int>(ledger, {born, born * arena.breeds.all[child].slots});
    if (arena.breeds.yield[child] > 0) add(moment.field.ordinary, child, born);
  }
  return moment;
}

} // namespace

Arena arena_of(const Pack& pack, const Breeds& breeds, const Route& route, std::optional<ProfileId> profile,
               bool timed) {
  Arena arena{pack, breeds, route};
  for (const Leg& leg : route.legs) arena.counted.push_back(!profile || leg.profile == profile);
  while (!has_phases(route) && !arena.counted.empty() && !arena.counted.back()) arena.counted.pop_back();

  const std::vector<Leg> legs(route.legs.begin(), route.legs.begin() + std::ssize(arena.counted));
  arena.horizon = timed ? limits::run_time + Millis{1} : horizon_of(pack, breeds, legs);
  const SortOf breed_of = [&](KindId kind) { return breeds.of_kind[index_of(kind)]; };
  const Sizes sizes = arena.horizon == Millis{0} ? Sizes::smallest : Sizes::all;
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    bool matters = false;
    for (std::size_t to = 0; to < legs.size(); ++to)
      matters = matters || (arena.counted[to] && leads_to(route, leg, to));
    arena.catalogues.push_back(matters ? catalogue_of(pack, legs[leg], breed_of, breeds.yield, sizes) : Catalogue{});
  }
  return arena;
}

bool counts_fight(const Arena& arena) {
  const std::size_t fight = index_of(Phase::fight);
  return arena.route.boss && fight < arena.counted.size() && arena.counted[fight];
}

Moment first_moment(const Arena& arena) {
  Moment moment;
  for (std::size_t call = 0; call < arena.route.calls.size(); ++call) {
    for (const KindCount& member : releasable(arena.pack, arena.pack.cues[arena.route.calls[call].cue]))
      owe(arena, moment.field, call, arena.breeds.of_kind[index_of(member.kind)], member.count);
  }
  start_leg(arena, moment, 0, Millis{0});
  return moment;
}

void for_each_move(const Arena& arena, const Moment& from, const std::function<void(FieldMove, Moment)>& visit) {
  using Verb = FieldMove::Verb;
  const auto goes_on_to = [&](Phase phase) { return arena.route.boss && index_of(phase) < arena.counted.size(); };
  for (const auto& [breed, count] : from.field.ordinary) {
    if (!arena.breeds.all[breed].children.empty()) visit({Verb::kill, breed}, after_killing(arena, from, breed));
    // One that was bought need never have been kept.
    if (!arena.breeds.descends[breed]) continue;
    Moment next = from;
    add(next.field.ordinary, breed, -1);
    visit({Verb::retire, breed}, std::move(next));
  }
  for (const auto& [breed, count] : from.field.boss) {
    Moment next = from;
    add(next.field.boss, breed, -1);
    for (const auto& [child, born] : arena.breeds.all[breed].children) add(next.field.boss, child, born);
    if (next.field.boss.empty() && !goes_on_to(Phase::aftermath)) continue;
    if (next.field.boss.empty()) start_leg(arena, next, index_of(Phase::aftermath), settled_at(arena, from.clock));
    visit({Verb::kill_boss, breed}, std::move(next));
  }
  if (arena.route.legs[from.field.leg].phase == Phase::explore && goes_on_to(Phase::fight)) {
    Moment next = from;
    add(next.field.boss, arena.breeds.of_kind[index_of(arena.route.boss->kind)], arena.route.boss->count);
    start_leg(arena, next, index_of(Phase::fight), settled_at(arena, from.clock));
    visit({Verb::enter_boss}, std::move(next));
  }
  for_each_exit(arena, from, visit);
  for_each_release(arena, from, visit);
  for_each_purchase(arena, from, visit);
}

bool no_worse(const Arena& arena, std::size_t leg, const Clock& a, const Clock& b) {
  return a.time <= b.time && a.next_birth <= b.next_birth && a.due <= b.due && a.started <= b.started &&
         bank_at(arena, leg, a, b.time) >= b.bank;
}

Millis settled_at(const Arena& arena, const Clock& clock) {
  return greatest(clock.time, clock.next_birth - arena.pack.arrival.stagger);
}

Int headcount(const Arena& arena, const Field& field) {
  const auto counts = [&](BreedId breed) { return arena.breeds.all[breed].counts; };
  return arena.counted[field.leg] ? total(field.ordinary, counts) + total(field.boss, counts) : -1;
}

Int potential(const Arena& arena, const Field& field) {
  const auto yield = [&](BreedId breed) { return arena.breeds.yield[breed]; };
  const Int ordinary = total(field.ordinary, yield);
  if (!counts_fight(arena)) return ordinary;
  const Boss& boss = *arena.route.boss;
  return ordinary + (arena.route.legs[field.leg].phase == Phase::explore
                         ? boss.count * yield(arena.breeds.of_kind[index_of(boss.kind)])
                         : total(field.boss, yield));
}

} // namespace muster::solver
