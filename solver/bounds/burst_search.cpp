#include "burst_search.hpp"

#include "burst_timing.hpp"

#include <deque>
#include <map>

namespace muster::solver {
namespace {

/// One stay in a phase that has successors, as far as it falls in the window.
struct Visit {
  Millis started{-limits::run_time.value};
  Int purchases = 0; ///< this and `spent` are counted only if the stay must end
  Credits spent{};
};

struct BurstNode {
  std::size_t phase = 0;
  Int births = 0;
  BurstState state;
  const BurstNode* parent = nullptr;
  const Purchase* purchase = nullptr; ///< null at a profile's start
  bool after_wipe = false;
  Visit visit{};
};

class BurstSearch {
public:
  BurstSearch(const BurstProblem& problem, Range<Millis> starts, Int budget)
      : problem_(problem), stagger_(problem.pack.arrival.stagger), starts_(starts), left_(budget),
        timings_(problem.counted.size()), stand_ins_(problem.counted.size()) {
    for (std::size_t phase = 0; phase < timings_.size(); ++phase) lags_.push_back(lags_from(problem.stage, phase));
    for (std::size_t phase = 0; phase < timings_.size(); ++phase) {
      if (!problem.counted[phase]) continue;
      const BurstTiming& timing = timings_[phase].emplace(problem.pack, problem.stage, phase, starts);
      if (starts.min < starts.max && !problem.catalogues[phase].complete)
        stand_ins_[phase] = timing.best_case_purchases();
      reach({phase, 0, problem.after_boss ? timing.at_start(starts.max, starts.max) : timing.after_saving()});
    }
  }

  /// A node leads only to more births or a later phase, so each bucket is final when its turn comes.
  Int search(Int enough) {
    const auto most = [this] { return nodes_.empty() ? 0 : nodes_.rbegin()->first.first; };
    for (auto bucket = nodes_.begin(); bucket != nodes_.end() && left_ > 0 && most() < enough; ++bucket) {
      for (const BurstNode* node : bucket->second) {
        expand(*node);
        if (node->purchase != nullptr) start_other_phases(*node);
      }
    }
    return most();
  }

  BusiestWindow run() {
    const Int budget = left_;
    const Int most = search(limits::run_time.value);
    BusiestWindow result{left_ > 0 ? most : problem_.window.value / stagger_.value + 1, {}, budget - left_};
    if (starts_.min == starts_.max) result.plans = best_plans();
    return result;
  }

private:
  [[nodiscard]] Range<Millis> cadence(std::size_t phase) const { return problem_.stage.phases[phase].cadence; }
  [[nodiscard]] Millis last_birth(const BurstState& state) const { return state.next_birth - stagger_; }

  /// The first birth of the node's own purchase.
  [[nodiscard]] Millis first_birth(const BurstNode& node) const {
    return node.state.next_birth - stagger_ * std::ssize(node.purchase->kept);
  }

  /// Whether an opportunity must fall due during a birth before `time`, however late the last purchase is put off.
  [[nodiscard]] bool spends_an_opportunity(const BurstNode& from, Millis time) const {
    if (from.purchase == nullptr) return false;
    const Int later_births = greatest(from.state.next_birth - time, Millis{0}).value / stagger_.value;
    return last_birth(from.state) - stagger_ * later_births >= first_birth(from) + cadence(from.phase).max;
  }

  /// Absent if a successor must have taken over before there are the opportunities or the credits for it.
  [[nodiscard]] std::optional<Visit> visit_after(const BurstNode& from, const Purchase& purchase) const {
    const StagePhase& phase = problem_.stage.phases[from.phase];
    if (!phase.lasts) return from.visit;
    const Visit visit{from.visit.started, from.visit.purchases + 1, from.visit.spent + purchase.net};
    const bool possible = phase.cadence.min * visit.purchases < *phase.lasts &&
                          visit.spent <= phase.lifetime_credits.value_or(visit.spent);
    return possible ? std::optional(visit) : std::nullopt;
  }

  void try_buying(const BurstNode& from, const BurstState& state, const Purchase& purchase, bool after_wipe) {
    left_ -= 1 + state.pending / 4;
    const std::optional<BurstState> next = timings_[from.phase]->after_buying(state, purchase, !problem_.cautious);
    if (!next || last_birth(*next) > starts_.max + problem_.window) return;
    if (problem_.cautious && !after_wipe && (state.surplus.slots > 0 || spends_an_opportunity(from, next->time)))
      return;
    if (const std::optional<Visit> visit = visit_after(from, purchase))
      reach({from.phase, from.births + std::ssize(purchase.kept), *next, &from, &purchase, after_wipe, *visit});
  }

