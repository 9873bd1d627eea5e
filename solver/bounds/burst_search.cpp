#include "burst_search.hpp"

#include "burst_moves.hpp"
#include "burst_outlook.hpp"
#include "solver/model/kills.hpp"
#include "solver/smt/watch.hpp"

#include <algorithm>
#include <deque>

namespace muster::solver {
namespace {

/// A cautious search keeps no more nodes than this, for each director, with the same births and phase.
constexpr std::size_t most_cautious_rivals = 16;

/// What work on the node costs, beside work on one that has a single purse.
Int weight_of(const BurstNode& node) { return std::max<Int>(4 * std::ssize(node.purses) - 3, 1); }

class BurstSearch {
public:
  BurstSearch(const BurstProblem& problem, const Openings& openings, Int floor, Int budget)
      : problem_(problem), pack_(problem.pack), starts_(openings.starts), end_(starts_.max + problem.window),
        floor_(floor), left_(budget), moves_(problem, starts_),
        root_(&store_.emplace_back(moves_.root(openings.phase))) {}

  [[nodiscard]] Int rough_bound() const { return at_best(*root_); }

  /// A node leads to no fewer births, so the nodes with the fewest are final when their turn comes.
  BusiestWindow run() {
    const Int budget = left_;
    if (rough_bound() > floor_) {
      buy_after(*root_);
      if (problem_.after_boss) start_other_phases(*root_);
    }
    while (!open_.empty() && left_ > 0 && !out_of_time()) {
      std::deque<const BurstNode*>& fewest = open_.begin()->second;
      if (fewest.empty()) {
        open_.erase(open_.begin());
        continue;
      }
      const BurstNode& node = *fewest.front();
      fewest.pop_front();
      if (node.outdone) continue;
      buy_after(node);
      start_other_phases(node);
    }
    BusiestWindow result{floor_, {}, budget - left_};
    for (const auto& [births, nodes] : open_) {
      for (const BurstNode* node : nodes) result.bound = std::max(result.bound, at_best(*node));
    }
    for (const auto& [key, nodes] : rivals_) {
      if (!nodes.empty()) result.bound = std::max(result.bound, key.first);
    }
    if (problem_.aim >= BurstAim::plans) result.plans = best_plans();
    return result;
  }

private:
  /// No path through the node has more births.
  [[nodiscard]] Int at_best(const BurstNode& node) const {
    return node.births + problem_.outlook().still_to_come(node, starts_.max, {0, std::numeric_limits<Int>::max()});
  }

  [[nodiscard]] bool may_beat_floor(const BurstNode& node) const {
    const Int short_by = floor_ - node.births;
    return problem_.outlook().still_to_come(node, starts_.max, {short_by, short_by + 1}) > short_by;
  }

  /// Whether an opportunity must fall due during a birth before `time`, however late the last purchase is put off.
  [[nodiscard]] bool spends_an_opportunity(const BurstNode& from, Millis time) const {
    if (from.purchase == nullptr || from.purses.size() > 1) return false;
    const Millis stagger = pack_.arrival.stagger;
    const Int later_births = greatest(from.next_birth - time, Millis{0}).value / stagger.value;
    return last_birth(pack_, from) - stagger * later_births >= first_birth(pack_, from) + from.buyer->cadence.max;
  }

  void try_buying(const BurstNode& from, std::size_t purse, const BurstState& state, const Purchase& purchase,
                  bool after_wipe) {
    left_ -= weight_of(from) + state.pending / 4;
    std::optional<BurstNode> next = moves_.after_buying(from, purse, state, purchase);
    if (!next) return;
    if (cautious_ && !after_wipe && (!state.surpluses.empty() || spends_an_opportunity(from, next->time))) return;
    next->after_wipe = after_wipe;
    reach(std::move(*next));
  }

  void buy_after(const BurstNode& from) {
    if (!problem_.counted[from.phase]) return;
    // With several directors a surplus is forgotten, so a plan may have one only at the end of a phase.
    if (problem_.aim >= BurstAim::plans && has_several_directors(problem_.stage) && from.purchase != nullptr &&
        from.purchase->kept.size() < from.purchase->group.members.size())
      return;
    for (std::size_t index = 0; index < from.purses.size(); ++index) {
      const BurstPurse& purse = from.purses[index];
      if (purse.is_idle) continue;
      const auto wiped =
          purse.state.surpluses.empty() ? std::nullopt : moves_.timing_of(*purse.director).after_wipe(purse.state);
      for (const Purchase& purchase : problem_.purchases(*purse.director)) {
        try_buying(from, index, purse.state, purchase, false);
        if (wiped) try_buying(from, index, *wiped, purchase, true);
      }
    }
  }

