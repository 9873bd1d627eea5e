// A scene is a short run that shows what a warning means. The host goes to one profile of a stage, and then from one
// due moment to the next, placing whoever is asked for.
#pragma once

#include "scripted_host.hpp"

namespace muster::solver {

struct Scene {
  Setting setting;
  StagePart part{};
  ProfileId profile{};
  Window window{};                     ///< the scene begins at its first moment, with its smallest party and its meters
  DirectorId director = lead_director; ///< the one that the scene is about; the host starts its encounter
  Int boss_phases = 0;
  Rolls rolls{};        ///< for each opportunity of that director at which they are legal
  bool slowest = false; ///< each cadence is the longest
};

Scene scene_in(const StageModel& stage, const StagePhase& phase, const Window& window = {},
               DirectorId director = lead_director);

/// The director's `purchased` or `skipped` among the events. Null if there is none.
template <class E> const E* event_of(const Events& events, DirectorId director) {
  for (const Event& event : events) {
    const E* found = std::get_if<E>(&event);
    if (found != nullptr && found->director == director) return found;
  }
  return nullptr;
}

/// The soonest opportunity of the directors that run. The lead must have a profile.
Millis next_opportunity_of_any(const Snapshot& state);

/// Is told what each step did, and may play inputs of its own. It returns true once the point is made.
using Watcher = std::function<bool(ScriptedHost&, const Events&)>;

/// Absent if the point is not made in a few thousand steps.
std::optional<engine::Script> play_scene(const Pack& pack, const Scene& scene, const Watcher& watcher);

/// Meets those of the cue's conditions that are up to the host.
void invite(ScriptedHost& host, const Pack& pack, const Cue& cue);

/// Kills, for the most meter points, all who live outside the boss's family.
void kill_everyone(ScriptedHost& host);

} // namespace muster::solver
