#include "frames.hpp"

#include "rules/geometry.hpp"
#include "tests/support/packs.hpp"

#include <cmath>

namespace muster::testing {
namespace {

constexpr Millis frame{20};
constexpr Int headroom = 5; // for the largest group
constexpr Millis warm_up{40'000};

Pack busy_baseline(Int population) {
  Pack pack = pack_at("content/packs/baseline.json");
  pack.population.hard_cap = population + headroom;
  pack.population.boss_slots = 0;
  for (MaxAlive& rule : pack.population.max_alive) rule.most = rule.most * population / 17;
  pack.arrival.stagger = frame;
  Profile& explore = pack.profiles[pack.stages.rows.front().profile];
  explore.limit = population + headroom;
  explore.income = explore.income * population;
  explore.cadence = {Millis{20'000 / population}, Millis{20'000 / population}};
  explore.patience = {};
  for (PoolEntry& entry : explore.pool) entry.when = {};
  return pack;
}

input::Party party_at(Millis time) {
  input::Party party;
  for (Int id = 0; id < 4; ++id) {
    const double angle = static_cast<double>(time.value) / 10'000 + static_cast<double>(id) / 4;
    const Position pos{std::lround(40'000 * std::cos(angle)), 0, std::lround(40'000 * std::sin(angle))};
    party.players.push_back({PlayerId{id}, LifeId{1}, true, pos, AreaId{0}});
  }
  return party;
}

input::Observe observation(const Snapshot& state) {
  constexpr Length stride{90};
  input::Observe observe;
  for (const Enemy& enemy : state.enemies) {
    const Position goal = enemy.intent ? enemy.intent->pos : enemy.pos;
    input::View view{enemy.body.id, within(enemy.pos, goal, stride) ? goal : along(enemy.pos, enemy.pos, goal, stride)};
    for (const PartyMember& member : state.party) {
      const Int turn = state.now.value / 2000 + number_of(enemy.body.id) + number_of(member.player.id);
      if (turn % 2 == 0 && within(enemy.pos, member.player.pos, Length{30'000})) view.sees.push_back(member.player.id);
    }
    view.clear_shot = view.sees;
    observe.enemies.push_back(std::move(view));
  }
  return observe;
}

struct Recording {
  Frames frames;
  Snapshot state;

  Events send(Action action) {
    frames.inputs.push_back({std::move(action)});
    Step result = step(frames.pack, std::move(state), frames.inputs.back());
    state = std::move(result.next);
    return std::move(result.events);
  }

  void play_frame() {
    ++frames.count;
    frames.mean_alive +=
        (static_cast<double>(state.enemies.size()) - frames.mean_alive) / static_cast<double>(frames.count);
    send(party_at(state.now));
    send(observation(state));
    for (const Event& event : send(input::Advance{frame})) {
      const auto* request = std::get_if<event::PlacementRequested>(&event);
      if (request == nullptr) continue;
      const Position ring =
          on_bearing(state.party[1].player.pos, number_of(request->request) % bearings, Length{50'000});
      send(input::Placed{request->request, request->near.value_or(ring)});
    }
    if (std::ssize(state.enemies) > frames.pack.population.hard_cap - headroom)
      send(input::Killed{state.enemies.front().body.id});
  }
};

} // namespace

Frames record_frames(Int population, Millis length) {
  Recording recording{.frames = {.pack = busy_baseline(population)}};
  recording.state = first_snapshot(recording.frames.pack, 1, DifficultyId{0});
  recording.send(party_at(Millis{0}));
  recording.send(input::StartStage{"ruins", 1});
  while (recording.state.now < warm_up) {
    recording.play_frame();
    recording.frames.inputs.clear();
  }
  recording.frames.start = recording.state;
  recording.frames.count = 0;
  while (frame * recording.frames.count < length) recording.play_frame();
  return std::move(recording.frames);
}

} // namespace muster::testing
