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

Terms<Int> terms_in(const Arena& arena, std::size_t leg) { return terms_of(arena.pack, arena.route.legs[leg].profile); }

Int total(const Tally& tally, auto figure) {
  Int sum = 0;
  for (const auto& [breed, count] : tally) sum += count * figure(breed);
  return sum;
}

Ledger<Int> ledger_of(const Arena& arena, const Field& field) {
  Ledger<Int> ledger;
  ledger.living.slots = total(field.ordinary, [&](BreedId breed) { return arena.breeds.all[breed].slots; });
  ledger.boss.slots = total(field.boss, [&](BreedId breed) { return arena.breeds.all[breed].peak; });
  return ledger;
}

/// For each `max_alive` rule, how many it matches.
Tally counted_in(const Arena& arena, const Field& field) {
  Tally counted;
  for (const Tally* tally : {&field.ordinary, &field.boss}) {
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
  return {arena.horizon, {}, endless(arena.route.legs[leg].earnings) ? terms_in(arena, leg).ceiling : clock.bank};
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
  Millis time = greatest(*affordable, clock.time + arena.pack.profiles[*active.profile].cadence.min);
  time = greatest(greatest(time, open.min), clock.next_birth + arriving - arrival.expiry);
  if (time > open.max) return std::nullopt;
  const Millis last_birth = greatest(time, clock.next_birth) + arriving;
  return simplified(arena, leg, {time, last_birth + arrival.stagger, bank_at(arena, leg, clock, time) - purchase.net});
}

/// A profile's start cancels what is pending, so it waits for the last birth.
void start_next_leg(const Arena& arena, Moment& moment) {
  const std::size_t leg = ++moment.field.leg;
  const Clock clock{settled_at(arena, moment.clock), moment.clock.next_birth, terms_in(arena, leg).start_credits};
  moment.clock = simplified(arena, leg, clock);
}

void for_each_purchase(const Arena& arena, const Moment& from, const std::function<void(FieldMove, Moment)>& visit) {
  const std::size_t leg = from.field.leg;
  const Ledger<Int> ledger = ledger_of(arena, from.field);
  const Terms<Int> terms = terms_in(arena, leg);
  const Tally counted = counted_in(arena, from.field);
  const auto keeps = [&](const Tally::value_type& joining) {
    const auto [rule, count] = joining;
    return keeps_max_alive(count_of(counted, rule), count, arena.pack.population.max_alive[rule].most);
  };
  const std::vector<Purchase>& purchases = arena.catalogues[leg].purchases;
  for (std::size_t index = 0; index < purchases.size(); ++index) {
    const Lineup& lineup = purchases[index].lineup;
    if (!has_room(ledger, terms, lineup.order.bodies.slots) || !std::ranges::all_of(lineup.counted, keeps)) continue;
    const std::optional<Clock> clock = after_buying(arena, leg, from.clock, purchases[index]);
    if (!clock) continue;
    Moment next{from.field, *clock};
    for (const auto& [breed, count] : purchases[index].gain) add(next.field.ordinary, breed, count);
    visit({FieldMove::Verb::buy, index}, std::move(next));
  }
}

Moment after_killing(const Arena& arena, Moment moment, BreedId parent) {
  add(moment.field.ordinary, parent, -1);
  Ledger<Int> ledger = ledger_of(arena, moment.field);
  const Terms<Int> terms = terms_in(arena, moment.field.leg);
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
  while (!arena.counted.empty() && !arena.counted.back()) arena.counted.pop_back();

  const std::vector<Leg> legs(route.legs.begin(), route.legs.begin() + std::ssize(arena.counted));
  arena.horizon = timed ? limits::run_time + Millis{1} : horizon_of(pack, breeds, legs);
  const SortOf breed_of = [&](KindId kind) { return breeds.of_kind[index_of(kind)]; };
  const Sizes sizes = arena.horizon == Millis{0} ? Sizes::smallest : Sizes::all;
  for (const Leg& leg : legs) arena.catalogues.push_back(catalogue_of(pack, leg, breed_of, breeds.yield, sizes));
  return arena;
}

Moment first_moment(const Arena& arena) {
  return {{}, simplified(arena, 0, {.bank = terms_in(arena, 0).start_credits})};
}

void for_each_move(const Arena& arena, const Moment& from, const std::function<void(FieldMove, Moment)>& visit) {
  using Verb = FieldMove::Verb;
  const bool last_leg = from.field.leg + 1 == arena.counted.size();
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
    if (next.field.boss.empty() && last_leg) continue;
    if (next.field.boss.empty()) start_next_leg(arena, next);
    visit({Verb::kill_boss, breed}, std::move(next));
  }
  if (from.field.leg == 0 && !last_leg) {
    Moment next = from;
    add(next.field.boss, arena.breeds.of_kind[index_of(arena.route.boss->kind)], arena.route.boss->count);
    start_next_leg(arena, next);
    visit({Verb::enter_boss}, std::move(next));
  }
  for_each_purchase(arena, from, visit);
}

bool no_worse(const Arena& arena, std::size_t leg, const Clock& a, const Clock& b) {
  return a.time <= b.time && a.next_birth <= b.next_birth && bank_at(arena, leg, a, b.time) >= b.bank;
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
  const std::size_t fight = index_of(Phase::fight);
  const Int ordinary = total(field.ordinary, yield);
  if (arena.counted.size() <= fight || !arena.counted[fight]) return ordinary;
  const Boss& boss = *arena.route.boss;
  return ordinary +
         (field.leg < fight ? boss.count * yield(arena.breeds.of_kind[index_of(boss.kind)]) : total(field.boss, yield));
}

} // namespace muster::solver
