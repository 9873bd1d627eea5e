#include "burst_shares.hpp"

#include "burst_search.hpp"

#include <numeric>

namespace muster::solver {
namespace {

BurstShares shares_up_to(const Pack& pack, const StageModel& stage, Millis cut) {
  constexpr Int moves = 200'000;
  BurstShares shares{cut};
  for (const DirectorModel* director : directors_in(stage, stage.phases[index_of(StagePart::fight)])) {
    StageModel& fight = shares.fights.emplace_back(fight_of(stage, *director));
    const BurstProblem problem = burst_problem(pack, fight, {cut, true}, std::nullopt);
    shares.births.push_back(busiest_window(problem, all_openings(problem).front(), 0, moves).bound);
    fight.boss->entry_burst = {cut, shares.births.back()};
  }
  return shares;
}

} // namespace

BurstShares burst_shares(const Pack& pack, const StageModel& stage) {
  constexpr Int most_cuts = 200;
  const EntryBurst& budget = stage.boss->entry_burst;
  const Millis stagger = pack.arrival.stagger;
  BurstShares shares{Millis{-1}};
  if (budget.window.value / stagger.value + 1 <= budget.max_births) return shares;
  for (Int later = 0; later <= std::min(budget.max_births, most_cuts); ++later) {
    shares = shares_up_to(pack, stage, budget.window - stagger * later);
    if (std::accumulate(shares.births.begin(), shares.births.end(), later) <= budget.max_births) break;
  }
  return shares;
}

} // namespace muster::solver
