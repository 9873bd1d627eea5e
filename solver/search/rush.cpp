#include "rush.hpp"

#include <deque>
#include <map>

namespace muster::solver {
namespace {

constexpr std::size_t most_plans = 12;

/// Members that were bought and will not be born. They hold slots and credits until they expire, or a wipe.
struct Surplus {
  Int slots = 0;
  Credits cost;
  Millis until;
};

/// The state after a purchase, or at a profile's start.
struct Mark {
  std::size_t leg = 0;
  Int births = 0;
  Millis time;
  Millis next_birth;
  Credits bank;
  Int pending = 0; ///< born a stagger apart, the last a stagger before `next_birth`
  const Mark* parent = nullptr;
  const Purchase* purchase = nullptr;
  Surplus surplus{}; ///< of the latest purchase that had one; its cost is counted in `bank`
  bool after_wipe = false;
};

struct Counter {
  const Profile* profile = nullptr;
  Earnings earnings; ///< nothing before the window: the bank and the queue together are no fuller for it
  Order<Int> least;
  std::vector<std::size_t> rules_for_all;                    ///< `max_alive` rules that match every member
  std::vector<Purchase> stand_ins;                           ///< for a catalogue that is incomplete
  std::vector<std::optional<KindId>> remnants{std::nullopt}; ///< of the boss; any one may be all that is left
};

Earnings only_from(const Earnings& earnings, Millis start) {
  Earnings later;
  later.rows.push_back({start, Rate{earned_between(earnings, start, start + Millis{1}).value}});
  std::ranges::copy_if(earnings.rows, std::back_inserter(later.rows),
                       [&](const RateRow& row) { return row.from > start; });
  return later;
}

/// Groups of every size, made of the cheapest and smallest member.
std::vector<Purchase> stand_ins_for(const Pack& pack, const Leg& leg, const Order<Int>& least) {
  const Profile& profile = pack.profiles[*leg.profile];
  Int largest = 0;
  for (const Offer& offer : leg.offers) {
    Int size = 0;
    for (const KindCount& member : smallest_group(pack, profile, offer.choice)) size += member.count;
    if (offer.choice.mode == Mode::single) size = profile.pool[offer.choice.index].group_size.max;
    largest = std::max(largest, offer.choice.mode == Mode::procedural ? profile.group_size.max : size);
  }
  std::vector<Purchase> purchases;
  for (Int size = 1; size <= std::min(largest, most_births_per_purchase(pack)); ++size) {
    const Order<Int> order{{size, size * least.bodies.slots}, least.cost * size};
    purchases.push_back({{.order = order}, std::vector<KindId>(index_of(size)), {}, order.cost});
  }
  return purchases;
}

class Rusher {
public:
  Rusher(const Rush& rush, Range<Millis> starts, Int budget)
      : rush_(rush), stagger_(rush.pack.arrival.stagger), opens_(starts.max), slack_(starts.max - starts.min),
        left_(budget) {
    for (std::size_t leg = 0; leg < rush.route.legs.size(); ++leg) counters_.push_back(counter_of(leg));
  }

  /// A mark leads only to more births or a later leg, so each bucket is final when its turn comes.
  Int search(Int enough) {
    const auto most = [this] { return marks_.empty() ? 0 : marks_.rbegin()->first.first; };
    for (std::size_t leg = 0; leg < counters_.size(); ++leg) {
      if (rush_.counted[leg]) reach(opening(leg));
    }
    for (auto bucket = marks_.begin(); bucket != marks_.end() && left_ > 0 && most() < enough; ++bucket) {
      for (const Mark* mark : bucket->second) expand(*mark);
    }
    return most();
  }

  Busiest run() {
    const Int budget = left_;
    const Int most = search(limits::run_time.value);
    Busiest result{most, {}, budget - left_};
    if (left_ <= 0) result.bound = rush_.window.value / stagger_.value + 1;
    if (slack_ == Millis{0}) result.plans = best_plans();
    return result;
  }

private:
  [[nodiscard]] Counter counter_of(std::size_t index) const {
    const Leg& leg = rush_.route.legs[index];
    if (!leg.profile) return {};
    Counter counter{&rush_.pack.profiles[*leg.profile], only_from(lingering(leg.earnings, slack_), opens_),
                    least_member(rush_.pack, leg)};
    for (std::size_t rule = 0; rule < rush_.pack.population.max_alive.size(); ++rule) {
      if (counts_every_member(rush_.pack, leg, rule)) counter.rules_for_all.push_back(rule);
    }
    if (slack_ > Millis{0} && !rush_.catalogues[index].complete)
      counter.stand_ins = stand_ins_for(rush_.pack, leg, counter.least);
    if (leg.phase == Phase::fight) {
      const std::vector<KindId> remnants = boss_remnants(rush_.pack, *rush_.route.boss);
      counter.remnants.assign(remnants.begin(), remnants.end());
    }
    return counter;
  }

