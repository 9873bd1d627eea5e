#include "burst_outlook.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

/// Times are rounded up to a tick. More ticks give a closer figure, at a cost that grows with their square.
constexpr Int most_ticks = 128;

/// Earnings stop here, far from overflow. Half of it counts as no limit at all.
constexpr Int plenty = Int{1} << 61;

Credits earned_at(Rate rate, Millis time) {
  return Credits{std::min(rate.value, plenty / (time.value + 1)) * time.value};
}

} // namespace

BurstOutlook::BurstOutlook(const BurstProblem& problem)
    : pack_(problem.pack), stage_(problem.stage), window_(problem.window),
      tick_(problem.window.value / most_ticks + 1) {
  for (std::size_t index = 0; index < problem.stage.phases.size(); ++index) {
    const StagePhase& phase = problem.stage.phases[index];
    Phase& mine = phases_.emplace_back();
    if (!problem.after_boss && problem.stage.boss && phase.part != StagePart::aftermath)
      mine.moves.push_back({index_of(phase.part) + 1});
    for (const Exit& exit : phase.exits) mine.moves.push_back({exit.phase, exit.after});
    if (!problem.counted[index]) continue;
    for (const DirectorModel* director : directors_in(stage_, phase)) {
      if (!encounter_of(director->id)) mine.own.push_back(director);
      if (!buyers_.contains(director))
        buyers_[director] = {yield_curve(problem.purchases(*director)), top_rate(director->earnings)};
    }
  }
  fill_tables();
}

/// The most births of purchases that are made within `buying`, paid for with `credits`, and born within `bearing`.
Int BurstOutlook::within(const DirectorModel& model, const Stay& stay, Millis buying, Credits credits,
                         Millis bearing) const {
  const auto& [curve, rate] = buyers_.at(&model);
  if (curve.size() == 1 || bearing < Millis{0}) return 0;
  if (model.lasts) {
    buying = least(buying, *model.lasts - stay.last_purchase);
    credits = least(credits, profile_of(pack_, model).start_credits - stay.spent + earned_at(rate, *model.lasts));
  }
  Int purchases = buying.value / model.cadence.min.value;
  if (model.series && purchases > 0)
    purchases = std::min(purchases, (buying.value / model.series->span.value + 1) * model.series->length);
  if (purchases <= 0 || credits < Credits{0}) return 0;
  const Int each = credits.value > plenty / 2 ? plenty : credits.value / purchases + 1;
  const auto above = std::ranges::upper_bound(curve, each, {}, &Yield::cost);
  const Yield& below = *std::prev(above);
  Int births = purchases * below.births;
  if (above != curve.end()) {
    // The product could pass 64 bits. A double is exact to far less than the thousandth that is added.
    const double share = static_cast<double>(each - below.cost) / static_cast<double>(above->cost - below.cost);
    births += static_cast<Int>(share * static_cast<double>(purchases * (above->births - below.births)) + 0.001);
  }
  return std::min(births, bearing.value / pack_.arrival.stagger.value + 1);
}

/// For each n, the most births of a stay in the phase that is shorter than n + 1 ticks.
std::vector<Int> BurstOutlook::births_of_stays(const Phase& phase) const {
  std::vector<Int> stays;
  for (Int ticks = 0; ticks <= most_ticks; ++ticks) {
    const Millis time = tick_ * (ticks + 1) - Millis{1};
    Int births = 0;
    for (const DirectorModel* one : phase.own)
      births +=
          within(*one, {}, time, profile_of(pack_, *one).start_credits + earned_at(buyers_.at(one).rate, time), time);
    stays.push_back(std::min(births, time.value / pack_.arrival.stagger.value + 1));
  }
  return stays;
}

