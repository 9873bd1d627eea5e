// A stand-in for the game's combat. Health and damage stay here: the director is told only of attacks and deaths.
#include "world.hpp"

#include "rules/geometry.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Length weapon_range{25'000};
constexpr Length extra_reach{1000}; ///< added to an enemy's range, with its radius
constexpr Int deadly_wounds = 10;
constexpr Factor hit_chance{300};
constexpr Millis healing{3000};
constexpr Millis retry{500};

bool sees(const SimEnemy& enemy, PlayerId player) { return std::ranges::count(enemy.view.sees, player) > 0; }

void wound(World& world, Bot& bot) {
  const Factor skill = greatest(world.plan.behaviour.skill, Factor{1});
  if (!chance(world, Factor{hit_chance.value * unit_factor.value / skill.value})) return;
  bot.heals_at = now(world) + healing;
  if (++bot.wounds < deadly_wounds * force_of(world)) return;
  bot.player.alive = false;
  bot.player.area.reset();
  bot.respawns_at = now(world) + world.plan.behaviour.respawn;
  send_party(world);
}

/// The player whom the enemy's intent names, if the enemy can hit that player; otherwise the first that it can hit.
Bot* victim_of(World& world, const SimEnemy& enemy) {
  const Length reach = role_of(world.pack, enemy.kind).range.max + world.stage.body(enemy.body).radius + extra_reach;
  Bot* victim = nullptr;
  for (const PlayerId id : enemy.view.clear_shot) {
    Bot& bot = bot_of(world, id);
    if (!bot.player.alive || !within(enemy.pos, bot.player.pos, reach)) continue;
    if (victim == nullptr || enemy.intent.player == id) victim = &bot;
  }
  return victim;
}

/// The enemy asks to attack even inside its reaction window, because refusing is the director's job.
void attack(World& world, EnemyId id, SimEnemy& enemy) {
  Bot* victim = now(world) >= enemy.next_attack ? victim_of(world, enemy) : nullptr;
  if (victim == nullptr) return;
  const Position at = victim->player.pos;
  enemy.facing = {at.x - enemy.pos.x, 0, at.z - enemy.pos.z};
  const Events answer = send_input(world, input::Attack{id, victim->player.id});
  const bool allowed = !answer.empty() && std::holds_alternative<event::AttackAllowed>(answer.front());
  enemy.next_attack = now(world) + (allowed ? role_of(world.pack, enemy.kind).cooldown : retry);
  if (allowed) wound(world, *victim);
}

/// A bot keeps its target while the target is in range. A bot is assumed to see every enemy that sees it.
void take_aim(World& world, Bot& bot) {
  const Player& player = bot.player;
  const std::optional<EnemyId> before = std::exchange(bot.target, std::nullopt);
  bot.nearest_seen.reset();
  Int nearest = 0;
  for (const auto& [id, enemy] : world.enemies) {
    if (!sees(enemy, player.id)) continue;
    const Int distance = distance_squared(enemy.pos, player.pos);
    if (id == before && distance <= squared(weapon_range)) bot.target = id;
    if (bot.nearest_seen && distance >= nearest) continue;
    bot.nearest_seen = id;
    nearest = distance;
  }
  if (!bot.target && bot.nearest_seen && nearest <= squared(weapon_range)) bot.target = bot.nearest_seen;
}

/// Damage left over from a kill goes to the next target.
void shoot(World& world, Bot& bot, Millis elapsed) {
  take_aim(world, bot);
  if (!bot.target) return;
  const Factor luck{draw_in(world.random, {0, 2 * unit_factor.value})};
  Millis damage{scale_down(scale_down(elapsed.value * force_of(world), luck), world.plan.behaviour.skill)};
  while (bot.target && damage > Millis{0} && !world.stopped) {
    SimEnemy& enemy = world.enemies.at(*bot.target);
    const Millis dealt = least(damage, enemy.health);
    damage -= dealt;
    enemy.health -= dealt;
    if (enemy.of_boss) weaken_boss(world, dealt);
    if (enemy.health > Millis{0}) return;
    const bool in_sight = world.query.sees(enemy.body, enemy.pos, stage::player_body, bot.player.pos);
    send_input(world, input::Killed{*bot.target, enemy.pos, bot.player.id, in_sight, enemy.facing});
    take_aim(world, bot);
  }
}

} // namespace

void fight(World& world, Millis elapsed) {
  for (auto& [id, enemy] : world.enemies) attack(world, id, enemy);
  for (Bot& bot : world.bots) {
    if (!bot.player.alive) continue;
    if (bot.wounds > 0 && now(world) >= bot.heals_at) {
      bot.wounds = std::max<Int>(bot.wounds - force_of(world), 0);
      bot.heals_at = now(world) + healing;
    }
    if (world.plan.behaviour.skill > Factor{0}) shoot(world, bot, elapsed);
  }
}

} // namespace muster::sim