  /// Unless the boss opens the window, the profile has been saving since time 0, and may buy before it opens.
  [[nodiscard]] Mark opening(std::size_t leg) const {
    const Profile& profile = *counters_[leg].profile;
    if (rush_.after_boss) return {leg, 0, opens_, opens_, profile.start_credits};
    const Credits saved = profile.start_credits + earned_between(rush_.route.legs[leg].earnings, Millis{0}, opens_);
    const Millis time = greatest(opens_ - rush_.pack.arrival.expiry - profile.cadence.min, Millis{0});
    return {leg, 0, time, opens_, least(saved, profile.ceiling)};
  }

  /// The mark carried on to the first moment from `time` at which the bank holds `price`.
  std::optional<Mark> waited(Mark mark, Millis time, Credits price) {
    const Counter& counter = counters_[mark.leg];
    for (;; --mark.pending, --left_) {
      const Credits headroom = counter.profile->ceiling - counter.least.cost * mark.pending;
      // A birth comes after an opportunity in the same millisecond.
      const Millis birth = mark.pending > 0 ? mark.next_birth - stagger_ * mark.pending : limits::run_time;
      const auto earned =
          headroom >= price ? time_to_earn(counter.earnings, mark.time, price - mark.bank) : std::nullopt;
      const bool before_birth = earned && greatest(*earned, time) <= birth;
      const Millis until = before_birth ? greatest(*earned, time) : birth;
      mark.bank = least(mark.bank + earned_between(counter.earnings, mark.time, until), headroom);
      mark.time = until;
      if (before_birth) return mark;
      if (mark.pending == 0) return std::nullopt;
      time = greatest(time, birth + Millis{1});
    }
  }

  /// The most that may still be pending when the group is bought; negative if it never fits.
  [[nodiscard]] Int most_ahead(std::size_t leg, const Lineup& lineup, std::optional<KindId> remnant,
                               Int slots_held) const {
    const Population& population = rush_.pack.population;
    const Kind* boss = remnant ? &rush_.pack.kinds[*remnant] : nullptr;
    const Int room = std::min(rush_.route.legs[leg].room, population.hard_cap - (boss != nullptr ? boss->peak : 0));
    const Int spare = room - slots_held - lineup.order.bodies.slots;
    Int most = spare < 0 ? -1 : spare / counters_[leg].least.bodies.slots;
    const auto places = [&](std::size_t rule) {
      return population.max_alive[rule].most - (boss != nullptr ? std::ranges::count(boss->max_alive, rule) : 0);
    };
    for (const auto& [rule, count] : lineup.counted) most = count > places(rule) ? -1 : most;
    for (const std::size_t rule : counters_[leg].rules_for_all)
      most = std::min(most, places(rule) - lineup.order.bodies.count);
    return most;
  }

  [[nodiscard]] std::optional<KindId> best_remnant(std::size_t leg, const Lineup& lineup) const {
    return std::ranges::max(counters_[leg].remnants, std::less{},
                            [&](std::optional<KindId> remnant) { return most_ahead(leg, lineup, remnant, 0); });
  }

  /// The first moment from `time` at which the group fits beside a surplus.
  std::optional<Mark> when_it_fits(const Mark& from, const Purchase& purchase, const Surplus& surplus, Millis time) {
    const Lineup& lineup = purchase.lineup;
    const Int ahead = most_ahead(from.leg, lineup, best_remnant(from.leg, lineup), surplus.slots);
    if (ahead < 0) return std::nullopt;
    time = greatest(greatest(time, from.time + counters_[from.leg].profile->cadence.min), lineup.window.time.min);
    time = greatest(time, from.next_birth + stagger_ * (std::ssize(purchase.kept) - 1) - rush_.pack.arrival.expiry);
    if (from.pending > ahead) time = greatest(time, from.next_birth - stagger_ * (ahead + 1) + Millis{1});
    return waited(from, time, lineup.order.cost + surplus.cost);
  }

  /// Whether an opportunity must fall due during a birth before `time`, however late the last purchase is put off.
  [[nodiscard]] bool spends_an_opportunity(const Mark& from, Millis time) const {
    if (from.pending == 0) return false;
    const Millis due = first_birth(from) + counters_[from.leg].profile->cadence.max;
    const Int later_births = time < from.next_birth ? (from.next_birth - time).value / stagger_.value : 0;
    return from.next_birth - stagger_ * (later_births + 1) >= due;
  }

