// Meters, worked out afresh from the inputs. The events must say the same.
#include "hearing.hpp"

#include <algorithm>
#include <cmath>

namespace muster::properties {
namespace {

void add(const Pack& pack, Readings& readings, std::size_t meter, Int change) {
  const Range<Int> bounds = pack.meters.rows[meter].bounds;
  readings[meter] = std::clamp(readings[meter] + change, bounds.min, bounds.max);
}

/// Those that time and stages move alike.
std::array<Readings*, 3> all_of(Meters& meters) { return {&meters.real, &meters.unfed, &meters.unkilled}; }

/// Rounded down.
Length distance_between(Position a, Position b) {
  const Int square = distance_squared(a, b);
  auto root = static_cast<Int>(std::sqrt(static_cast<double>(square))) + 1;
  while (root * root > square) --root;
  return {root};
}

const Player* killer_of(const World& world, std::optional<PlayerId> named, Position pos) {
  const Player* nearest = nullptr;
  const auto remoteness = [pos](const Player& player) {
    return std::pair{distance_squared(player.pos, pos), player.id};
  };
  for (const Connected& one : world.party) {
    if (one.player.id == named) return &one.player;
    if (one.player.alive && (nearest == nullptr || remoteness(one.player) < remoteness(*nearest))) {
      nearest = &one.player;
    }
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

void expect(Hearing& hearing, const input::Meter& change) {
  Meters& meters = hearing.world.meters;
  const std::size_t meter = index_of(hearing.pack.meters.find(change.meter).value());
  const auto bounded = [](Int value) { return std::clamp(value, -limits::meter, limits::meter); };
  for (Readings* readings : {&meters.real, &meters.unkilled}) {
    if (change.set) (*readings)[meter] = bounded(*change.set);
    add(hearing.pack, *readings, meter, bounded(change.add.value_or(0)));
  }
}

void score_kill(Hearing& hearing, const input::Killed& kill, Rank rank) {
  World& world = hearing.world;
  const Body& body = body_at(world, rank);
  const Position pos = kill.pos.value_or(body.pos);
  const Player* killer = hearing.pack.meters.empty() ? nullptr : killer_of(world, kill.by, pos);
  if (killer == nullptr) return;
  const bool hidden = !kill.in_sight.value_or(own_sight(world, body, killer->id) != nullptr);
  const bool facing_away = kill.facing && faces_away(*kill.facing, pos, killer->pos);
  for (std::size_t meter = 0; meter < hearing.pack.meters.size(); ++meter) {
    const std::optional<KillScore>& score = hearing.pack.meters.rows[meter].kills;
    if (!score) continue;
    const Int points = points_of(*score, distance_between(pos, killer->pos), hidden, facing_away);
    add(hearing.pack, world.meters.real, meter, points);
    if (rank.in_family) add(hearing.pack, world.meters.unkilled, meter, points);
  }
}

void score_stage(World& world) {
  for (Readings* readings : all_of(world.meters)) {
    for (std::size_t meter = 0; meter < readings->size(); ++meter) {
      add(*world.pack, *readings, meter, world.pack->meters.rows[meter].per_stage);
    }
  }
}

void drift_meters(World& world, Millis until) {
  for (Readings* readings : all_of(world.meters)) drift(world, *readings, until);
}

void restart_meter(World& world, MeterId meter) {
  for (Readings* readings : all_of(world.meters)) (*readings)[index_of(meter)] = world.pack->meters[meter].start;
}

void judge(Hearing& hearing, const event::MeterChanged& changed) {
  Meters& meters = hearing.world.meters;
  const std::size_t meter = index_of(changed.meter);
  if (meter >= meters.real.size()) {
    breach(hearing, Guarantee::no_adaptation, "a meter changes that the pack does not have");
    return;
  }
  const Meter& row = hearing.pack.meters[changed.meter];
  if (changed.value != meters.real[meter]) {
    breach(hearing, Guarantee::no_adaptation, "meter `{}` changes to {} where the inputs bring it to {}", row.name,
           changed.value, meters.real[meter]);
  }
  meters.told[meter] = meters.real[meter] = std::clamp(changed.value, row.bounds.min, row.bounds.max);
  reached(hearing, Situation::meter_change);
}

void close_meters(Hearing& hearing) {
  Meters& meters = hearing.world.meters;
  for (std::size_t meter = 0; meter < meters.real.size(); ++meter) {
    if (meters.told[meter] == meters.real[meter]) continue;
    breach(hearing, Guarantee::no_adaptation, "meter `{}` stays at {} where the inputs bring it to {}",
           hearing.pack.meters.rows[meter].name, meters.told[meter], meters.real[meter]);
    meters.real[meter] = meters.told[meter];
  }
}

} // namespace muster::properties
