#include "field.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr std::uint64_t host_stream = 1000; // none of the director's

/// A frame gives one birth and one purchase at most, so a pack that is quicker than that gets shorter steps.
Millis longest_step(const Field& field) {
  constexpr Millis shortest{10};
  const Snapshot& state = field.run.snapshot();
  Millis step = state.queue.empty() ? frame : field.pack.arrival.stagger;
  if (state.director.profile) {
    step = least(step, at_level(field.pack.profiles[*state.director.profile], field.campaign.number).cadence.min);
  }
  return greatest(step, shortest);
}

void advance_to(Field& field, Millis end) {
  while (now(field) < end && !field.stopped) {
    tell(field, input::Advance{least(longest_step(field), end - now(field))});
    answer_request(field);
  }
}

} // namespace

HostCounts operator+(const HostCounts& a, const HostCounts& b) {
  return {a.requests + b.requests,
          a.failed_requests + b.failed_requests,
          a.routes_confirmed + b.routes_confirmed,
          a.bosses_without_route + b.bosses_without_route,
          a.bosses_without_place + b.bosses_without_place,
          a.fights_abandoned + b.fights_abandoned,
          a.immobile + b.immobile};
}

Field::Field(const Pack& its_pack, const stage::Stage& its_stage, const Plan& its_plan, std::uint64_t seed,
             const Observer& its_observer)
    : pack(its_pack), stage(its_stage), plan(its_plan), observer(its_observer), run(pack, seed, plan.difficulty),
      scout(stage, seed), crowd(stage), random(seed_pcg32(seed, host_stream)), cheapest(cheapest_cost(pack)) {
  log.placements.resize(pack.bodies.size());
  for (Int id = 1; id <= plan.players; ++id) {
    heroes.push_back({.player = {.id = PlayerId{id}, .alive = false, .force = plan.habits.force}});
  }
}

Events tell(Field& field, Action action) {
  if (field.stopped) return {};
  engine::Line line = field.run.play({std::move(action)});
  field.totals = line.totals;
  ++field.inputs;
  field.stopped = !field.observer(line);
  for (const Event& event : line.out) follow(field, event);
  return std::move(line.out);
}

HostLog play_match(const Pack& pack, const stage::Stage& stage, const Plan& plan, std::uint64_t seed,
                   const Observer& observer) {
  Field field(pack, stage, plan, seed, observer);
  begin_stage(field, plan.first_stage, plan.first_number);

  // Rays are most of the work, so the host looks every other frame unless sight would lapse in between.
  const Int frames_per_look = pack.squads.sight >= frame * 2 ? 2 : 1;
  for (Int frames = 0; now(field) < plan.length && !field.stopped; ++frames) {
    run_campaign(field);
    move_foes(field);
    if (frames % frames_per_look == 0) {
      move_heroes(field, frame * frames_per_look);
      tell_party(field);
      observe(field);
      fight(field, frame * frames_per_look);
      retire_the_stuck(field);
    }
    advance_to(field, least(now(field) + frame, plan.length));
  }
  return std::move(field.log);
}

} // namespace muster::sim
