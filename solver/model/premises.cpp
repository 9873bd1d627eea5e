#include "premises.hpp"

#include "intern.hpp"

#include <algorithm>
#include <numeric>

namespace muster::solver {
namespace {

template <class T> Range<T> only(T value) { return {value, value}; }
template <class T> void widen(Range<T>& range, Range<T> other) {
  range = {least(range.min, other.min), greatest(range.max, other.max)};
}

void note_cost(std::optional<Credits>& cheapest, Credits cost) { cheapest = least(cheapest.value_or(cost), cost); }

/// Everything except the patterns and the last offers.
Premises figures_of(const Shapes& shapes, const StagePhase& phase) {
  const Pack& pack = shapes.pack;
  Premises premises{.top_rate = top_rate(phase.earnings), .lifetime = phase.lifetime_credits};
  premises.cheapest.resize(shapes.all.size());
  premises.last_offers.resize(shapes.all.size());
  premises.cued.resize(shapes.all.size());
  premises.has_successor = !phase.exits.empty();
  if (!phase.profile) return premises;
  const Profile& profile = profile_of(pack, phase);
  premises.start_credits = only(profile.start_credits);
  premises.ceiling = only(profile.ceiling);
  premises.limit = only(profile.limit);
  premises.shortest_cadence = only(phase.cadence.min);
  premises.longest_cadence = phase.cadence.max;
  for (const Offer& offer : phase.offers) {
    const std::vector<KindCount> members = smallest_group(pack, profile, offer.choice);
    for (const KindCount& member : members) {
      note_cost(premises.cheapest[shapes.of_kind[index_of(member.kind)]], pack.kinds[member.kind].cost);
      premises.cost_step.value = std::gcd(premises.cost_step.value, pack.kinds[member.kind].cost.value);
    }
    // A purchase is certain only if its offer never closes and, for a procedural group, the lead may stand alone.
    const bool complete = (offer.choice.mode != Mode::procedural || profile.group_size.min == 1) &&
                          offer.window.time.max == limits::run_time;
    premises.can_buy = premises.can_buy || (complete && !misfit(pack, phase.room, demand_of(pack, members)));
  }
  return premises;
}

GroupPattern whole_group(const Shapes& shapes, const Profile& profile, Choice choice) {
  const Pack& pack = shapes.pack;
  GroupPattern pattern{std::vector<Range<Int>>(shapes.all.size()), {1, limits::population}};
  for (const KindCount& member : smallest_group(pack, profile, choice)) {
    Range<Int>& count = pattern.counts[shapes.of_kind[index_of(member.kind)]];
    count = choice.mode == Mode::single ? profile.pool[choice.index].group_size : only(count.min + member.count);
  }
  return pattern;
}

/// Allows any group of the shapes that any of the phases offers.
Premises covering(const Shapes& shapes, const std::vector<const StagePhase*>& phases) {
  Premises cover = figures_of(shapes, *phases.front());
  for (const StagePhase* phase : phases) {
    const Premises one = figures_of(shapes, *phase);
    widen(cover.start_credits, one.start_credits);
    widen(cover.ceiling, one.ceiling);
    widen(cover.limit, one.limit);
    widen(cover.shortest_cadence, one.shortest_cadence);
    cover.longest_cadence = greatest(cover.longest_cadence, one.longest_cadence);
    cover.top_rate = greatest(cover.top_rate, one.top_rate);
    cover.has_successor = cover.has_successor || one.has_successor;
    cover.can_buy = cover.can_buy || one.can_buy;
    for (ShapeId shape = 0; shape < shapes.all.size(); ++shape) {
      if (one.cheapest[shape]) note_cost(cover.cheapest[shape], *one.cheapest[shape]);
    }
  }
  cover.lifetime.reset();
  cover.cost_step = {};
  GroupPattern anything{.size = {1, limits::population}};
  for (const std::optional<Credits>& cost : cover.cheapest)
    anything.counts.push_back({0, cost ? limits::population : 0});
  cover.patterns = {anything};
  return cover;
}

void add_cues(Premises& premises, const Shapes& shapes, const StageModel& stage) {
  const Pack& pack = shapes.pack;
  std::vector<bool> sleepers(shapes.all.size());
  Int peak = 0;
  for (const CueWindow& cue_window : stage.cues) {
    const Cue& cue = pack.cues[cue_window.cue];
    for (const KindCount& member : releasable(pack, cue)) {
      const ShapeId shape = shapes.of_cued_kind.at(member.kind);
      premises.cued[shape] = true;
      sleepers[shape] = sleepers[shape] || cue.sleep.has_value();
      peak += member.count * pack.kinds[member.kind].peak;
    }
  }
  // Descendants go to sleep too, and then the cue owes them.
  sleepers = with_descendants(shapes, std::move(sleepers));
  for (ShapeId shape = 0; shape < sleepers.size(); ++shape)
    premises.cued[shape] = premises.cued[shape] || sleepers[shape];
  premises.cued_peak = std::max(premises.cued_peak, peak);
}

} // namespace

Premises premises_of(const Shapes& shapes, const StagePhase& phase) {
  const Pack& pack = shapes.pack;
  Premises premises = figures_of(shapes, phase);
  if (!phase.profile) return premises;
  const Profile& profile = profile_of(pack, phase);
  GroupPattern procedural{std::vector<Range<Int>>(shapes.all.size()), profile.group_size, true};
  std::vector<Millis> closes(shapes.all.size());
  for (const Offer& offer : phase.offers) {
    for (const KindCount& member : smallest_group(pack, profile, offer.choice)) {
      Millis& last = closes[shapes.of_kind[index_of(member.kind)]];
      last = greatest(last, offer.window.time.max);
    }
    if (offer.choice.mode == Mode::procedural) {
      procedural.counts[shapes.of_kind[index_of(offer.kind)]].max = profile.group_size.max;
    } else {
      intern(premises.patterns, whole_group(shapes, profile, offer.choice));
    }
  }
  premises.patterns.push_back(std::move(procedural));
  for (ShapeId shape = 0; shape < closes.size(); ++shape) {
    const Credits income = earned_between(phase.earnings, Millis{0}, closes[shape]);
    if (!premises.cheapest[shape] || closes[shape] == limits::run_time || income == limits::credits) continue;
    premises.last_offers[shape] = LastOffer{closes[shape], profile.start_credits + income};
  }
  return premises;
}

Premises premises_covering(const Shapes& shapes, const std::vector<StageModel>& stages, std::optional<StagePart> part) {
  const StagePhase idle;
  std::vector<const StagePhase*> phases;
  if (!part) phases.push_back(&idle);
  for (const StageModel& stage : stages) {
    for (const StagePhase& phase : stage.phases) {
      if (!part || phase.part == part) phases.push_back(&phase);
    }
  }
  Premises cover = covering(shapes, phases);
  for (const StageModel& stage : stages) {
    if (part != StagePart::fight) add_cues(cover, shapes, stage); // cues wait during a fight
  }
  return cover;
}

// What is known of one start's credits and closing times does not hold once a phase can restart.
Premises premises_in(const Shapes& shapes, const StageModel& stage, StagePart part) {
  const StagePhase& first = stage.phases[index_of(part)];
  if (!first.exits.empty()) return premises_covering(shapes, {stage}, part);
  Premises premises = premises_of(shapes, first);
  if (part != StagePart::fight) add_cues(premises, shapes, stage);
  return premises;
}

bool runs_out(const Premises& premises) {
  return premises.lifetime ||
         std::ranges::any_of(premises.last_offers, [](const auto& offer) { return offer.has_value(); });
}

std::vector<Int> least_costs(const Premises& premises) {
  std::vector<Int> costs(premises.cheapest.size());
  for (ShapeId shape = 0; shape < costs.size(); ++shape) {
    if (premises.cheapest[shape]) costs[shape] = premises.cheapest[shape]->value;
  }
  return costs;
}

} // namespace muster::solver