  void start_phase(const BurstNode& from, std::size_t to, Millis time, const Exit* exit) {
    --left_;
    // An encounter goes on through a change of phase, and can buy in the same millisecond.
    if (time < end_ || (time == end_ && !problem_.stage.encounters.empty()))
      reach(moves_.after_starting(from, to, time, exit));
  }

  /// The boss may enter or fall within the window, or a successor take over, and bring new start credits. A start
  /// cancels what is pending, so it waits for the last birth.
  void start_other_phases(const BurstNode& from) {
    const StagePhase& phase = problem_.stage.phases[from.phase];
    const Millis settled = from.purchase != nullptr ? last_birth(pack_, from) : from.time;
    if (problem_.stage.boss && !problem_.after_boss && phase.part != StagePart::aftermath)
      start_phase(from, index_of(phase.part) + 1, settled, nullptr);
    for (const Exit& exit : phase.exits) {
      // Only the first phase has time to bring a meter to the brink before the window opens.
      const bool is_hard = from.started != root_->started && needs_kills(pack_, exit.window.meters, phase.stage_number);
      const Millis time = greatest(settled + delay_of_exits(phase), due_at(exit, from.started));
      if (time <= exit.window.time.max + (starts_.max - starts_.min) && !(cautious_ && is_hard))
        start_phase(from, exit.phase, time, &exit);
    }
  }

  /// Whether the time at which the node's phase started can still matter.
  [[nodiscard]] bool may_leave(const BurstNode& node) const {
    const StagePhase& phase = problem_.stage.phases[node.phase];
    return phase.part != StagePart::fight &&
           std::ranges::any_of(phase.exits, [&](const Exit& exit) { return node.started + exit.after < end_; });
  }

  /// Whether the time at which the boss entered can still matter.
  [[nodiscard]] bool may_be_held(const BurstNode& node) const {
    const StagePhase& phase = problem_.stage.phases[node.phase];
    const bool holds_later =
        phase.part == StagePart::fight && (hold_after_entry(problem_.stage) || !phase.exits.empty());
    return holds_later || hold_on(problem_.stage, phase);
  }

  bool no_worse(const BurstNode& a, const BurstNode& b) {
    if (a.time > b.time || a.next_birth > b.next_birth) return false;
    // A cautious plan also prefers a node whose purchase can be put off for longer.
    if (cautious_ && a.purchase != nullptr && (b.purchase == nullptr || first_birth(pack_, a) < first_birth(pack_, b)))
      return false;
    if (a.started > b.started && may_leave(b)) return false;
    if (a.entered > b.entered && may_be_held(a) && a.entered + problem_.stage.boss->entry_burst.window > b.time)
      return false;
    return moves_.stand_no_worse(a, b);
  }

  void reach(BurstNode node) {
    std::vector<BurstNode*>& rivals = rivals_[{node.births, node.phase}];
    left_ -=
        std::ssize(rivals) * (weight_of(node) + (node.purses.empty() ? 0 : node.purses.back().state.pending / 4)) / 8;
    if (std::ranges::any_of(rivals, [&](const BurstNode* rival) { return no_worse(*rival, node); })) return;
    left_ -= 8 * weight_of(node);
    if (!may_beat_floor(node)) return;
    for (BurstNode* rival : rivals) rival->outdone = no_worse(node, *rival);
    rivals.push_back(&store_.emplace_back(std::move(node)));
    open_[rivals.back()->births].push_back(rivals.back());
    std::erase_if(rivals, [](const BurstNode* rival) { return rival->outdone; });
    if (!cautious_ || rivals.size() <= most_cautious_rivals * std::max<std::size_t>(rivals.back()->purses.size(), 1))
      return;
    const auto latest =
        std::ranges::max_element(rivals, {}, [](const BurstNode* one) { return one->next_birth.value; });
    (*latest)->outdone = true;
    rivals.erase(latest);
  }

  [[nodiscard]] std::vector<Plan> best_plans() const {
    std::vector<Plan> plans;
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s views
    for (auto bucket = rivals_.rbegin(); bucket != rivals_.rend() && bucket->first.first > floor_; ++bucket) {
      for (const BurstNode* node : bucket->second) {
        if (plans.size() < most_plans && node->purchase != nullptr)
          plans.push_back(plan_to(problem_, *node, starts_.max));
      }
    }
    return plans;
  }

