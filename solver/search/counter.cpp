#include "counter.hpp"

namespace muster::solver {
namespace {

Earnings only_from(const Earnings& earnings, Millis start) {
  Earnings later;
  later.rows.push_back({start, rate_at(earnings, start)});
  std::ranges::copy_if(earnings.rows, std::back_inserter(later.rows),
                       [&](const RateRow& row) { return row.from > start; });
  return later;
}

/// What is surely left of each count when `gone` members, in any order, have left.
Counts less(Counts counted, Int gone) {
  for (auto& [rule, count] : counted) count -= gone;
  std::erase_if(counted, [](const Counts::value_type& entry) { return entry.second <= 0; });
  return counted;
}

} // namespace

Counter::Counter(const Pack& pack, const Route& route, std::size_t leg, Range<Millis> starts)
    : pack_(pack), leg_(route.legs[leg]), profile_(profile_of(pack, leg_)), starts_(starts),
      stagger_(pack.arrival.stagger),
      earnings_(only_from(lingering(leg_.earnings, starts.max - starts.min), starts.max)),
      least_(least_member(pack, leg_)) {
  if (leg_.phase != Phase::fight) return;
  const std::vector<KindId> remnants = boss_remnants(pack, *route.boss);
  remnants_.assign(remnants.begin(), remnants.end());
}

Mark Counter::after_saving() const {
  const Credits saved = profile_.start_credits + earned_between(leg_.earnings, Millis{0}, starts_.max);
  const Millis time = greatest(starts_.max - pack_.arrival.expiry - leg_.cadence.min, Millis{0});
  return {time, starts_.max, least(saved, means_of(pack_, leg_).credits)};
}

Mark Counter::at_start(Millis time, Millis next_birth) const { return {time, next_birth, profile_.start_credits}; }

/// The mark carried on to the first moment from `time` at which the bank holds `price`.
std::optional<Mark> Counter::waited(Mark mark, Millis time, Credits price) const {
  for (const Int at_first = mark.pending;; --mark.pending) {
    const Credits headroom = profile_.ceiling - least_.cost * mark.pending;
    // A birth comes after an opportunity in the same millisecond.
    const Millis birth = mark.pending > 0 ? mark.next_birth - stagger_ * mark.pending : limits::run_time;
    const auto earned = headroom >= price ? time_to_earn(earnings_, mark.time, price - mark.bank) : std::nullopt;
    const bool before_birth = earned && greatest(*earned, time) <= birth;
    const Millis until = before_birth ? greatest(*earned, time) : birth;
    mark.bank = least(mark.bank + earned_between(earnings_, mark.time, until), headroom);
    mark.time = until;
    if (before_birth) {
      mark.counted = less(std::move(mark.counted), at_first - mark.pending);
      return mark;
    }
    if (mark.pending == 0) return std::nullopt;
    time = greatest(time, birth + Millis{1});
  }
}

/// The most that may still be pending when the group is bought; negative if it never fits.
Int Counter::most_ahead(const Mark& from, const Lineup& lineup, std::optional<KindId> remnant, Int slots_held) const {
  const Population& population = pack_.population;
  const Kind* boss = remnant ? &pack_.kinds[*remnant] : nullptr;
  const auto places = [&](std::size_t rule) {
    return population.max_alive[rule].most - (boss != nullptr ? std::ranges::count(boss->max_alive, rule) : 0);
  };
  const Int room = std::min(leg_.room, population.hard_cap - (boss != nullptr ? boss->peak : 0));
  const Int spare = room - slots_held - lineup.order.bodies.slots;
  Int most = spare < 0 ? -1 : spare / least_.bodies.slots;
  for (const auto& [rule, joining] : lineup.counted) {
    const Int must_be_born = count_of(from.counted, rule) + joining - places(rule);
    if (must_be_born > 0) most = std::min(most, joining > places(rule) ? -1 : from.pending - must_be_born);
  }
  return most;
}

std::optional<KindId> Counter::best_remnant(const Mark& from, const Lineup& lineup) const {
  return std::ranges::max(remnants_, std::less{},
                          [&](std::optional<KindId> remnant) { return most_ahead(from, lineup, remnant, 0); });
}

/// The first moment from `time` at which the group fits beside a surplus.
std::optional<Mark> Counter::when_it_fits(const Mark& from, const Purchase& purchase, const Surplus& surplus,
                                          Millis time) const {
  const Lineup& lineup = purchase.lineup;
  const Int ahead = most_ahead(from, lineup, best_remnant(from, lineup), surplus.slots);
  if (ahead < 0) return std::nullopt;
  time = greatest(greatest(time, from.time + leg_.cadence.min), lineup.window.time.min);
  time = greatest(time, from.next_birth + stagger_ * (std::ssize(purchase.kept) - 1) - pack_.arrival.expiry);
  if (from.pending > ahead) time = greatest(time, from.next_birth - stagger_ * (ahead + 1) + Millis{1});
  return waited(from, time, lineup.order.cost + surplus.cost);
}

Int Counter::early_births(Millis time) const {
  return time < starts_.max ? ((starts_.max - time).value - 1) / stagger_.value + 1 : 0;
}

std::optional<Mark> Counter::after_buying(const Mark& from, const Purchase& purchase, bool bear_early) const {
  std::optional<Mark> mark = when_it_fits(from, purchase, from.surplus, from.time);
  if (from.surplus.slots > 0 && (!mark || mark->time > from.surplus.until)) {
    mark = when_it_fits(from, purchase, {}, from.surplus.until + Millis{1});
  }
  if (!mark || mark->time > purchase.lineup.window.time.max + (starts_.max - starts_.min)) return std::nullopt;

  const Int kept = std::ssize(purchase.kept);
  const Int spare = purchase.lineup.order.bodies.count - kept;
  mark->next_birth = greatest(mark->time, from.next_birth) + stagger_ * kept;
  mark->bank -= purchase.net;
  mark->pending += kept;
  for (const auto& [rule, count] : less(purchase.lineup.counted, spare)) add(mark->counted, rule, count);
  if (mark->time > mark->surplus.until) mark->surplus = {};
  const Int left = spare - (bear_early ? early_births(mark->time) : 0);
  if (left > 0) mark->surplus = {least_.bodies.slots * left, least_.cost * left, mark->time + pack_.arrival.expiry};
  return mark;
}

std::optional<Mark> Counter::after_wipe(const Mark& from) const {
  const std::optional<Mark> mark = waited(from, from.next_birth - stagger_, Credits{0});
  return mark ? std::optional(Mark{mark->time, mark->next_birth, mark->bank}) : std::nullopt;
}

bool Counter::no_worse(const Mark& a, const Mark& b) const {
  if (a.time > b.time || a.next_birth > b.next_birth) return false;
  const bool holds_more = a.surplus.slots > b.surplus.slots || a.surplus.until > b.surplus.until;
  if (holds_more && a.surplus.until > b.time) return false;
  const std::optional<Mark> later = waited(a, b.time, Credits{0});
  return later && later->bank >= b.bank && later->pending <= b.pending && no_more_than(later->counted, b.counted);
}

std::vector<Purchase> Counter::stand_ins() const {
  Int largest = 0;
  for (const Offer& offer : leg_.offers) {
    Int size = 0;
    for (const KindCount& member : smallest_group(pack_, profile_, offer.choice)) size += member.count;
    if (offer.choice.mode == Mode::single) size = profile_.pool[offer.choice.index].group_size.max;
    largest = std::max(largest, offer.choice.mode == Mode::procedural ? profile_.group_size.max : size);
  }
  std::vector<Purchase> purchases;
  for (Int size = 1; size <= std::min({largest, leg_.room, most_births_per_purchase(pack_)}); ++size) {
    const Price<Int> order{{size, size * least_.bodies.slots}, least_.cost * size};
    purchases.push_back({{.order = order}, std::vector<KindId>(index_of(size)), {}, order.cost});
  }
  return purchases;
}

} // namespace muster::solver
