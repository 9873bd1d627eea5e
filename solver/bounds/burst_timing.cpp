#include "burst_timing.hpp"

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
Counts after_leaving(Counts counted, Int gone) {
  for (auto& [rule, count] : counted) count -= gone;
  std::erase_if(counted, [](const Counts::value_type& entry) { return entry.second <= 0; });
  return counted;
}

/// What is still held at `time`, up to the first moment at which some of it expires.
Surplus held_at(const BurstState& state, Millis time) {
  Surplus sum{0, Credits{0}, limits::run_time};
  for (const Surplus& surplus : state.surpluses) {
    if (surplus.until >= time)
      sum = {sum.slots + surplus.slots, sum.cost + surplus.cost, least(sum.until, surplus.until),
             greatest(sum.dearer, surplus.dearer)};
  }
  return sum;
}

} // namespace

BurstTiming::BurstTiming(const Pack& pack, const StageModel& stage, const DirectorModel& director, Range<Millis> starts,
                         BurstAim aim)
    : pack_(pack), director_(director), profile_(profile_of(pack, director_)), starts_(starts), aim_(aim),
      is_alone_(!has_several_directors(stage)), stagger_(pack.arrival.stagger),
      earnings_(only_from(best_recent_rate(director_.earnings, starts.max - starts.min), starts.max)),
      least_(least_member(pack, director_)) {
  if (director_.part == StagePart::fight) survivors_ = boss_survivors(pack, *stage.boss);
  for (const KindId survivor : survivors_) rooms_.push_back(room_beside(pack, director_.room, survivor));
  if (rooms_.empty()) rooms_.push_back(director_.room);
}

BurstState BurstTiming::after_saving(Millis since) const {
  const Credits saved = profile_.start_credits + earned_between(director_.earnings, since, starts_.max);
  const Millis time = greatest(starts_.max - pack_.arrival.expiry - director_.cadence.min, since);
  return {time, starts_.max, least(saved, director_.room.credits), 0, {}, {}, since + director_.first_cadence};
}

BurstState BurstTiming::at_start(Millis time, Millis next_birth) const {
  return {
      .time = time, .next_birth = next_birth, .bank = profile_.start_credits, .held = time + director_.first_cadence};
}

/// The state carried on to the first moment from `time` at which the bank holds `price`.
std::optional<BurstState> BurstTiming::waited(BurstState state, Millis time, Credits price) const {
  for (const Int at_first = state.pending;; --state.pending) {
    const Credits headroom = profile_.ceiling - least_.cost * state.pending;
    // A birth comes after an opportunity in the same millisecond.
    const Millis birth = state.pending > 0 ? state.next_birth - stagger_ * state.pending : limits::run_time;
    const Credits missing = price - state.bank + held_at(state, time).dearer;
    const auto earned = headroom >= price ? time_to_earn(earnings_, state.time, missing) : std::nullopt;
    const bool before_birth = earned && greatest(*earned, time) <= birth;
    const Millis until = before_birth ? greatest(*earned, time) : birth;
    const Credits uncapped = state.bank + earned_between(earnings_, state.time, until);
    state.bank = least(uncapped, headroom);
    for (Surplus& surplus : state.surpluses)
      surplus.dearer = greatest(surplus.dearer - (uncapped - state.bank), Credits{0});
    state.time = until;
    if (before_birth) {
      state.counted = after_leaving(std::move(state.counted), at_first - state.pending);
      return state;
    }
    if (state.pending == 0) return std::nullopt;
    time = greatest(time, birth + Millis{1});
  }
}

/// The most members that may still be pending when the group is bought. It is negative if the group never fits.
Int BurstTiming::most_ahead(const BurstState& from, const PlannedGroup& group, const Room& room, Int slots_held) const {
  const Demand& demand = group.demand;
  const Int spare = std::min(room.slots, group.room) - slots_held - demand.price.bodies.slots;
  if (spare < 0 || misfit(pack_, room, demand)) return -1;
  Int most = spare / least_.bodies.slots;
  for (const auto& [rule, joining] : demand.counted) {
    const Int must_be_born = count_of(from.counted, rule) + joining - places_left(pack_, room, rule);
    if (must_be_born > 0) most = std::min(most, from.pending - must_be_born);
  }
  return most;
}

std::size_t BurstTiming::best_room(const BurstState& from, const PlannedGroup& group) const {
  const auto ahead = [&](const Room& room) { return most_ahead(from, group, room, 0); };
  return index_of(std::ranges::max_element(rooms_, std::less{}, ahead) - rooms_.begin());
}

std::optional<KindId> BurstTiming::best_survivor(const BurstState& from, const PlannedGroup& group) const {
  return survivors_.empty() ? std::nullopt : std::optional(survivors_[best_room(from, group)]);
}

Int BurstTiming::room_for(const PlannedGroup& group) const {
  return std::min(std::ranges::max(rooms_, std::less{}, &Room::slots).slots, group.room);
}

