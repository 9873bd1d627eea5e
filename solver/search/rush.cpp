#include "rush.hpp"

#include <deque>
#include <map>

namespace muster::solver {
namespace {

constexpr std::size_t most_plans = 12;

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
};

struct Counter {
  const Profile* profile = nullptr;
  Earnings earnings; ///< nothing before the window: the bank and the queue together are no fuller for it
  Order<Int> least;
  std::vector<std::size_t> rules_for_all; ///< `max_alive` rules that match every member
  std::vector<Purchase> stand_ins;        ///< for a catalogue that is incomplete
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

  /// The most that may still be pending when the group is bought.
  [[nodiscard]] Int most_ahead(std::size_t leg, const Lineup& lineup) const {
    const Int spare = rush_.route.legs[leg].room - lineup.order.bodies.slots;
    Int most = spare < 0 ? -1 : spare / counters_[leg].least.bodies.slots;
    for (const std::size_t rule : counters_[leg].rules_for_all) {
      most = std::min(most, rush_.pack.population.max_alive[rule].most - lineup.order.bodies.count);
    }
    return most;
  }

  void try_buying(const Mark& from, const Purchase& purchase) {
    const Lineup& lineup = purchase.lineup;
    const Int ahead = most_ahead(from.leg, lineup);
    if (ahead < 0) return;
    const Int count = std::ssize(purchase.kept);
    const Millis arriving = stagger_ * (count - 1);
    Millis time = greatest(from.time + counters_[from.leg].profile->cadence.min, lineup.window.time.min);
    time = greatest(time, from.next_birth + arriving - rush_.pack.arrival.expiry);
    if (from.pending > ahead) time = greatest(time, from.next_birth - stagger_ * (ahead + 1) + Millis{1});

    const std::optional<Mark> ready = waited(from, time, lineup.order.cost);
    if (!ready || ready->time > lineup.window.time.max + slack_) return;
    const Millis last_birth = greatest(ready->time, from.next_birth) + arriving;
    if (last_birth > opens_ + rush_.window) return;
    reach({from.leg, from.births + count, ready->time, last_birth + stagger_, ready->bank - purchase.net,
           ready->pending + count, &from, &purchase});
  }

  void expand(const Mark& from) {
    const std::vector<Purchase>& stand_ins = counters_[from.leg].stand_ins;
    for (const Purchase& purchase : stand_ins.empty() ? rush_.catalogues[from.leg].purchases : stand_ins) {
      if (--left_ > 0) try_buying(from, purchase);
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

  [[nodiscard]] Plan plan_to(const Mark& last) const {
    Plan plan{.retired_at_birth = std::vector<bool>(rush_.pack.kinds.size(), true),
              .start_at = rush_.after_boss ? opens_ : Millis{0},
              .births_from = opens_};
    for (const Mark* mark = &last; mark != nullptr; mark = mark->parent) {
      if (mark->purchase != nullptr) plan.steps.emplace_back(plan::Buy{*mark->purchase, mark->time});
      for (std::size_t leg = mark->leg; leg > (mark->parent != nullptr ? mark->parent->leg : 0); --leg) {
        if (leg == index_of(Phase::aftermath)) plan.steps.emplace_back(plan::DefeatBoss{});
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
