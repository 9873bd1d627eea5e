#include "meters.hpp"

#include "../squads/sight.hpp"
#include "areas.hpp"
#include "inputs.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace muster::rules {
namespace {

void set_meter(Turn& turn, MeterId meter, Int value) {
  const Range<Int> bounds = turn.pack.meters[meter].bounds;
  value = std::clamp(value, bounds.min, bounds.max);
  if (std::exchange(turn.state.meters[index_of(meter)], value) != value) {
    turn.events.emplace_back(event::MeterChanged{meter, value});
  }
}

/// `change` gives what to add to one meter.
void add_to_each(Turn& turn, auto change) {
  for (std::size_t index = 0; index < turn.pack.meters.size(); ++index) {
    set_meter(turn, static_cast<MeterId>(index), turn.state.meters[index] + change(turn.pack.meters.rows[index]));
  }
}

/// The player named, if connected, or else the nearest who lives. Null if there is neither.
const Player* killer(const Snapshot& state, std::optional<PlayerId> named, Position pos) {
  const Player* best = named ? find_player(state.party, *named) : nullptr;
  if (best != nullptr) return best;
  for (const PartyMember& member : state.party) {
    const Player& player = member.player;
    if (player.alive && (best == nullptr || distance_squared(player.pos, pos) < distance_squared(best->pos, pos))) {
      best = &player;
    }
  }
  return best;
}

struct Kill {
  Length distance;
  bool in_sight = false;
  bool facing_away = false;
};

/// Rounded towards zero after each factor.
Int points_for(const KillScore& score, const Kill& kill) {
  Int size = std::abs(score.points);
  if (score.fade && kill.distance > score.fade->min) {
    const auto [near, far] = *score.fade;
    size = kill.distance < far ? size * (far - kill.distance).value / (far - near).value : 0;
  }
  if (!kill.in_sight) size = scale_down(size, score.hidden);
  if (kill.facing_away) size = scale_down(size, score.facing_away);
  return score.points < 0 ? -size : size;
}

} // namespace

void restart_meter(Turn& turn, MeterId meter) { set_meter(turn, meter, turn.pack.meters[meter].start); }

void drift_meters(Turn& turn, Millis since) {
  add_to_each(turn, [&](const Meter& meter) -> Int {
    if (!meter.drift) return 0;
    const Int ticks = now(turn).value / meter.drift->every.value - since.value / meter.drift->every.value;
    return std::min(ticks, limits::meter) * meter.drift->by;
  });
}

void score_stage(Turn& turn) {
  add_to_each(turn, [](const Meter& meter) { return meter.per_stage; });
}

void score_kill(Turn& turn, const Enemy& enemy, const input::Killed& killed) {
  if (turn.pack.meters.empty()) return;
  const Position pos = killed.pos.value_or(enemy.pos);
  const Player* player = killer(turn.state, killed.by, pos);
  if (player == nullptr) return;

  const Knowledge* known = knowledge_of(enemy, player->id);
  const Position facing = killed.facing.value_or(Position{});
  const Position to = player->pos;
  const Kill kill{.distance = Length{square_root(distance_squared(pos, to))},
                  .in_sight = killed.in_sight.value_or(known != nullptr && in_sight(turn, *known)),
                  .facing_away = facing.x * (to.x - pos.x) + facing.y * (to.y - pos.y) + facing.z * (to.z - pos.z) < 0};
  add_to_each(turn, [&](const Meter& meter) { return meter.kills ? points_for(*meter.kills, kill) : 0; });
}

void apply(Turn& turn, const input::Meter& change) {
  const std::optional<MeterId> meter = turn.pack.meters.find(change.meter);
  if (!meter) return ignore(turn, IgnoreReason::unknown_meter);
  if (!turn.pack.meters[*meter].host) return ignore(turn, IgnoreReason::not_host_meter);
  const auto bounded = [](Int value) { return std::clamp(value, -limits::meter, limits::meter); };
  const Int start = bounded(change.set.value_or(turn.state.meters[index_of(*meter)]));
  set_meter(turn, *meter, start + bounded(change.add.value_or(0)));
}

} // namespace muster::rules
