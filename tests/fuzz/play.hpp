// What the fuzz targets share.
#pragma once

#include "rules/step.hpp"

#include <cstdlib>
#include <string_view>

namespace muster::testing {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline const Boss* boss_of(const Pack& pack, const Snapshot& state) {
  return state.stage && pack.stages[state.stage->id].boss ? &*pack.stages[state.stage->id].boss : nullptr;
}

/// Plays a few inputs of every kind, so that the pack or snapshot that was read is also used.
inline void play_on(const Pack& pack, Snapshot state) {
  const auto send = [&](Action action) { state = step(pack, std::move(state), {std::move(action)}).next; };
  for (const Int ms : {1, 700, 9000, 700, 700, 2000, 100'000, 700}) {
    send(input::Advance{Millis{ms}});
    if (state.request) send(input::Placed{state.request->id, {0, 0, pack.arrival.ring.min.value}});
    if (state.enemies.empty() || state.party.empty()) continue;
    const EnemyId id = state.enemies.back().body.id;
    const PlayerId player = state.party.front().player.id;
    send(input::Observe{{{id, std::nullopt, {player}, {player}}}});
    send(input::Attack{id, player});
    if (!pack.templates.empty()) send(input::Summon{id, pack.templates.rows.front().name});
    if (ms > 1000) send(input::Killed{id});
  }
  if (state.stage) send(input::BossEntered{state.stage->number, {Position{}}});
  if (const Boss* boss = boss_of(pack, state); boss != nullptr && !boss->phases.empty()) {
    send(input::BossPhase{state.stage->number, boss->phases.back().name});
    send(input::Advance{Millis{9000}});
  }
  send(input::Party{});
  send(input::Reset{});
}

} // namespace muster::testing