/// The first moment from `time` at which the group fits beside a surplus.
std::optional<BurstState> BurstTiming::when_it_fits(const BurstState& from, const Purchase& purchase,
                                                    const Surplus& surplus, Millis time) const {
  const PlannedGroup& group = purchase.group;
  const Int ahead = most_ahead(from, group, rooms_[best_room(from, group)], surplus.slots);
  if (ahead < 0) return std::nullopt;
  time = greatest(greatest(time, from.time + director_.cadence.min), group.window.time.min);
  time = greatest(time, from.held);
  time = greatest(time, from.next_birth + stagger_ * (std::ssize(purchase.kept) - 1) - pack_.arrival.expiry);
  if (from.pending > ahead) time = greatest(time, from.next_birth - stagger_ * (ahead + 1) + Millis{1});
  return waited(from, time, group.demand.price.cost + surplus.cost);
}

/// How many members of a purchase at `time` can be born, and so be gone, before the window opens. They are paid for, so
/// to count them as refunded is too kind for a cautious plan.
Int BurstTiming::early_births(Millis time) const {
  if (time >= starts_.max || aim_ == BurstAim::cautious_plans) return 0;
  return ((starts_.max - time).value - 1) / stagger_.value + 1;
}

std::optional<BurstState> BurstTiming::after_buying(const BurstState& from, const Purchase& purchase,
                                                    Millis not_before) const {
  std::optional<BurstState> state;
  for (Millis time = greatest(from.time, not_before);;) {
    const Surplus held = held_at(from, time);
    state = when_it_fits(from, purchase, held, time);
    if (held.until == limits::run_time || (state && state->time <= held.until)) break;
    time = held.until + Millis{1};
  }
  if (!state || state->time > purchase.group.window.time.max + (starts_.max - starts_.min)) return std::nullopt;

  const Price<Int>& price = purchase.group.demand.price;
  const Int kept = std::ssize(purchase.kept);
  const Int spare = price.bodies.count - kept;
  state->next_birth = greatest(state->time, from.next_birth) + stagger_ * kept;
  if (aim_ == BurstAim::cautious_plans && is_alone_) state->next_birth += purchase.delay;
  state->bank -= purchase.net;
  state->pending += kept;
  if (aim_ == BurstAim::quick_bound) return state;
  for (const auto& [rule, count] : after_leaving(purchase.group.demand.counted, spare))
    add(state->counted, rule, count);
  // Only a wipe ends a surplus early, and that would set the timers of the other directors too.
  if (!is_alone_) return state;
  std::erase_if(state->surpluses, [&](const Surplus& surplus) { return surplus.until < state->time; });
  const Int left = spare - early_births(state->time);
  if (left <= 0) return state;
  Surplus surplus{least_.bodies.slots * left, least_.cost * left, state->time + pack_.arrival.expiry};
  // What is born before the window opens has been made good by income that is counted already.
  if (left == spare) surplus.dearer = price.cost - purchase.net - surplus.cost;
  if (aim_ >= BurstAim::plans) surplus.cost += std::exchange(surplus.dearer, {}); // a plan has the cheapest born
  for (Surplus& earlier : state->surpluses) earlier.dearer += surplus.dearer;
  state->surpluses.push_back(surplus);
  return state;
}

std::optional<BurstState> BurstTiming::after_wipe(const BurstState& from) const {
  const std::optional<BurstState> state = waited(from, from.next_birth - stagger_, Credits{0});
  return state ? std::optional(BurstState{state->time, state->next_birth, state->bank}) : std::nullopt;
}

bool BurstTiming::no_worse(const BurstState& a, const BurstState& b) const {
  if (a.time > b.time || a.next_birth > b.next_birth || a.held > greatest(b.held, b.time + director_.cadence.min))
    return false;
  // What `a` holds falls only after one of its own surpluses ends, so it is furthest above `b` just before then.
  const auto holds_more_at_end = [&](const Surplus& one) {
    const Surplus mine = held_at(a, one.until);
    const Surplus theirs = held_at(b, one.until);
    return one.until > b.time && (mine.slots > theirs.slots || mine.cost > theirs.cost);
  };
  if (std::ranges::any_of(a.surpluses, holds_more_at_end)) return false;
  const std::optional<BurstState> later = waited(a, b.time, Credits{0});
  if (!later || later->bank < b.bank || later->pending > b.pending || !no_more_than(later->counted, b.counted))
    return false;
  return std::ranges::all_of(later->surpluses, [&](const Surplus& one) {
    return one.until <= b.time || later->bank - one.dearer >= b.bank - held_at(b, one.until).dearer;
  });
}

std::vector<Purchase> best_case_purchases(const Pack& pack, const DirectorModel& director) {
  const Price<Int> least = least_member(pack, director);
  std::vector<Purchase> purchases;
  for (Int size = 1; size <= most_born_of_one(pack, director); ++size) {
    const Price<Int> price{{size, size * least.bodies.slots}, least.cost * size};
    Purchase& purchase = purchases.emplace_back();
    purchase.group.demand = {price};
    purchase.kept.resize(index_of(size));
    purchase.net = price.cost;
  }
  return purchases;
}

} // namespace muster::solver
