#include "rush.hpp"

#include "counter.hpp"

#include <deque>
#include <map>

namespace muster::solver {
namespace {

/// One stay in a profile that has successors, as far as it falls in the window.
struct Visit {
  Millis started{-limits::run_time.value};
  Int purchases = 0; ///< counted only where the stay must end, as is the spending
  Credits spent{};
};

struct Node {
  std::size_t leg = 0;
  Int births = 0;
  Mark mark;
  const Node* parent = nullptr;
  const Purchase* purchase = nullptr; ///< null at a profile's start
  bool after_wipe = false;
  Visit visit{};
};

class Rusher {
public:
  Rusher(const Rush& rush, Range<Millis> starts, Int budget)
      : rush_(rush), stagger_(rush.pack.arrival.stagger), starts_(starts), left_(budget),
        counters_(rush.counted.size()), stand_ins_(rush.counted.size()) {
    for (std::size_t leg = 0; leg < counters_.size(); ++leg) lags_.push_back(lags_from(rush.route, leg));
    for (std::size_t leg = 0; leg < counters_.size(); ++leg) {
      if (!rush.counted[leg]) continue;
      const Counter& counter = counters_[leg].emplace(rush.pack, rush.route, leg, starts);
      if (starts.min < starts.max && !rush.catalogues[leg].complete) stand_ins_[leg] = counter.stand_ins();
      reach({leg, 0, rush.after_boss ? counter.at_start(starts.max, starts.max) : counter.after_saving()});
    }
  }

  /// A node leads only to more births or a later leg, so each bucket is final when its turn comes.
  Int search(Int enough) {
    const auto most = [this] { return nodes_.empty() ? 0 : nodes_.rbegin()->first.first; };
    for (auto bucket = nodes_.begin(); bucket != nodes_.end() && left_ > 0 && most() < enough; ++bucket) {
      for (const Node* node : bucket->second) {
        expand(*node);
        if (node->purchase != nullptr) start_other_legs(*node);
      }
    }
    return most();
  }

  Busiest run() {
    const Int budget = left_;
    const Int most = search(limits::run_time.value);
    Busiest result{left_ > 0 ? most : rush_.window.value / stagger_.value + 1, {}, budget - left_};
    if (starts_.min == starts_.max) result.plans = best_plans();
    return result;
  }

private:
  [[nodiscard]] Range<Millis> cadence(std::size_t leg) const { return rush_.route.legs[leg].cadence; }
  [[nodiscard]] Millis last_birth(const Mark& mark) const { return mark.next_birth - stagger_; }

  /// Of the node's own purchase.
  [[nodiscard]] Millis first_birth(const Node& node) const {
    return node.mark.next_birth - stagger_ * std::ssize(node.purchase->kept);
  }

  /// Whether an opportunity must fall due during a birth before `time`, however late the last purchase is put off.
  [[nodiscard]] bool spends_an_opportunity(const Node& from, Millis time) const {
    if (from.purchase == nullptr) return false;
    const Int later_births = greatest(from.mark.next_birth - time, Millis{0}).value / stagger_.value;
    return last_birth(from.mark) - stagger_ * later_births >= first_birth(from) + cadence(from.leg).max;
  }

  /// Absent if a successor must have taken over before there are the opportunities or the credits for it.
  [[nodiscard]] std::optional<Visit> visit_after(const Node& from, const Purchase& purchase) const {
    const Leg& leg = rush_.route.legs[from.leg];
    if (!leg.lasts) return from.visit;
    const Visit visit{from.visit.started, from.visit.purchases + 1, from.visit.spent + purchase.net};
    const bool possible = leg.cadence.min * visit.purchases < *leg.lasts &&
                          visit.spent <= lifetime_credits(rush_.pack, leg).value_or(visit.spent);
    return possible ? std::optional(visit) : std::nullopt;
  }

  void try_buying(const Node& from, const Mark& mark, const Purchase& purchase, bool after_wipe) {
    left_ -= 1 + mark.pending / 4;
    const std::optional<Mark> next = counters_[from.leg]->after_buying(mark, purchase, !rush_.cautious);
    if (!next || last_birth(*next) > starts_.max + rush_.window) return;
    if (rush_.cautious && !after_wipe && (mark.surplus.slots > 0 || spends_an_opportunity(from, next->time))) return;
    if (const std::optional<Visit> visit = visit_after(from, purchase))
      reach({from.leg, from.births + std::ssize(purchase.kept), *next, &from, &purchase, after_wipe, *visit});
  }

