#include "world.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

/// One `advance` gives at most one birth, and one purchase for each director, so a fast pack needs steps shorter than a
/// frame.
Millis longest_step(const World& world) {
  constexpr Millis shortest{10};
  const Snapshot& state = world.run.snapshot();
  Millis step = state.queue.empty() ? frame : world.pack.arrival.stagger;
  const auto keep_up_with = [&](const DirectorState& director) {
    const Profile& profile = profile_of(world.pack, state, director);
    step = least(step, least(profile.cadence.min, profile.after_purchase.value_or(profile.cadence).min));
  };
  if (state.director.profile) keep_up_with(state.director);
  std::ranges::for_each(state.others, keep_up_with);
  return greatest(step, shortest);
}

void advance_to(World& world, Millis end) {
  while (now(world) < end && !world.stopped) {
    send_input(world, input::Advance{least(longest_step(world), end - now(world))});
    answer_request(world);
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

World::World(const Pack& given_pack, const stage::Stage& given_stage, const Plan& given_plan, std::uint64_t seed,
             const Observer& given_observer)
    : Host(given_pack, given_plan, seed, given_observer), stage(given_stage), query(stage, seed), crowd(stage) {
  log.placements.resize(pack.bodies.size());
  for (Int id = 1; id <= plan.players; ++id) {
    bots.push_back({.player = {.id = PlayerId{id}, .alive = false, .force = plan.behaviour.force}});
  }
}

HostLog play_match(const Pack& pack, const stage::Stage& stage, const Plan& plan, std::uint64_t seed,
                   const Observer& observer) {
  World world(pack, stage, plan, seed, observer);
  begin_stage(world, plan.first_stage, plan.first_number);

  // Rays are most of the work, so the host observes every other frame, unless sight would expire between observations.
  const Int frames_per_look = pack.squads.sight >= frame * 2 ? 2 : 1;
  for (Int frames = 0; now(world) < plan.length && !world.stopped; ++frames) {
    run_stages(world);
    move_enemies(world);
    if (frames % frames_per_look == 0) {
      move_bots(world, frame * frames_per_look);
      send_party(world);
      observe(world);
      fight(world, frame * frames_per_look);
      for (auto& [id, enemy] : world.enemies) try_summon(world, id, enemy.kind, enemy.summoner);
      retire_stuck_enemies(world);
    }
    advance_to(world, least(now(world) + frame, plan.length));
  }
  world.log.counts.bosses_without_place = world.progress.bosses_without_place;
  world.log.counts.fights_abandoned = world.progress.fights_abandoned;
  return std::move(world.log);
}

} // namespace muster::sim
