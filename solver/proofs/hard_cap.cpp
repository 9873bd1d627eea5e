// A *measure* is a weighted count of the population that no death can raise. The last measure is always the sum of
// family peaks: the most that those who are here can grow to. Each part of a stage has an invariant that bounds each
// measure. Z3 first finds each bound, as the most that a purchase, a cue or a summon can bring the measure to. The
// bounds are only guesses until Z3 has then proved by induction that every move keeps them, and that they imply the
// cap.
#include "claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace muster::solver {
namespace {

/// A measure has a weight for each shape.
using Measure = std::vector<Int>;

struct PartInvariant {
  std::string name;
  Premises premises;
  Int boss_slots = 0;           ///< the most that the boss's family can take
  std::vector<bool> present{};  ///< for each shape, whether it can be outside the boss's family
  std::vector<Int> bounds{};    ///< for each measure found so far
  std::vector<Int> inherited{}; ///< for each measure, its bound when the part begins
};

bool no_death_raises(const Shapes& shapes, const Measure& measure) {
  return std::ranges::all_of(shapes.splits, [&](const Split& split) {
    Int left = 0;
    for (const auto& [child, count] : split.children) left += measure[child] * count;
    return left <= measure[split.parent];
  });
}

std::vector<Measure> measures_of(const Shapes& shapes) {
  std::vector<Measure> measures;
  if (shapes.labels != Labels::ignored) {
    for (std::size_t rule = 0; rule < shapes.pack.population.max_alive.size(); ++rule) {
      Measure counted = shapes.counted_by(rule);
      if (no_death_raises(shapes, counted)) measures.push_back(std::move(counted));
    }
    Measure growth = shapes.peaks(); // what is still to come from splitting
    for (Int& weight : growth) weight -= 1;
    measures.push_back(std::move(growth));
  }
  if (!shapes.of_cued_kind.empty()) {
    for (const bool cued : {true, false}) measures.push_back(shapes.only(cued, shapes.peaks()));
  }
  measures.push_back(shapes.peaks());
  return measures;
}

/// Where time or credits run out, what a part has added to a measure is bounded by its opportunities, and by what it
/// has spent at the best price for that measure.
Truth paid_for(const Premises& premises, const Measure& measure, Int inherited, const World& world) {
  Int price = limits::credits.value;
  for (ShapeId shape = 0; shape < measure.size(); ++shape) {
    if (premises.cheapest[shape] && measure[shape] > 0)
      price = std::min(price, premises.cheapest[shape]->value / measure[shape]);
  }
  Int heaviest_group = 0;
  for (const GroupPattern& pattern : premises.patterns) {
    Int whole = 0;
    Int heaviest = 0;
    for (ShapeId shape = 0; shape < measure.size(); ++shape) {
      whole += pattern.counts[shape].max * measure[shape];
      heaviest = std::max(heaviest, pattern.counts[shape].max > 0 ? measure[shape] : 0);
    }
    heaviest_group = std::max(heaviest_group, std::min(whole, pattern.size.max * heaviest));
  }
  const Term purchases = world.opportunities - world.ledger.purse.may_buy;
  return purchases >= 0 && weighted_sum(ordinary(world), measure) - inherited <= purchases * heaviest_group &&
         (weighted_sum(world.living, measure) - inherited) * price <= world.spent.value;
}

Truth within_bounds(const Shapes& shapes, const std::vector<Measure>& measures, const PartInvariant& part,
                    const World& world) {
  const Census census = ordinary(world);
  std::vector<Truth> facts;
  if (runs_out(part.premises)) {
    facts.push_back(cadences_have_passed(part.premises, world));
    for (std::size_t i = 0; i < measures.size(); ++i)
      facts.push_back(paid_for(part.premises, shapes.only(false, measures[i]), part.inherited[i], world));
  }
  for (ShapeId shape = 0; shape < census.size(); ++shape) {
    if (!part.present[shape]) facts.push_back(census[shape] == 0);
  }
  for (std::size_t i = 0; i < part.bounds.size(); ++i)
    facts.push_back(weighted_sum(census, measures[i]) <= part.bounds[i]);
  facts.push_back(weighted_sum(world.boss, shapes.peaks()) <= part.boss_slots);
  return all(facts);
}

/// There is room for every descendant that can still be born. It implies the promise, since a peak is at least 1.
Truth room_for_all(const Shapes& shapes, const World& world) {
  const Population& population = shapes.pack.population;
  const Term boss = weighted_sum(world.boss, shapes.peaks());
  if (population.descendants != Descendants::if_room) {
    return weighted_sum(ordinary(world), shapes.peaks()) + boss <= population.hard_cap;
  }
  const Term count = sum(ordinary(world));
  return count + boss <= population.hard_cap &&
         count <= greatest(Term(population.hard_cap) - world.tuning.boss_slots, Term(0));
}

Truth assumed(const System& system, const PartInvariant& part) {
  return governed_by(part.premises, system.before) && sound_books(system.shapes, system.before);
}

void find_bounds(Prover& prover, const System& system, const std::vector<Measure>& measures,
                 const PartInvariant* previous, PartInvariant& part) {
  const Shapes& shapes = system.shapes;
  const World& before = system.before;
  part.present = previous != nullptr ? previous->present : std::vector<bool>(shapes.all.size());
  for (ShapeId shape = 0; shape < part.present.size(); ++shape) {
    if (part.premises.cheapest[shape] || part.premises.cued[shape] || comes_from_others(part.premises, shape))
      part.present[shape] = true;
  }
  part.present = with_descendants(shapes, part.present);
  part.inherited = previous != nullptr ? previous->bounds : std::vector<Int>(measures.size());

  std::vector<Move> arrivals = others_moves(shapes, part.premises, before);
  arrivals.insert(arrivals.begin(), purchase_move(shapes, part.premises, before));
  if (part.premises.cued_peak > 0) arrivals.push_back(cue_move(shapes, part.premises, before));
  for (const Measure& measure : measures) {
    const Term now = weighted_sum(ordinary(before), measure);
    const Truth assumptions = assumed(system, part) && within_bounds(shapes, measures, part, before);
    Int bound = part.inherited[part.bounds.size()];
    const Int heaviest = measure.empty() ? 0 : std::ranges::max(measure);
    const Int most = std::max(bound, heaviest * shapes.pack.population.hard_cap);
    for (const Move& move : arrivals) {
      const Term after = weighted_sum(ordinary(move.after), measure);
      bound = prover.upper_bound(all({assumptions, move.given, move.allowed, after > now}), after, {bound, most});
    }
    part.bounds.push_back(bound);
  }
}

/// `parts` is the exploration alone, or with a fight against any of `bosses` and its aftermath.
void prove_stage(Proof& proof, const System& system, std::vector<PartInvariant> parts,
                 const std::vector<Boss>& bosses) {
  const Shapes& shapes = system.shapes;
  const World& before = system.before;
  const std::vector<Measure> measures = measures_of(shapes);
  for (const Boss& boss : bosses) parts[1].boss_slots = std::max(parts[1].boss_slots, family_slots(shapes.pack, boss));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    find_bounds(proof.prover(), system, measures, i > 0 ? &parts[i - 1] : nullptr, parts[i]);
  }