  void expand(const Node& from) {
    const std::vector<Purchase>& stand_ins = stand_ins_[from.leg];
    const auto wiped = from.mark.surplus.slots > 0 ? counters_[from.leg]->after_wipe(from.mark) : std::nullopt;
    for (const Purchase& purchase : stand_ins.empty() ? rush_.catalogues[from.leg].purchases : stand_ins) {
      if (left_ > 0) try_buying(from, from.mark, purchase, false);
      if (left_ > 0 && wiped) try_buying(from, *wiped, purchase, true);
    }
  }

  /// A profile's start cancels what is pending, so it waits for the last birth.
  [[nodiscard]] std::optional<Millis> soonest_start(const Node& from, std::size_t to) const {
    const Leg& leg = rush_.route.legs[from.leg];
    const Phase phase = rush_.route.legs[to].phase;
    if (phase > leg.phase) return last_birth(from.mark) + *lags_[index_of(phase)][to];
    std::optional<Millis> soonest;
    for (const Exit& exit : leg.exits) {
      if (!lags_[exit.leg][to]) continue;
      const Millis time = greatest(last_birth(from.mark), from.visit.started + exit.after) + *lags_[exit.leg][to];
      soonest = least(soonest.value_or(time), time);
    }
    return soonest;
  }

  /// The boss may enter or fall within the window, or a successor take over, and bring new start credits.
  void start_other_legs(const Node& from) {
    for (std::size_t leg = 0; leg < counters_.size(); ++leg) {
      const std::optional<Millis> time = counters_[leg] ? soonest_start(from, leg) : std::nullopt;
      if (!time) continue;
      Node start{leg, from.births, counters_[leg]->at_start(*time, from.mark.next_birth), &from};
      if (!rush_.route.legs[leg].exits.empty()) start.visit.started = *time;
      // The turn of an earlier leg's bucket has passed.
      leg > from.leg ? reach(start) : expand(store_.emplace_back(start));
    }
  }

  [[nodiscard]] bool no_worse(const Node& a, const Node& b) const {
    // For a cautious plan it is also worth something that a purchase can be put off.
    if (rush_.cautious && a.purchase != nullptr && (b.purchase == nullptr || first_birth(a) < first_birth(b)))
      return false;
    return a.visit.started <= b.visit.started && a.visit.purchases <= b.visit.purchases &&
           a.visit.spent <= b.visit.spent && counters_[a.leg]->no_worse(a.mark, b.mark);
  }

  void reach(const Node& node) {
    std::vector<const Node*>& rivals = nodes_[{node.births, node.leg}];
    left_ -= std::ssize(rivals) * (1 + node.mark.pending / 4) / 8;
    if (std::ranges::any_of(rivals, [&](const Node* rival) { return no_worse(*rival, node); })) return;
    std::erase_if(rivals, [&](const Node* rival) { return no_worse(node, *rival); });
    rivals.push_back(&store_.emplace_back(node));
  }

  /// In the rules an opportunity that falls due during a birth is spent. So a purchase is put off, as far as its own
  /// births allow, until one cadence can span the gap to the next; but not if its surplus would then linger.
  [[nodiscard]] Millis put_off(const Node& node, std::optional<Millis> next_purchase) const {
    const Lineup& lineup = node.purchase->lineup;
    const Int spare = lineup.order.bodies.count - std::ssize(node.purchase->kept);
    if (!next_purchase || (spare > 0 && node.mark.surplus.slots > 0)) return node.mark.time;
    // Those not kept need a turn each before the window, and a moment for each that is passed over on the way.
    const Millis turns = stagger_ * spare + Millis{node.mark.pending};
    const Millis latest = least(spare > 0 ? starts_.max - turns : first_birth(node), lineup.window.time.max);
    return greatest(node.mark.time, least(*next_purchase - cadence(node.leg).max, latest));
  }