  const BurstProblem& problem_;
  const Pack& pack_;
  Range<Millis> starts_;
  Millis end_;
  Int floor_;
  Int left_;
  bool cautious_ = problem_.aim == BurstAim::cautious_plans;
  BurstMoves moves_;
  std::deque<BurstNode> store_;
  const BurstNode* root_;
  std::map<Int, std::deque<const BurstNode*>> open_;                      ///< by births
  std::map<std::pair<Int, std::size_t>, std::vector<BurstNode*>> rivals_; ///< by births and phase
};

/// The run time from which no offer, exit, cue, income or cadence of the stage changes any more.
Millis settled_at(const StageModel& stage) {
  Millis settled;
  const auto note = [&](const auto& rows) {
    for (const auto& row : rows) {
      const Range<Millis> open = row.window.time;
      settled = greatest(settled, open.max < limits::run_time ? open.max + Millis{1} : open.min);
    }
  };
  for (const StagePhase& phase : stage.phases) {
    note(phase.exits);
    settled = greatest(settled, hold_on(stage, phase).value_or(settled));
  }
  for (const DirectorModel* director : directors_of(stage)) {
    note(director->offers);
    settled = greatest(settled, greatest(director->earnings.rows.back().from, director->shortest_cadences.back().from));
  }
  note(stage.encounters);
  note(stage.cues);
  return settled;
}

} // namespace

const std::vector<Purchase>& BurstProblem::purchases(const DirectorModel& director) const {
  const auto [entry, is_new] = known->catalogues.try_emplace(&director);
  if (is_new) {
    entry->second = catalogue_of_births(pack, director);
    if (!entry->second.complete) known->stand_ins[&director] = best_case_purchases(pack, director);
  }
  return entry->second.complete || aim >= BurstAim::plans ? entry->second.purchases : known->stand_ins[&director];
}

const BurstOutlook& BurstProblem::outlook() const {
  if (!known->outlook) {
    BurstProblem for_bounds = *this;
    for_bounds.aim = BurstAim::bound;
    known->outlook = std::make_shared<BurstOutlook>(for_bounds);
  }
  return *known->outlook;
}

BurstProblem burst_problem(const Pack& pack, const StageModel& stage, const content::BurstQuestion& question,
                           std::optional<ProfileId> profile) {
  BurstProblem problem{pack, stage, question.window, question.after_boss};
  for (const StagePhase& phase : stage.phases) {
    problem.counted.push_back((profile ? can_run_in(stage, phase, *profile) : !directors_in(stage, phase).empty()) &&
                              (!question.after_boss || phase.part == StagePart::fight));
  }
  return problem;
}

std::vector<Openings> all_openings(const BurstProblem& problem) {
  const Pack& pack = problem.pack;
  const Millis settled = settled_at(problem.stage);
  const Millis last_possible = greatest(limits::run_time - problem.window, Millis{1});
  // A witness may need time to kill for a meter, which the model does not count.
  const auto kills_score = [](const Meter& meter) { return meter.kills.has_value(); };
  const Millis spare{std::ranges::any_of(pack.meters, kills_score) ? 180'000 * std::ssize(problem.counted) : 0};
  std::vector<Openings> all;
  for (std::size_t index = 0; index < problem.counted.size(); ++index) {
    const bool opens_fight = index == index_of(StagePart::fight) && std::ranges::count(problem.counted, true) > 0;
    if (!(problem.after_boss ? opens_fight : problem.counted[index]) || !problem.ways[index]) continue;
    const StagePhase& phase = problem.stage.phases[index];
    const Millis soonest = least(problem.ways[index]->soonest, last_possible);
    Millis last = greatest(settled, soonest) + spare + Millis{1};
    if (!problem.after_boss) {
      Millis stay;
      Millis cadence;
      for (const DirectorModel* one : directors_in(problem.stage, phase)) {
        stay = greatest(
            stay, time_to_earn(one->earnings.rows.back().rate, profile_of(pack, *one).ceiling).value_or(Millis{0}));
        cadence = greatest(cadence, one->first_cadence);
      }
      for (const Exit& exit : phase.exits) stay = greatest(stay, exit.after);
      last += stay + cadence + pack.arrival.expiry + hold_after_entry(problem.stage).value_or(Millis{0});
    }
    all.push_back({index, {soonest, least(last, last_possible)}});
  }
  return all;
}

BusiestWindow busiest_window(const BurstProblem& problem, const Openings& openings, Int floor, Int budget) {
  // A search with a high floor is quick, so the floor starts near the outlook, and falls until something beats it.
  BusiestWindow result{std::max(rough_burst(problem, openings), floor)};
  for (Int drop = 2; result.bound > floor; drop *= 2) {
    const Int trial = std::max(result.bound - drop, floor);
    BusiestWindow found = BurstSearch(problem, openings, trial, budget - result.spent).run();
    result = {std::min(found.bound, result.bound), std::move(found.plans), result.spent + found.spent};
    if (found.bound > trial) break;
  }
  return result;
}

Int rough_burst(const BurstProblem& problem, const Openings& openings) {
  return BurstSearch(problem, openings, 0, 0).rough_bound();
}

} // namespace muster::solver