  const auto invariant = [&](const PartInvariant& part, const World& world) {
    return within_bounds(shapes, measures, part, world) && room_for_all(shapes, world);
  };
  const auto require = [&](Truth assumptions, const PartInvariant& part, Move move) {
    // Whether a part can hold a given shape is up to the pack; the books show that each death's guard can be met.
    if (move.act == Act::death) move.expected = false;
    const Truth promise = sum(ordinary(move.after) + move.after.boss) <= shapes.pack.population.hard_cap;
    require_step(proof, part.name, assumptions, move, invariant(part, move.after) && promise);
  };
  const auto during = [&](const PartInvariant& part) { return assumed(system, part) && invariant(part, before); };

  require(sound_books(shapes, before), parts[0], stage_start(shapes, parts[0].premises, before));
  std::set<std::string> entries;
  for (const Boss& boss : bosses) {
    const Move entry = boss_entry(shapes, parts[1].premises, before, boss);
    if (entries.insert(entry.name).second) require(during(parts[0]), parts[1], entry);
  }
  if (!bosses.empty()) require(during(parts[1]), parts[2], boss_defeat(shapes, parts[2].premises, before));
  for (const PartInvariant& part : parts) {
    for (const Move& move : moves_within(shapes, part.premises, before)) require(during(part), part, move);
  }
}

PartInvariant invariant_of(const std::string& stage, StagePart which, Premises premises) {
  constexpr std::array names{"explore", "fight", "aftermath"};
  return {fmt::format("hard-cap.{}.{}", stage, names[index_of(which)]), std::move(premises)};
}

/// The parts that the stages have: all three if any has a boss.
std::vector<StagePart> parts_with(const std::vector<Boss>& bosses) {
  if (bosses.empty()) return {StagePart::explore};
  return {StagePart::explore, StagePart::fight, StagePart::aftermath};
}

} // namespace

void prove_hard_cap_broadly(Proof& proof, const System& system) {
  std::map<Int, std::vector<StageModel>> by_reserve;
  for (const StageModel& stage : system.model.levels())
    by_reserve[boss_reserve(system.shapes.pack, stage.setting.stage)].push_back(stage);
  for (const auto& [reserve, stages] : by_reserve) {
    const std::string name = by_reserve.size() == 1 ? "any-stage" : fmt::format("any-stage-that-reserves-{}", reserve);
    std::vector<Boss> bosses;
    for (const StageModel& stage : stages) {
      if (stage.boss) bosses.push_back(*stage.boss);
    }
    std::vector<PartInvariant> parts;
    for (const StagePart which : parts_with(bosses))
      parts.push_back(invariant_of(name, which, premises_covering(system.shapes, stages, which)));
    if (proof.obligations().empty() || proof.holds()) prove_stage(proof, system, std::move(parts), bosses);
  }
}

void prove_hard_cap_closely(Proof& proof, const System& system) {
  for (const StageModel& stage : system.model.stages_within({})) {
    const std::vector<Boss> bosses = stage.boss ? std::vector{*stage.boss} : std::vector<Boss>{};
    std::vector<PartInvariant> parts;
    for (const StagePart which : parts_with(bosses))
      parts.push_back(invariant_of(name_of(stage), which, premises_in(system.shapes, stage, which)));
    prove_stage(proof, system, std::move(parts), bosses);
    if (!proof.holds()) return;
  }
}

} // namespace muster::solver