  /// Adds, in reverse, the steps from the parent's leg to the node's.
  void add_switches(Plan& plan, const Node& node, std::optional<KindId> remnant) const {
    const auto phase_of = [&](const Node* at) { return at != nullptr ? index_of(rush_.route.legs[at->leg].phase) : 0; };
    for (std::size_t phase = phase_of(&node); phase > phase_of(node.parent); --phase) {
      if (phase == index_of(Phase::aftermath)) {
        plan.steps.emplace_back(plan::DefeatBoss{});
        continue;
      }
      const Kind& boss = rush_.pack.kinds[rush_.route.boss->kind];
      const bool in_the_way =
          rush_.route.boss->count * boss.peak > rush_.pack.population.boss_slots || !boss.max_alive.empty();
      if (remnant && in_the_way) plan.steps.emplace_back(plan::ThinBoss{*remnant});
      plan.steps.emplace_back(plan::EnterBoss{});
    }
  }

  [[nodiscard]] Plan plan_to(const Node& last) const {
    Plan plan{.retired_at_birth = std::vector<bool>(rush_.pack.kinds.size(), true),
              .start_at = rush_.after_boss ? starts_.max : Millis{0},
              .births_from = starts_.max,
              .bear_early = !rush_.cautious};
    std::optional<KindId> remnant;
    std::optional<Millis> next_purchase;
    for (const Node* node = &last; node != nullptr; node = node->parent) {
      if (node->purchase == nullptr) {
        add_switches(plan, *node, remnant);
        next_purchase.reset();
        continue;
      }
      next_purchase = put_off(*node, next_purchase);
      plan.steps.emplace_back(plan::Buy{*node->purchase, *next_purchase});
      if (node->after_wipe) plan.steps.emplace_back(plan::Wipe{});
      if (rush_.route.legs[node->leg].phase == Phase::fight)
        remnant = counters_[node->leg]->best_remnant(node->parent->mark, node->purchase->lineup);
    }
    std::ranges::reverse(plan.steps);
    return plan;
  }

  [[nodiscard]] std::vector<Plan> best_plans() const {
    std::vector<Plan> plans;
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s views
    for (auto bucket = nodes_.rbegin(); bucket != nodes_.rend(); ++bucket) {
      for (const Node* node : bucket->second) {
        if (plans.size() < most_plans && node->purchase != nullptr) plans.push_back(plan_to(*node));
      }
    }
    return plans;
  }

  const Rush& rush_;
  Millis stagger_;
  Range<Millis> starts_;
  Int left_;
  std::vector<std::optional<Counter>> counters_;         ///< for each leg that counts
  std::vector<std::vector<Purchase>> stand_ins_;         ///< for each leg whose catalogue is too short to bound it
  std::vector<std::vector<std::optional<Millis>>> lags_; ///< from each leg to each
  std::deque<Node> store_;
  std::map<std::pair<Int, std::size_t>, std::vector<const Node*>> nodes_; ///< by births and leg
};

} // namespace

Rush rush_of(const Pack& pack, const Route& route, const content::BurstQuestion& question,
             std::optional<ProfileId> profile) {
  Rush rush{pack, route, question.window, question.after_boss};
  for (const Leg& leg : route.legs) {
    const bool counted =
        leg.profile && (!profile || leg.profile == profile) && (!question.after_boss || leg.phase == Phase::fight);
    rush.counted.push_back(counted);
    rush.catalogues.push_back({.complete = !counted});
  }
  return rush;
}

void list_purchases(Rush& rush) {
  const SortOf all_alike = [](KindId) { return 0; };
  for (std::size_t leg = 0; leg < rush.counted.size(); ++leg) {
    if (rush.counted[leg])
      rush.catalogues[leg] = catalogue_of(rush.pack, rush.route.legs[leg], all_alike, {1}, Sizes::all);
  }
}

Millis last_telling_start(const Rush& rush) {
  Millis latest{1};
  for (std::size_t index = 0; index < rush.counted.size(); ++index) {
    if (!rush.counted[index]) continue;
    const Leg& leg = rush.route.legs[index];
    const Profile& profile = profile_of(rush.pack, leg);
    Millis settled = leg.earnings.rows.back().from;
    for (const Offer& offer : leg.offers) {
      const Range<Millis> open = offer.window.time;
      settled = greatest(settled, open.max < limits::run_time ? open.max + Millis{1} : open.min);
    }
    if (!rush.after_boss) {
      const Millis full = endless(leg.earnings)
                              ? time_to_earn(leg.earnings, settled, profile.ceiling).value_or(limits::run_time)
                              : settled;
      settled = full + leg.cadence.min + rush.pack.arrival.expiry;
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
