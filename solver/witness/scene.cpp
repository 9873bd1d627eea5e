#include "scene.hpp"

#include "plan_player.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

/// The setting's first stage number and difficulty that the window allows.
Setting narrowed(const Pack& pack, const Scene& scene) {
  Setting setting = scene.setting;
  const Int usual = std::max(number_of(setting.stage) + 1, scene.window.stage_number.min);
  const Int number =
      std::clamp(std::min(usual, scene.window.stage_number.max), setting.stage_number.min, setting.stage_number.max);
  setting.stage_number = {number, number};
  for (const DifficultyId id : pack.difficulties.ids()) {
    if (!setting.difficulty && scene.window.difficulties[index_of(id)]) setting.difficulty = id;
  }
  setting.difficulty = setting.difficulty.value_or(DifficultyId{0});
  return setting;
}

/// The scene's rolls for its own director, and its area and its cadences for every director.
Rolls rolls_in(const ScriptedHost& host, const Scene& scene, bool slowest) {
  std::vector<Rolls> each;
  const auto add = [&](const DirectorState& director) {
    Rolls& rolls = each.emplace_back(director.id == scene.director ? scene.rolls : Rolls{.area = scene.rolls.area});
    rolls.director = director.id;
    if (slowest && director.profile) rolls.cadence = host.level_of(*director.profile).cadence.max;
  };
  add(host.state().director);
  std::ranges::for_each(host.state().others, add);
  return *joined(std::move(each));
}

Events play_next_moment(ScriptedHost& host, const Pack& pack, const Scene& scene) {
  const Snapshot& state = host.state();
  if (state.request) return host.place_next();
  Millis time = state.director.profile ? next_opportunity_of_any(state) : host.now() + pack.arrival.expiry;
  if (!state.queue.empty()) time = least(time, state.population.next_birth);
  const input::Advance advance{greatest(time - host.now(), Millis{1})};
  for (const Rolls& rolls : {rolls_in(host, scene, scene.slowest), rolls_in(host, scene, false)}) {
    if (std::optional<Events> events = host.play_if_legal({advance, rolls})) return std::move(*events);
  }
  return host.play({advance});
}

} // namespace

Scene scene_in(const StageModel& stage, const StagePhase& phase, const Window& window, DirectorId director) {
  return {stage.setting, phase.part, *phase.profile, window, director, phase.boss_phases};
}

Millis next_opportunity_of_any(const Snapshot& state) {
  Millis time = state.director.purse.next_opportunity;
  for (const DirectorState& other : state.others) time = least(time, other.purse.next_opportunity);
  return time;
}

std::optional<engine::Script> play_scene(const Pack& pack, const Scene& scene, const Watcher& watcher) {
  constexpr Int most_steps = 3000;
  const StageModel stage = model_of_stage(pack, narrowed(pack, scene));
  const std::size_t phase = index_of(std::ranges::find_if(stage.phases,
                                                          [&](const StagePhase& one) {
                                                            return one.part == scene.part &&
                                                                   one.profile == scene.profile &&
                                                                   one.boss_phases == scene.boss_phases;
                                                          }) -
                                     stage.phases.begin());
  if (phase == stage.phases.size() || !ways_in(stage)[phase]) return std::nullopt;

  Plan way{.retired_at_birth = std::vector<bool>(pack.kinds.size(), true)};
  // The first phase starts with the stage, which must then be old enough by the window's first moment.
  add_way_to(way, stage, phase, scene.window.time.min - (phase == 0 ? scene.window.stage_time.min : Millis{0}));
  ScriptedHost host(pack, *stage.setting.difficulty);
  for (Input& input : play_plan(pack, stage, way, Pace::hurried).inputs) host.play(std::move(input));
  host.set_party_size(std::min(scene.window.players.min, pack.max_players));
  host.set_meters(scene.window.meters);
  for (const EncounterModel& encounter : stage.encounters) {
    if (encounter.listed == encounter_of(scene.director)) host.invite(encounter);
  }
  Events events;
  for (Int step = 0; step < most_steps && is_legal(events); ++step) {
    if (watcher(host, events)) return host.script();
    events = play_next_moment(host, pack, scene);
  }
  return std::nullopt;
}

void invite(ScriptedHost& host, const Pack& pack, const Cue& cue) {
  if (cue.near) host.walk_to(pack.anchors[*cue.anchor].pos);
  if (std::ssize(host.state().party) < cue.when.players.min)
    host.set_party_size(std::min(cue.when.players.min, pack.max_players));
  host.set_meters(window_of(cue.when).meters);
}

void kill_everyone(ScriptedHost& host) {
  const auto is_ordinary = [](const Body& body) { return body.ticket.of_boss == 0; };
  while (const std::optional<EnemyId> id = host.find_living(is_ordinary)) host.kill_for_points(*id, true);
}

} // namespace muster::solver
