#include "burst_moves.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

bool is_of_encounter(const BurstPurse& purse) { return encounter_of(purse.director->id).has_value(); }

Millis opening_of(const StageModel& stage, const DirectorModel& director) {
  return std::ranges::find(stage.encounters, *encounter_of(director.id), &EncounterModel::listed)->window.time.min;
}

/// Whether any director of the purse's encounter has bought.
bool has_run(const std::vector<BurstPurse>& purses, const BurstPurse& purse) {
  return std::ranges::any_of(purses, [&](const BurstPurse& other) {
    return other.has_bought && encounter_of(other.director->id) == encounter_of(purse.director->id);
  });
}

/// The first moment from `time` that is a whole number of cadences after `from`.
Millis next_in_step(const DirectorModel& director, Millis from, Millis time) {
  const Range<Millis> cadence = director.cadence;
  return greatest(time, from + cadence.min * (((time - from).value + cadence.max.value - 1) / cadence.max.value));
}

} // namespace

BurstMoves::BurstMoves(const BurstProblem& problem, Range<Millis> starts)
    : problem_(problem), pack_(problem.pack), stage_(problem.stage), starts_(starts), end_(starts.max + problem.window),
      is_shared_(has_several_directors(problem.stage)) {
  if (!is_shared_) return;
  fewest_slots_ = limits::population;
  for (const DirectorModel* director : directors_of(stage_))
    fewest_slots_ = std::min(fewest_slots_, least_member(pack_, *director).bodies.slots);
}

const BurstTiming& BurstMoves::timing_of(const DirectorModel& director) {
  return timings_.try_emplace(&director, pack_, stage_, director, starts_, problem_.aim).first->second;
}

// A stay that is long enough to fill the bank before the window can always be begun in time.
BurstPurse BurstMoves::saving_since(const DirectorModel& director, Millis since) {
  const std::optional<Millis> filling = time_to_earn(top_rate(director.earnings), director.room.credits);
  const Millis needed =
      filling.value_or(limits::run_time) + director.cadence.min + pack_.arrival.expiry + problem_.window;
  return {&director, timing_of(director).after_saving(since), director.lasts && *director.lasts <= needed};
}

BurstPurse BurstMoves::starting_at(const DirectorModel& director, Millis time, Millis next_birth) {
  return {.director = &director,
          .state = timing_of(director).at_start(time, next_birth),
          .may_overstay = director.lasts && time + *director.lasts <= end_,
          .in_step_from = time};
}

/// Makes the node wait for the end of the entry window, if its phase must.
void BurstMoves::hold(BurstNode& node) const {
  const std::optional<Millis> window = hold_on(stage_, stage_.phases[node.phase]);
  if (!window) return;
  const Millis end = node.entered + *window;
  node.next_birth = greatest(node.next_birth, end + Millis{1});
  for (BurstPurse& purse : node.purses) {
    purse.state.held = greatest(purse.state.held, end);
    purse.state.next_birth = greatest(purse.state.next_birth, end + Millis{1});
  }
}

BurstNode BurstMoves::root(std::size_t phase) {
  const StagePhase& active = stage_.phases[phase];
  const Millis soonest = problem_.after_boss ? starts_.max : problem_.ways[phase]->soonest;
  BurstNode node{phase, 0, problem_.after_boss ? soonest : starts_.max, starts_.max, soonest};
  if (phase == index_of(StagePart::fight) && stage_.boss) node.entered = soonest;
  for (const EncounterModel& encounter : stage_.encounters) {
    for (const DirectorModel& director : encounter.directors) {
      node.purses.push_back(saving_since(director, encounter.window.time.min));
      node.purses.back().is_idle = active.part == StagePart::fight;
    }
  }
  for (const DirectorModel* director : directors_in(stage_, active)) {
    if (encounter_of(director->id)) continue;
    node.purses.push_back(problem_.after_boss ? starting_at(*director, soonest, soonest)
                                              : saving_since(*director, soonest));
  }
  if (!problem_.after_boss) node.time = least(soonest, starts_.max);
  hold(node);
  return node;
}