  /// Of the mark's own purchase.
  [[nodiscard]] Millis first_birth(const Mark& mark) const {
    return mark.next_birth - stagger_ * std::ssize(mark.purchase->kept);
  }

  /// `from` is `parent`, or what a wipe makes of it.
  void try_buying(const Mark& parent, const Mark& from, const Purchase& purchase) {
    std::optional<Mark> ready = when_it_fits(from, purchase, from.surplus, from.time);
    if (from.surplus.slots > 0 && (!ready || ready->time > from.surplus.until)) {
      ready = when_it_fits(from, purchase, {}, from.surplus.until + Millis{1});
    }
    const Lineup& lineup = purchase.lineup;
    if (!ready || ready->time > lineup.window.time.max + slack_) return;
    const Int count = std::ssize(purchase.kept);
    const Millis last_birth = greatest(ready->time, from.next_birth) + stagger_ * (count - 1);
    if (last_birth > opens_ + rush_.window || (rush_.cautious && spends_an_opportunity(from, ready->time))) return;

    Surplus surplus = ready->time <= from.surplus.until ? from.surplus : Surplus{};
    if (count < lineup.order.bodies.count) {
      surplus = {(lineup.order.bodies.count - count) * counters_[from.leg].least.bodies.slots,
                 lineup.order.cost - purchase.net, ready->time + rush_.pack.arrival.expiry};
    }
    reach({from.leg, from.births + count, ready->time, last_birth + stagger_, ready->bank - purchase.net,
           ready->pending + count, &parent, &purchase, surplus, &from != &parent});
  }

  /// A wipe cancels all that is pending, so it waits for the last birth. It restarts the cadence.
  std::optional<Mark> wiped(const Mark& from) {
    std::optional<Mark> mark = waited(from, from.next_birth - stagger_, Credits{0});
    if (mark) {
      mark->pending = 0;
      mark->surplus = {};
    }
    return mark;
  }

  void expand(const Mark& from) {
    const std::vector<Purchase>& stand_ins = counters_[from.leg].stand_ins;
    const std::optional<Mark> cleared = from.surplus.slots > 0 ? wiped(from) : std::nullopt;
    for (const Purchase& purchase : stand_ins.empty() ? rush_.catalogues[from.leg].purchases : stand_ins) {
      if (--left_ > 0 && !(rush_.cautious && cleared)) try_buying(from, from, purchase);
      if (left_ > 0 && cleared) try_buying(from, *cleared, purchase);
    }
    // The boss may enter or fall within the window, and bring new start credits.
    for (std::size_t leg = from.leg + 1; leg < counters_.size() && from.purchase != nullptr; ++leg) {
      if (!rush_.counted[leg]) continue;
      reach({leg, from.births, from.next_birth - stagger_, from.next_birth, counters_[leg].profile->start_credits, 0,
             &from});
    }
  }

  bool no_worse(const Mark& a, const Mark& b) {
    if (a.time > b.time || a.next_birth > b.next_birth) return false;
    const bool holds_more =
        a.surplus.slots > b.surplus.slots || a.surplus.cost > b.surplus.cost || a.surplus.until > b.surplus.until;
    if (holds_more && a.surplus.until > b.time) return false;
    if (rush_.cautious && a.pending > 0 && (b.pending == 0 || first_birth(a) < first_birth(b))) return false;
    const std::optional<Mark> later = waited(a, b.time, Credits{0});
    return later && later->bank >= b.bank && later->pending <= b.pending;
  }

  void reach(const Mark& mark) {
    std::vector<const Mark*>& rivals = marks_[{mark.births, mark.leg}];
    left_ -= std::ssize(rivals) / 8;
    if (std::ranges::any_of(rivals, [&](const Mark* rival) { return no_worse(*rival, mark); })) return;
    std::erase_if(rivals, [&](const Mark* rival) { return no_worse(mark, *rival); });
    rivals.push_back(&store_.emplace_back(mark));
  }

  /// In the rules an opportunity that falls due during a birth is spent. So a purchase is put off, as far as its own
  /// births allow, until one cadence can span the gap to the next.
  [[nodiscard]] Millis put_off(const Mark& mark, std::optional<Millis> next_purchase) const {
    if (!next_purchase || mark.surplus.until == mark.time + rush_.pack.arrival.expiry)
      return mark.time; // or its surplus would linger
    const Millis latest = least(first_birth(mark), mark.purchase->lineup.window.time.max);
    return greatest(mark.time, least(*next_purchase - counters_[mark.leg].profile->cadence.max, latest));
  }