void BurstOutlook::fill_tables() {
  std::vector<std::vector<Int>> alone;
  for (Phase& phase : phases_) phase.from_start = alone.emplace_back(births_of_stays(phase));
  for (std::size_t ticks = 0; ticks <= most_ticks; ++ticks) {
    const Int limit = at_best_pace(tick_ * static_cast<Int>(ticks));
    // A stay of less than a tick reads this same column. If it does not settle, such stays go round in a circle.
    bool changed = true;
    for (std::size_t round = 0; round <= phases_.size() && std::exchange(changed, false); ++round) {
      for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
        Int best = phases_[phase].from_start[ticks];
        for (const Move& move : phases_[phase].moves) {
          for (std::size_t stay = index_of(move.after.value / tick_.value); stay <= ticks; ++stay)
            best = std::max(best, alone[phase][stay] + phases_[move.phase].from_start[ticks - stay]);
        }
        best = std::min(best, limit);
        changed |= best > std::exchange(phases_[phase].from_start[ticks], best);
      }
    }
    for (Phase& phase : phases_) phase.from_start[ticks] = changed ? limit : phase.from_start[ticks];
  }
}

/// It takes a cadence to buy, even in a new phase.
Int BurstOutlook::at_best_pace(Millis time) const {
  Int most = 0;
  for (const Phase& phase : phases_) {
    Int births = 0; // with several directors, each share is rounded up
    const Int rounding = phase.own.size() > 1 ? 1 : 0;
    for (const DirectorModel* one : phase.own)
      births += time.value * buyers_.at(one).curve.back().births / one->cadence.min.value + rounding;
    most = std::max(most, births);
  }
  return std::min(most, time.value / pack_.arrival.stagger.value + 1);
}

/// The most births that one purse can still have by `until`. Its bank has all that is earned before the window opens.
Int BurstOutlook::by_purse(const BurstNode& node, const BurstPurse& purse, Millis opens, Millis until) const {
  const auto buyer = buyers_.find(purse.director);
  if (buyer == buyers_.end()) return 0;
  const BurstState& state = purse.state;
  const Credits credits =
      state.bank + earned_at(buyer->second.rate, greatest(until - greatest(state.time, opens), Millis{0}));
  const Millis last =
      greatest(state.time, node.time - purse.director->cadence.min); // it buys no sooner than the last did
  return within(*purse.director, purse.stay, until - last, credits, until - greatest(node.next_birth, node.time));
}

Int BurstOutlook::still_to_come(const BurstNode& node, Millis opens, Range<Int> of_interest) const {
  const Phase& phase = phases_[node.phase];
  const Millis end = opens + window_;
  const Millis now = greatest(node.time, opens);
  const Millis next_birth = greatest(node.next_birth, node.time);
  if (next_birth > end) return std::max<Int>(of_interest.min, 0);
  Int by_encounters = 0; // they go on through changes of phase
  for (const BurstPurse& purse : node.purses) {
    if (encounter_of(purse.director->id) && !(purse.is_idle && purse.has_bought))
      by_encounters += by_purse(node, purse, opens, end);
  }
  const auto until = [&](Millis time) {
    Int births = by_encounters;
    for (const BurstPurse& purse : node.purses) {
      if (!encounter_of(purse.director->id)) births += by_purse(node, purse, opens, time);
    }
    return births;
  };
  const Int by_stagger = (end - next_birth).value / pack_.arrival.stagger.value + 1;
  const Int enough = std::max(of_interest.min, std::min(of_interest.max, by_stagger));
  Int most = std::max(until(end), of_interest.min);
  for (const Move& move : phase.moves) {
    // The ticks that are left for later phases. Fewer give this phase more, so a range's two ends bound all of it.
    const auto look = [&](const auto& self, Range<Int> ticks) -> void {
      if (most >= enough) return;
      const Int best = until(end - tick_ * (ticks.min - 1)) + phases_[move.phase].from_start[index_of(ticks.max)];
      if (best <= most) return;
      if (ticks.min == ticks.max) {
        most = best;
        return;
      }
      const Int middle = (ticks.min + ticks.max) / 2;
      self(self, {ticks.min, middle});
      self(self, {middle + 1, ticks.max});
    };
    const Millis left = end - greatest(now, node.started + move.after);
    if (left > Millis{0}) look(look, {1, (left.value + tick_.value - 1) / tick_.value});
  }
  return std::min(most, enough);
}

} // namespace muster::solver