  void expand(const BurstNode& from) {
    const std::vector<Purchase>& best_case_purchases = stand_ins_[from.phase];
    const auto wiped = from.state.surplus.slots > 0 ? timings_[from.phase]->after_wipe(from.state) : std::nullopt;
    for (const Purchase& purchase :
         best_case_purchases.empty() ? problem_.catalogues[from.phase].purchases : best_case_purchases) {
      if (left_ > 0) try_buying(from, from.state, purchase, false);
      if (left_ > 0 && wiped) try_buying(from, *wiped, purchase, true);
    }
  }

  /// A profile's start cancels what is pending, so it waits for the last birth.
  [[nodiscard]] std::optional<Millis> soonest_start(const BurstNode& from, std::size_t to) const {
    const StagePhase& phase = problem_.stage.phases[from.phase];
    const StagePart part = problem_.stage.phases[to].part;
    if (part > phase.part) return last_birth(from.state) + *lags_[index_of(part)][to];
    std::optional<Millis> soonest;
    for (const Exit& exit : phase.exits) {
      if (!lags_[exit.phase][to]) continue;
      const Millis time = greatest(last_birth(from.state), from.visit.started + exit.after) + *lags_[exit.phase][to];
      soonest = least(soonest.value_or(time), time);
    }
    return soonest;
  }

  /// The boss may enter or fall within the window, or a successor take over, and bring new start credits.
  void start_other_phases(const BurstNode& from) {
    for (std::size_t phase = 0; phase < timings_.size(); ++phase) {
      const std::optional<Millis> time = timings_[phase] ? soonest_start(from, phase) : std::nullopt;
      if (!time) continue;
      BurstNode start{phase, from.births, timings_[phase]->at_start(*time, from.state.next_birth), &from};
      if (!problem_.stage.phases[phase].exits.empty()) start.visit.started = *time;
      // An earlier phase's bucket has already been expanded, so a node for it is expanded here.
      phase > from.phase ? reach(start) : expand(store_.emplace_back(start));
    }
  }

  [[nodiscard]] bool no_worse(const BurstNode& a, const BurstNode& b) const {
    // A cautious plan also prefers a node whose purchase can be put off for longer.
    if (problem_.cautious && a.purchase != nullptr && (b.purchase == nullptr || first_birth(a) < first_birth(b)))
      return false;
    return a.visit.started <= b.visit.started && a.visit.purchases <= b.visit.purchases &&
           a.visit.spent <= b.visit.spent && timings_[a.phase]->no_worse(a.state, b.state);
  }

  void reach(const BurstNode& node) {
    std::vector<const BurstNode*>& rivals = nodes_[{node.births, node.phase}];
    left_ -= std::ssize(rivals) * (1 + node.state.pending / 4) / 8;
    if (std::ranges::any_of(rivals, [&](const BurstNode* rival) { return no_worse(*rival, node); })) return;
    std::erase_if(rivals, [&](const BurstNode* rival) { return no_worse(node, *rival); });
    rivals.push_back(&store_.emplace_back(node));
  }

  /// In the rules an opportunity that falls due during a birth is spent. So a purchase is put off, as far as its own
  /// births allow, until one cadence can span the gap to the next; but not if its surplus would then linger.
  [[nodiscard]] Millis put_off(const BurstNode& node, std::optional<Millis> next_purchase) const {
    const PlannedGroup& group = node.purchase->group;
    const Int spare = group.demand.price.bodies.count - std::ssize(node.purchase->kept);
    if (!next_purchase || (spare > 0 && node.state.surplus.slots > 0)) return node.state.time;
    // Each member that is not kept needs a stagger before the window, and each that is passed over needs a millisecond.
    const Millis turns = stagger_ * spare + Millis{node.state.pending};
    const Millis latest = least(spare > 0 ? starts_.max - turns : first_birth(node), group.window.time.max);
    return greatest(node.state.time, least(*next_purchase - cadence(node.phase).max, latest));
  }

  /// Adds, in reverse, the steps from the parent's phase to the node's.
  void add_switches(Plan& plan, const BurstNode& node, std::optional<KindId> survivor) const {
    const auto part_of = [&](const BurstNode* at) {
      return at != nullptr ? index_of(problem_.stage.phases[at->phase].part) : 0;
    };
    for (std::size_t part = part_of(&node); part > part_of(node.parent); --part) {
      if (part == index_of(StagePart::aftermath)) {
        plan.steps.emplace_back(plan::DefeatBoss{});
        continue;
      }
      const Kind& boss = problem_.pack.kinds[problem_.stage.boss->kind];
      const bool in_the_way =
          problem_.stage.boss->count * boss.peak > problem_.pack.population.boss_slots || !boss.max_alive.empty();
      if (survivor && in_the_way) plan.steps.emplace_back(plan::ThinBoss{*survivor});
      plan.steps.emplace_back(plan::EnterBoss{});
    }
  }