  [[nodiscard]] bool boss_is_in_the_way() const {
    const Boss& boss = *rush_.route.boss;
    const Kind& kind = rush_.pack.kinds[boss.kind];
    return boss.count * kind.peak > rush_.pack.population.boss_slots || !kind.max_alive.empty();
  }

  [[nodiscard]] Plan plan_to(const Mark& last) const {
    Plan plan{.retired_at_birth = std::vector<bool>(rush_.pack.kinds.size(), true),
              .start_at = rush_.after_boss ? opens_ : Millis{0},
              .births_from = opens_};
    std::optional<KindId> remnant;
    std::optional<Millis> next_purchase;
    for (const Mark* mark = &last; mark != nullptr; mark = mark->parent) {
      next_purchase = mark->purchase != nullptr ? std::optional(put_off(*mark, next_purchase)) : std::nullopt;
      if (mark->purchase != nullptr) {
        plan.steps.emplace_back(plan::Buy{*mark->purchase, *next_purchase});
        if (mark->after_wipe) {
          plan.steps.emplace_back(plan::Wipe{});
          next_purchase = mark->parent->next_birth - stagger_ + Millis{1}; // no opportunity should come before it
        }
        if (mark->leg == index_of(Phase::fight)) remnant = best_remnant(mark->leg, mark->purchase->lineup);
      }
      for (std::size_t leg = mark->leg; leg > (mark->parent != nullptr ? mark->parent->leg : 0); --leg) {
        if (leg == index_of(Phase::aftermath)) plan.steps.emplace_back(plan::DefeatBoss{});
        if (leg == index_of(Phase::fight) && remnant && boss_is_in_the_way())
          plan.steps.emplace_back(plan::ThinBoss{*remnant});
        if (leg == index_of(Phase::fight)) plan.steps.emplace_back(plan::EnterBoss{});
      }
    }
    std::ranges::reverse(plan.steps);
    return plan;
  }

  [[nodiscard]] std::vector<Plan> best_plans() const {
    std::vector<Plan> plans;
    for (auto bucket = marks_.rbegin(); bucket != marks_.rend(); ++bucket) {
      for (const Mark* mark : bucket->second) {
        if (plans.size() < most_plans && mark->purchase != nullptr) plans.push_back(plan_to(*mark));
      }
    }
    return plans;
  }

  const Rush& rush_;
  Millis stagger_;
  Millis opens_;
  Millis slack_;
  Int left_;
  std::vector<Counter> counters_;
  std::deque<Mark> store_;
  std::map<std::pair<Int, std::size_t>, std::vector<const Mark*>> marks_; ///< by births and leg
};

} // namespace

Rush rush_of(const Pack& pack, const Route& route, const content::BurstQuestion& question,
             std::optional<ProfileId> profile) {
  Rush rush{pack, route, question.window, question.after_boss};
  const SortOf all_alike = [](KindId) { return 0; };
  for (const Leg& leg : route.legs) {
    const bool counted =
        leg.profile && (!profile || leg.profile == profile) && (!question.after_boss || leg.phase == Phase::fight);
    rush.counted.push_back(counted);
    rush.catalogues.push_back(counted ? catalogue_of(pack, leg, all_alike, {1}, Sizes::all) : Catalogue{});
  }
  return rush;
}

Millis last_telling_start(const Rush& rush) {
  Millis latest{1};
  for (std::size_t index = 0; index < rush.counted.size(); ++index) {
    if (!rush.counted[index]) continue;
    const Leg& leg = rush.route.legs[index];
    const Profile& profile = rush.pack.profiles[*leg.profile];
    Millis settled = leg.earnings.rows.back().from;
    for (const Offer& offer : leg.offers) {
      const Range<Millis> open = offer.window.time;
      settled = greatest(settled, open.max < limits::run_time ? open.max + Millis{1} : open.min);
    }
    if (!rush.after_boss) {
      const Millis full = endless(leg.earnings)
                              ? time_to_earn(leg.earnings, settled, profile.ceiling).value_or(limits::run_time)
                              : settled;
      settled = full + profile.cadence.min + rush.pack.arrival.expiry;
    }
    latest = greatest(latest, settled);
  }
  return greatest(least(latest, limits::run_time - rush.window), Millis{1});
}

Busiest busiest_window(const Rush& rush, Range<Millis> starts, Int budget) {
  return Rusher(rush, starts, budget).run();
}

bool finds_more(const Rush& rush, Millis start, Int births, Int budget) {
  return Rusher(rush, {start, start}, budget).search(births + 1) > births;
}

} // namespace muster::solver
