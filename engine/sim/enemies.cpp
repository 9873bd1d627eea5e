// Adds, moves and removes the enemies' bodies, as the director's events say.
#include "world.hpp"

#include "rules/geometry.hpp"
#include "rules/overloaded.hpp"

namespace muster::sim {
namespace {

constexpr Millis retire_after{30'000};
constexpr Length least_progress{2000};
constexpr Length short_of_goal{5000};

void add_enemy(World& world, const event::Born& born) {
  if (born.source == BirthSource::boss) world.boss_group = born.group;
  const stage::BodyId body = body_of(world.pack, born.kind);
  world.enemies[born.id] = {.kind = born.kind,
                            .body = body,
                            .of_boss = born.group == world.boss_group,
                            .pos = born.pos,
                            .facing = on_bearing({}, draw_in(world.random, {0, bearings - 1}), Length{1000}),
                            .health = full_health(world, born.kind, born.source),
                            .stuck_at = born.pos,
                            .stuck_since = now(world)};
  if (!world.crowd.add(born.id, body, born.pos)) ++world.log.counts.immobile;
}

void remove_enemy(World& world, EnemyId id) {
  world.crowd.remove(id);
  world.enemies.erase(id);
}

void steer(World& world, const event::Intends& intends) {
  const Goal goal = intends.intent.goal;
  world.enemies.at(intends.id).intent = intends.intent;
  if (goal == Goal::wait || goal == Goal::hold || goal == Goal::pause) return world.crowd.stop(intends.id);
  world.crowd.set_goal(intends.id, intends.intent.pos);
}

/// Only a travelling enemy can be stuck. An enemy that holds a post, a corner or a trap may stand still for ever.
bool is_travelling(const SimEnemy& enemy) {
  const Goal goal = enemy.intent.goal;
  const bool travels = goal == Goal::advance || goal == Goal::pursue || goal == Goal::escort || goal == Goal::march;
  return travels && level_distance_squared(enemy.pos, enemy.intent.pos) > squared(short_of_goal);
}

} // namespace

void World::apply(const Event& event) {
  World& world = *this;
  std::visit(Overloaded{[&](const event::PlacementRequested& asked) { request = asked; },
                        [&](const event::Born& born) { add_enemy(world, born); },
                        [&](const event::Died& died) { remove_enemy(world, died.id); },
                        [&](const event::Removed& removed) { remove_enemy(world, removed.id); },
                        [&](const event::Intends& intends) { steer(world, intends); }, [](const auto&) {}},
             event);
}

void move_enemies(World& world) {
  if (world.enemies.empty()) return;
  world.crowd.step(frame);
  for (auto& [id, enemy] : world.enemies) {
    constexpr Length least_step{50};
    const Position to = world.crowd.position(id).value_or(enemy.pos);
    if (level_distance_squared(enemy.pos, to) > squared(least_step))
      enemy.facing = {to.x - enemy.pos.x, 0, to.z - enemy.pos.z};
    enemy.pos = to;
  }
}

void retire_stuck_enemies(World& world) {
  std::vector<EnemyId> stuck;
  for (auto& [id, enemy] : world.enemies) {
    if (enemy.of_boss || enemy.view.watched || !is_travelling(enemy) ||
        !within(enemy.pos, enemy.stuck_at, least_progress)) {
      enemy.stuck_at = enemy.pos;
      enemy.stuck_since = now(world);
    } else if (now(world) - enemy.stuck_since >= retire_after) {
      stuck.push_back(id);
    }
  }
  for (const EnemyId id : stuck) send_input(world, input::Retired{id});
}

} // namespace muster::sim