  [[nodiscard]] Plan plan_to(const BurstNode& last) const {
    Plan plan{.retired_at_birth = std::vector<bool>(problem_.pack.kinds.size(), true),
              .start_at = problem_.after_boss ? starts_.max : Millis{0},
              .births_from = starts_.max,
              .bear_early = !problem_.cautious};
    std::optional<KindId> survivor;
    std::optional<Millis> next_purchase;
    for (const BurstNode* node = &last; node != nullptr; node = node->parent) {
      if (node->purchase == nullptr) {
        add_switches(plan, *node, survivor);
        next_purchase.reset();
        continue;
      }
      next_purchase = put_off(*node, next_purchase);
      plan.steps.emplace_back(plan::Buy{*node->purchase, *next_purchase});
      if (node->after_wipe) plan.steps.emplace_back(plan::Wipe{});
      if (problem_.stage.phases[node->phase].part == StagePart::fight)
        survivor = timings_[node->phase]->best_survivor(node->parent->state, node->purchase->group);
    }
    std::ranges::reverse(plan.steps);
    return plan;
  }

  [[nodiscard]] std::vector<Plan> best_plans() const {
    std::vector<Plan> plans;
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s views
    for (auto bucket = nodes_.rbegin(); bucket != nodes_.rend(); ++bucket) {
      for (const BurstNode* node : bucket->second) {
        if (plans.size() < most_plans && node->purchase != nullptr) plans.push_back(plan_to(*node));
      }
    }
    return plans;
  }

  const BurstProblem& problem_;
  Millis stagger_;
  Range<Millis> starts_;
  Int left_;
  std::vector<std::optional<BurstTiming>> timings_;      ///< for each phase that counts
  std::vector<std::vector<Purchase>> stand_ins_;         ///< for each phase whose catalogue is too short to bound it
  std::vector<std::vector<std::optional<Millis>>> lags_; ///< from each phase to each
  std::deque<BurstNode> store_;
  std::map<std::pair<Int, std::size_t>, std::vector<const BurstNode*>> nodes_; ///< by births and phase
};

} // namespace

BurstProblem burst_problem(const Pack& pack, const StageModel& stage, const content::BurstQuestion& question,
                           std::optional<ProfileId> profile) {
  BurstProblem problem{pack, stage, question.window, question.after_boss};
  for (const StagePhase& phase : stage.phases) {
    const bool counted = phase.profile && (!profile || phase.profile == profile) &&
                         (!question.after_boss || phase.part == StagePart::fight);
    problem.counted.push_back(counted);
    problem.catalogues.push_back({.complete = !counted});
  }
  return problem;
}

void list_purchases(BurstProblem& problem) {
  const ClassOf all_alike = [](KindId) { return 0; };
  for (std::size_t phase = 0; phase < problem.counted.size(); ++phase) {
    if (problem.counted[phase])
      problem.catalogues[phase] = catalogue_of(problem.pack, problem.stage.phases[phase], all_alike, {1}, Sizes::all);
  }
}

Millis last_distinct_start(const BurstProblem& problem) {
  Millis latest{1};
  for (std::size_t index = 0; index < problem.counted.size(); ++index) {
    if (!problem.counted[index]) continue;
    const StagePhase& phase = problem.stage.phases[index];
    const Profile& profile = profile_of(problem.pack, phase);
    Millis settled = phase.earnings.rows.back().from;
    for (const Offer& offer : phase.offers) {
      const Range<Millis> open = offer.window.time;
      settled = greatest(settled, open.max < limits::run_time ? open.max + Millis{1} : open.min);
    }
    if (!problem.after_boss) {
      const Millis full = endless(phase.earnings)
                              ? time_to_earn(phase.earnings, settled, profile.ceiling).value_or(limits::run_time)
                              : settled;
      settled = full + phase.cadence.min + problem.pack.arrival.expiry;
    }
    latest = greatest(latest, settled);
  }
  return greatest(least(latest, limits::run_time - problem.window), Millis{1});
}

BusiestWindow busiest_window(const BurstProblem& problem, Range<Millis> starts, Int budget) {
  return BurstSearch(problem, starts, budget).run();
}

bool finds_more(const BurstProblem& problem, Millis start, Int births, Int budget) {
  return BurstSearch(problem, {start, start}, budget).search(births + 1) > births;
}

} // namespace muster::solver
