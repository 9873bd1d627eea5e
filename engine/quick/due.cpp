#include "due.hpp"

#include "engine/trace/clears.hpp"

#include <algorithm>

namespace muster::quick {
namespace {

constexpr Millis instant{1};

/// Keeps the earliest of the future times that it is given.
struct Soonest {
  const Snapshot& state;
  Millis time = limits::run_time;

  void add(Millis at) {
    if (at > state.now) time = least(time, at);
  }

  void add(Millis at, const When& when) {
    add(greatest(at, greatest(when.time.min, state.stage->started_at + when.stage_time.min)));
  }
};

/// The tick at which the meter's drift next carries it over an edge.
void add_drift(Soonest& soonest, const Meter& meter, Int value, const std::vector<Int>& edges) {
  if (!meter.drift || meter.drift->by == 0) return;
  const auto [by, every] = *meter.drift;
  const auto above = std::ranges::upper_bound(edges, value);
  if (above == (by > 0 ? edges.end() : edges.begin())) return;
  const Int goal = by > 0 ? *above : *std::prev(above) - 1;
  if (!meter.bounds.contains(goal)) return;
  const Int ticks = (std::abs(goal - value) - 1) / std::abs(by) + 1;
  if (ticks <= limits::run_time.value / every.value)
    soonest.add(every * (soonest.state.now.value / every.value + ticks));
}

/// Returns whether any successor, cue or encounter is waiting for its moment.
bool add_triggers(Soonest& soonest, const Pack& pack) {
  const Snapshot& state = soonest.state;
  const Millis started = state.stage->started_at;
  const std::vector<Encounter>& encounters = pack.stages[state.stage->id].encounters;
  bool waiting = state.stage->encounters.size() < encounters.size();
  for (std::size_t index = 0; index < encounters.size(); ++index) {
    const Encounter& encounter = encounters[index];
    soonest.add(started + encounter.at, encounter.when);
    const DirectorState* running = find_director(state, encounter_director(index));
    if (running != nullptr && encounter.lasts) soonest.add(running->started_at + *encounter.lasts);
  }
  for (const CueInPlay& cue : state.cues) {
    const Cue& row = pack.cues[cue.id];
    soonest.add(started + row.at, row.when);
    soonest.add(cue.retry_at);
    waiting = waiting || !cue.owed.empty() || row.sleep;
  }
  if (!state.director.profile) return waiting;
  const std::vector<Successor>& successors = pack.profiles[*state.director.profile].next;
  for (const Successor& next : successors) soonest.add(state.director.started_at + next.after, next.when);
  return waiting || !successors.empty();
}

} // namespace

Calendar::Calendar(const Pack& pack) : pack_(pack), edges_(pack.meters.size()) {
  if (pack.meters.empty()) return;
  const auto add = [&](const auto& triggers) {
    for (const auto& trigger : triggers) {
      for (const auto& [meter, values] : trigger.when.meters)
        edges_[index_of(meter)].insert(edges_[index_of(meter)].end(), {values.min, values.max + 1});
    }
  };
  add(pack.cues);
  for (const Stage& stage : pack.stages) add(stage.encounters);
  for (const Profile& profile : pack.profiles) {
    add(profile.next);
    for (const MeterScale& scale : profile.scale.meters) {
      for (const MeterScale::Row& row : scale.rows) edges_[index_of(scale.meter)].push_back(row.from);
    }
  }
  for (std::vector<Int>& edges : edges_) std::ranges::sort(edges);
}

void Calendar::note(const engine::Line& line) {
  using engine::has_event;
  stirred_ = !std::holds_alternative<input::Advance>(line.in.action) || has_event<event::ProfileStarted>(line) ||
             has_event<event::DirectorStarted>(line) || has_event<event::DirectorStopped>(line) ||
             has_event<event::Cued>(line) || has_event<event::Removed>(line) || has_event<event::Cancelled>(line);
}

Millis Calendar::next(const Snapshot& state) const {
  Soonest soonest{state};
  const Millis at_once = state.now + instant;
  if (state.director.profile) soonest.add(greatest(state.director.purse.next_opportunity, at_once));
  for (const DirectorState& other : state.others) soonest.add(greatest(other.purse.next_opportunity, at_once));
  if (state.stage->window_end) soonest.add(*state.stage->window_end + instant);
  for (const MeterId meter : pack_.meters.ids())
    add_drift(soonest, pack_.meters[meter], state.meters[index_of(meter)], edges_[index_of(meter)]);
  if (add_triggers(soonest, pack_) && stirred_) soonest.add(at_once);

  for (const Pending& member : state.queue) soonest.add(member.expires_after + instant);
  if (!state.queue.empty()) soonest.add(greatest(state.population.next_birth, stirred_ ? at_once : state.now));
  return soonest.time;
}

} // namespace muster::quick