/// The purchase follows the last, the queue lets its members be born before they expire, and there is room beside it.
Millis BurstMoves::when_others_allow(const BurstNode& from, const BurstTiming& timing, const Purchase& purchase) const {
  const Millis stagger = pack_.arrival.stagger;
  Millis time = greatest(from.time, from.next_birth + stagger * (std::ssize(purchase.kept) - 1) - pack_.arrival.expiry);
  Int pending = 0; // since the phase started
  const Int ahead =
      std::max<Int>(timing.room_for(purchase.group) - purchase.group.demand.price.bodies.slots, 0) / fewest_slots_;
  for (const BurstNode* node = &from; node->purchase != nullptr && pending <= ahead; node = node->parent)
    pending += std::ssize(node->purchase->kept);
  if (pending > ahead) time = greatest(time, from.next_birth - stagger * (ahead + 1) + Millis{1});
  return time;
}

std::optional<BurstNode> BurstMoves::after_buying(const BurstNode& from, std::size_t purse, const BurstState& state,
                                                  const Purchase& purchase) {
  const BurstPurse& own = from.purses[purse];
  const DirectorModel& director = *own.director;
  const BurstTiming& timing = timing_of(director);
  const std::optional<Millis> ready = rations_ready_at(pack_, from.taken, purchase.group);
  if (!ready) return std::nullopt;
  Millis not_before = greatest(*ready, series_allows_at(director, own.latest));
  if (is_shared_) not_before = greatest(not_before, when_others_allow(from, timing, purchase));
  std::optional<BurstState> next = timing.after_buying(state, purchase, not_before);
  if (next && is_shared_ && problem_.aim == BurstAim::cautious_plans && own.in_step_from) {
    const Millis in_step = next_in_step(director, *own.in_step_from, next->time);
    if (in_step > next->time) next = timing.after_buying(state, purchase, in_step);
  }
  if (!next) return std::nullopt;

  const Millis stagger = pack_.arrival.stagger;
  const Millis time = next->time;
  const Millis next_birth =
      is_shared_ ? greatest(time, from.next_birth) + stagger * std::ssize(purchase.kept) : next->next_birth;
  if (next_birth - stagger > end_) return std::nullopt;
  std::optional<Stay> stay = own.may_overstay ? stay_after(pack_, director, own.stay, purchase) : own.stay;
  if (!stay) return std::nullopt;

  BurstNode node{from.phase,   from.births + std::ssize(purchase.kept),
                 time,         next_birth,
                 from.started, from.entered,
                 from.purses,  after_taking(pack_, from.taken, purchase.group, time),
                 &from,        &purchase,
                 &director};
  node.survivor = timing.best_survivor(state, purchase.group);
  node.purses[purse] = {&director,
                        std::move(*next),
                        own.may_overstay,
                        std::move(*stay),
                        with_purchase(director, own.latest, time),
                        is_of_encounter(own) && stage_.boss,
                        false,
                        time};
  return node;
}

BurstNode BurstMoves::after_starting(const BurstNode& from, std::size_t phase, Millis time, const Exit* exit) {
  const StagePhase& next = stage_.phases[phase];
  BurstNode node{phase, from.births, time, from.next_birth, time, from.entered, {}, from.taken, &from};
  node.exit = exit;
  if (exit == nullptr && next.part == StagePart::fight) node.entered = time;
  for (const BurstPurse& purse : from.purses) {
    if (!is_of_encounter(purse)) break;
    const bool may_start = exit == nullptr && next.part == StagePart::aftermath && !has_run(from.purses, purse);
    const Millis start = greatest(time + Millis{1}, opening_of(stage_, *purse.director));
    node.purses.push_back(may_start ? starting_at(*purse.director, start, start) : purse);
    if (next.part == StagePart::fight) node.purses.back().is_idle = true;
  }
  for (const DirectorModel* director : directors_in(stage_, next)) {
    if (!encounter_of(director->id)) node.purses.push_back(starting_at(*director, time, from.next_birth));
  }
  hold(node);
  return node;
}

bool BurstMoves::stand_no_worse(const BurstNode& a, const BurstNode& b) {
  const bool is_counted = problem_.counted[a.phase];
  const auto each = [&](const BurstPurse& ours, const BurstPurse& theirs) {
    if (ours.has_bought && !theirs.has_bought) return false;
    if (ours.is_idle || theirs.is_idle) return theirs.is_idle;
    if (ours.may_overstay && !(theirs.may_overstay && no_longer(pack_, ours.stay, theirs.stay))) return false;
    if (!is_counted && !is_of_encounter(ours)) return true;
    return no_later(ours.latest, theirs.latest) && timing_of(*ours.director).no_worse(ours.state, theirs.state);
  };
  return holds_back_no_more(pack_, a.taken, b.taken, b.time) && std::ranges::equal(a.purses, b.purses, each);
}

} // namespace muster::solver
