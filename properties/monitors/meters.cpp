// Meters: their values are computed from the inputs, and the events must agree.
#include "line_check.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster::properties {
namespace {

void add(const Pack& pack, MeterValues& values, std::size_t meter, Int change) {
  const Range<Int> bounds = pack.meters.rows[meter].bounds;
  values[meter] = std::clamp(values[meter] + change, bounds.min, bounds.max);
}

/// Drift, stage changes and resets move all three sets of values alike.
std::array<MeterValues*, 3> all_of(Meters& meters) {
  return {&meters.actual, &meters.without_feedback, &meters.without_kills};
}

/// The distance is rounded down.
Length distance_between(Position a, Position b) {
  const Int square = distance_squared(a, b);
  auto root = static_cast<Int>(std::sqrt(static_cast<double>(square))) + 1;
  while (root * root > square) --root;
  return {root};
}

const Player* killer_of(const World& world, std::optional<PlayerId> named, Position pos) {
  const Player* nearest = nullptr;
  const auto distance_then_id = [pos](const Player& player) {
    return std::pair{distance_squared(player.pos, pos), player.id};
  };
  for (const Player& player : world.party) {
    if (player.id == named) return &player;
    if (!player.alive) continue;
    if (nearest == nullptr || distance_then_id(player) < distance_then_id(*nearest)) nearest = &player;
  }
  return nearest;
}

bool faces_away(Position facing, Position from, Position to) {
  return facing.x * to.x + facing.y * to.y + facing.z * to.z <
         facing.x * from.x + facing.y * from.y + facing.z * from.z;
}

/// Division rounds towards zero, as the format says of each factor.
Int points_of(const KillScore& score, Length distance, bool hidden, bool facing_away) {
  Int points = score.points;
  if (score.fade && distance > score.fade->min) {
    if (distance >= score.fade->max) return 0;
    points = points * (score.fade->max - distance).value / (score.fade->max - score.fade->min).value;
  }
  if (hidden) points = points * score.hidden.value / unit_factor.value;
  return facing_away ? points * score.facing_away.value / unit_factor.value : points;
}

} // namespace

void expect(LineCheck& check, const input::Meter& change) {
  Meters& meters = check.world.meters;
  const std::size_t meter = index_of(check.pack.meters.find(change.meter).value());
  const auto limited = [](Int value) { return std::clamp(value, -limits::meter, limits::meter); };
  for (MeterValues* values : {&meters.actual, &meters.without_kills}) {
    if (change.set) (*values)[meter] = limited(*change.set);
    add(check.pack, *values, meter, limited(change.add.value_or(0)));
  }
}

void score_kill(LineCheck& check, const input::Killed& kill, Rank rank) {
  World& world = check.world;
  const LivingEnemy& enemy = enemy_at(world, rank);
  const Position pos = kill.pos.value_or(enemy.pos);
  const Player* killer = check.pack.meters.empty() ? nullptr : killer_of(world, kill.by, pos);
  if (killer == nullptr) return;
  const bool hidden = !kill.in_sight.value_or(own_sight(world, enemy, killer->id) != nullptr);
  const bool facing_away = kill.facing && faces_away(*kill.facing, pos, killer->pos);
  for (std::size_t meter = 0; meter < check.pack.meters.size(); ++meter) {
    const std::optional<KillScore>& score = check.pack.meters.rows[meter].kills;
    if (!score) continue;
    const Int points = points_of(*score, distance_between(pos, killer->pos), hidden, facing_away);
    add(check.pack, world.meters.actual, meter, points);
    if (rank.in_family) add(check.pack, world.meters.without_kills, meter, points);
  }
}

void score_stage(World& world) {
  for (MeterValues* values : all_of(world.meters)) {
    for (std::size_t meter = 0; meter < values->size(); ++meter) {
      add(*world.pack, *values, meter, world.pack->meters.rows[meter].per_stage);
    }
  }
}

void drift_meters(LineCheck& check, Millis until) {
  World& world = check.world;
  const Millis now = std::exchange(world.now, world.now + world.drift_ahead);
  const auto is_as_told = [&](Millis end) {
    MeterValues drifted = world.meters.actual;
    MeterValues told = world.meters.reported;
    drift(world, drifted, std::max(end, world.now));
    for (const Event& event : check.line.out) {
      // Drift comes before any start, which may reset a meter.
      if (std::holds_alternative<event::ProfileStarted>(event) || std::holds_alternative<event::DirectorStarted>(event))
        break;
      const auto* changed = std::get_if<event::MeterChanged>(&event);
      if (changed != nullptr && index_of(changed->meter) < told.size()) told[index_of(changed->meter)] = changed->value;
    }
    return drifted == told;
  };
  // A game may count a tick a little early or late.
  Millis end = until;
  for (const Millis other : {until - world.leeway.time, until + world.leeway.time}) {
    if (other != end && !is_as_told(end) && is_as_told(other)) end = other;
  }
  end = std::max(end, world.now);
  for (MeterValues* values : all_of(world.meters)) drift(world, *values, end);
  world.drift_ahead = end - until;
  world.now = now;
}

void restart_meter(const Pack& pack, Meters& meters, MeterId meter) {
  for (MeterValues* values : all_of(meters)) (*values)[index_of(meter)] = pack.meters[meter].start;
}

void judge(LineCheck& check, const event::MeterChanged& changed) {
  Meters& meters = check.world.meters;
  const std::size_t meter = index_of(changed.meter);
  if (meter >= meters.actual.size()) {
    breach(check, Guarantee::no_adaptation, "a meter changes that the pack does not have");
    return;
  }
  const Meter& row = check.pack.meters[changed.meter];
  if (changed.value != meters.actual[meter]) {
    breach(check, Guarantee::no_adaptation, "meter `{}` changes to {} where the inputs bring it to {}", row.name,
           changed.value, meters.actual[meter]);
  }
  meters.reported[meter] = meters.actual[meter] = std::clamp(changed.value, row.bounds.min, row.bounds.max);
  reached(check, Situation::meter_change);
}

void finish_meters(LineCheck& check) {
  Meters& meters = check.world.meters;
  for (std::size_t meter = 0; meter < meters.actual.size(); ++meter) {
    if (meters.reported[meter] == meters.actual[meter]) continue;
    breach(check, Guarantee::no_adaptation, "meter `{}` stays at {} where the inputs bring it to {}",
           check.pack.meters.rows[meter].name, meters.reported[meter], meters.actual[meter]);
    meters.actual[meter] = meters.reported[meter];
  }
}

} // namespace muster::properties
