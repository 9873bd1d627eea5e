#include "premises.hpp"

#include "intern.hpp"
#include "summons.hpp"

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
Premises figures_of(const Shapes& shapes, const DirectorModel& director) {
  const Pack& pack = shapes.pack;
  Premises premises{.top_rate = top_rate(director.earnings), .lifetime = director.lifetime_credits};
  premises.cheapest.resize(shapes.all.size());
  premises.last_offers.resize(shapes.all.size());
  premises.cued.resize(shapes.all.size());
  premises.reserve = only(boss_reserve(pack, director.stage));
  if (!director.profile) return premises;
  const Profile& profile = profile_of(pack, director);
  premises.start_credits = only(profile.start_credits);
  premises.ceiling = only(profile.ceiling);
  premises.limit = only(profile.limit);
  premises.shortest_cadence = only(director.cadence.min);
  premises.longest_cadence = director.cadence.max;
  premises.first_cadence = director.first_cadence;
  premises.waits_after_purchase = profile.after_purchase.has_value();
  for (const Offer& offer : director.offers) {
    const std::vector<KindCount> members = smallest_group(pack, profile, offer.choice);
    for (const KindCount& member : members) {
      note_cost(premises.cheapest[shapes.of_kind[index_of(member.kind)]], pack.kinds[member.kind].cost);
      premises.cost_step.value = std::gcd(premises.cost_step.value, pack.kinds[member.kind].cost.value);
    }
    // A purchase is certain only if its offer never closes and, for a procedural group, the lead may stand alone.
    const bool complete = (offer.choice.mode != Mode::procedural || profile.group_size.min == 1) &&
                          offer.window.time.max == limits::run_time;
    premises.can_buy = premises.can_buy || (complete && !misfit(pack, director.room, demand_of(pack, members)));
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

/// Allows any group of the shapes that any of the directors offers.
Premises covering(const Shapes& shapes, const std::vector<const DirectorModel*>& directors) {
  Premises cover = figures_of(shapes, *directors.front());
  for (const DirectorModel* director : directors) {
    const Premises one = figures_of(shapes, *director);
    widen(cover.start_credits, one.start_credits);
    widen(cover.ceiling, one.ceiling);
    widen(cover.limit, one.limit);
    widen(cover.shortest_cadence, one.shortest_cadence);
    cover.longest_cadence = greatest(cover.longest_cadence, one.longest_cadence);
    cover.top_rate = greatest(cover.top_rate, one.top_rate);
    widen(cover.reserve, one.reserve);
    cover.first_cadence = least(cover.first_cadence, one.first_cadence);
    cover.waits_after_purchase = cover.waits_after_purchase || one.waits_after_purchase;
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
    const auto limited = shapes.cue_limits.find(cue_window.cue);
    premises.cued_limit =
        std::max(premises.cued_limit, limited != shapes.cue_limits.end() ? limited->second : limits::population);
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

/// Adds the phase's other directors, its summons and its exits. Without `closely`, a source may bring any group of its
/// shapes, so that many sources come to few.
void add_company(Premises& premises, const Shapes& shapes, const StageModel& stage, const StagePhase& phase,
                 bool closely) {
  const auto add_source = [&](const DirectorModel& director, bool summoned, Int limit) {
    if (director.offers.empty()) return;
    const Premises own = closely ? premises_of(shapes, director) : covering(shapes, {&director});
    intern(premises.others, {summoned, limit, own.patterns});
  };
  for (const DirectorModel* director : directors_in(stage, phase)) {
    const bool is_other = director != &phase || premises.is_any_director;
    if (is_other) add_source(*director, false, director->room.slots);
  }
  for (const SummonWindow& summon : stage.summons) {
    if (summon.parts[index_of(phase.part)]) add_source(as_director(shapes.pack, stage, summon), true, phase.room.slots);
  }
  bool& may_leave = phase.part == StagePart::fight ? premises.has_boss_phase : premises.has_successor;
  may_leave = may_leave || !phase.exits.empty();
}

/// Leaves at most one source of purchases and one of summons, which can do all that the others could.
void merge_sources(Premises& premises) {
  std::vector<OtherSource> merged;
  for (const OtherSource& source : premises.others) {
    auto same = std::ranges::find(merged, source.summoned, &OtherSource::summoned);
    if (same == merged.end()) same = merged.insert(same, source);
    same->limit = std::max(same->limit, source.limit);
    std::vector<Range<Int>>& counts = same->patterns.front().counts;
    for (ShapeId shape = 0; shape < counts.size(); ++shape) widen(counts[shape], source.patterns.front().counts[shape]);
  }
  premises.others = std::move(merged);
}

Premises over_phases(const Shapes& shapes, std::span<const StageModel> stages, std::optional<StagePart> part,
                     bool closely) {
  const DirectorModel idle;
  std::vector<const DirectorModel*> owners;
  if (!part) owners.push_back(&idle);
  const auto each_phase = [&](auto visit) {
    for (const StageModel& stage : stages) {
      for (const StagePhase& phase : stage.phases) {
        if (!part || phase.part == part) visit(stage, phase);
      }
    }
  };
  each_phase([&](const StageModel& stage, const StagePhase& phase) {
    owners.push_back(&phase);
    if (!part) std::ranges::copy(directors_in(stage, phase), std::back_inserter(owners));
  });
  Premises cover = covering(shapes, owners);
  cover.is_any_director = !part && std::ranges::any_of(stages, has_several_directors);
  each_phase(
      [&](const StageModel& stage, const StagePhase& phase) { add_company(cover, shapes, stage, phase, closely); });
  if (!closely) merge_sources(cover);
  for (const StageModel& stage : stages) {
    if (part != StagePart::fight) add_cues(cover, shapes, stage); // cues wait during a fight
  }
  return cover;
}

} // namespace

Premises premises_of(const Shapes& shapes, const DirectorModel& director) {
  const Pack& pack = shapes.pack;
  Premises premises = figures_of(shapes, director);
  if (!director.profile) return premises;
  const Profile& profile = profile_of(pack, director);
  GroupPattern procedural{std::vector<Range<Int>>(shapes.all.size()), profile.group_size, true};
  std::vector<Millis> closes(shapes.all.size());
  for (const Offer& offer : director.offers) {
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
    const Credits income = earned_between(director.earnings, Millis{0}, closes[shape]);
    if (!premises.cheapest[shape] || closes[shape] == limits::run_time || income == limits::credits) continue;
    premises.last_offers[shape] = LastOffer{closes[shape], profile.start_credits + income};
  }
  return premises;
}

Premises premises_covering(const Shapes& shapes, const std::vector<StageModel>& stages, std::optional<StagePart> part) {
  return over_phases(shapes, stages, part, false);
}

// What is known of one start's credits and closing times does not hold once a phase can restart.
Premises premises_in(const Shapes& shapes, const StageModel& stage, StagePart part) {
  const StagePhase& first = stage.phases[index_of(part)];
  if (!first.exits.empty()) return over_phases(shapes, {&stage, 1}, part, true);
  Premises premises = premises_of(shapes, first);
  if (part != StagePart::fight) add_cues(premises, shapes, stage);
  add_company(premises, shapes, stage, first, true);
  if (premises.others.empty()) return premises;
  // Nor does it bound the population, if others add to that.
  premises.lifetime.reset();
  std::ranges::fill(premises.last_offers, std::nullopt);
  return premises;
}

bool runs_out(const Premises& premises) {
  return premises.lifetime ||
         std::ranges::any_of(premises.last_offers, [](const auto& offer) { return offer.has_value(); });
}

bool comes_from_others(const Premises& premises, ShapeId shape) {
  return std::ranges::any_of(premises.others, [shape](const OtherSource& source) {
    return std::ranges::any_of(source.patterns,
                               [shape](const GroupPattern& pattern) { return pattern.counts[shape].max > 0; });
  });
}

std::vector<Int> least_costs(const Premises& premises) {
  std::vector<Int> costs(premises.cheapest.size());
  for (ShapeId shape = 0; shape < costs.size(); ++shape) {
    if (premises.cheapest[shape] && !comes_from_others(premises, shape)) costs[shape] = premises.cheapest[shape]->value;
  }
  return costs;
}

} // namespace muster::solver
