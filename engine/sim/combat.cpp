// A stand-in for the game's combat. Health and harm stay here: the director hears only of attacks and deaths.
#include "field.hpp"

#include "rules/geometry.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Millis least_health{1500};
constexpr Int most_toughness = 10;
constexpr Millis boss_health{30'000}; ///< for each player
constexpr Length weapon_range{25'000};
constexpr Length arm{1000}; ///< added to an enemy's range, with its radius
constexpr Int deadly_wounds = 10;
constexpr Factor hit_chance{300};
constexpr Millis healing{3000};
constexpr Millis retry{500};

/// A player with a force fights, and lasts, like that many.
Int numbers(const Field& field) { return std::max<Int>(field.plan.habits.force.value_or(1), 1); }

bool sees(const Foe& foe, PlayerId player) { return std::ranges::count(foe.view.sees, player) > 0; }

void wound(Field& field, Hero& hero) {
  const Factor skill = greatest(field.plan.habits.skill, Factor{1});
  if (!chance(field, Factor{hit_chance.value * unit_factor.value / skill.value})) return;
  hero.heals_at = now(field) + healing;
  if (++hero.wounds < deadly_wounds * numbers(field)) return;
  hero.player.alive = false;
  hero.player.area.reset();
  hero.respawns_at = now(field) + field.plan.habits.respawn;
  tell_party(field);
}

/// Its intended player if it can, and otherwise the first that it can hit.
Hero* victim_of(Field& field, const Foe& foe) {
  const Length reach =
      role_of(field.pack, foe.kind).range.max + field.stage.body(body_of(field.pack, foe.kind)).radius + arm;
  Hero* victim = nullptr;
  for (const PlayerId id : foe.view.clear_shot) {
    Hero& hero = hero_of(field, id);
    if (!hero.player.alive || !within(foe.pos, hero.player.pos, reach)) continue;
    if (victim == nullptr || foe.intent.player == id) victim = &hero;
  }
  return victim;
}

/// It asks even inside its reaction window: holding it back is the director's work.
void attack(Field& field, EnemyId id, Foe& foe) {
  Hero* victim = now(field) >= foe.next_attack ? victim_of(field, foe) : nullptr;
  if (victim == nullptr) return;
  const Position at = victim->player.pos;
  foe.facing = {at.x - foe.pos.x, 0, at.z - foe.pos.z};
  const Events answer = tell(field, input::Attack{id, victim->player.id});
  const bool allowed = !answer.empty() && std::holds_alternative<event::AttackAllowed>(answer.front());
  foe.next_attack = now(field) + (allowed ? role_of(field.pack, foe.kind).cooldown : retry);
  if (allowed) wound(field, *victim);
}

/// It keeps to a target while it can hit it. Sight is taken to go both ways.
void take_aim(Field& field, Hero& hero) {
  const Player& player = hero.player;
  const std::optional<EnemyId> before = std::exchange(hero.target, std::nullopt);
  hero.quarry.reset();
  Int nearest = 0;
  for (const auto& [id, foe] : field.foes) {
    if (!sees(foe, player.id)) continue;
    const Int distance = distance_squared(foe.pos, player.pos);
    if (id == before && distance <= squared(weapon_range)) hero.target = id;
    if (hero.quarry && distance >= nearest) continue;
    hero.quarry = id;
    nearest = distance;
  }
  if (!hero.target && hero.quarry && nearest <= squared(weapon_range)) hero.target = hero.quarry;
}

/// What is left over from a kill goes to the next target.
void shoot(Field& field, Hero& hero, Millis elapsed) {
  take_aim(field, hero);
  if (!hero.target) return;
  const Factor luck{draw_in(field.random, {0, 2 * unit_factor.value})};
  Millis harm{scale_down(scale_down(elapsed.value * numbers(field), luck), field.plan.habits.skill)};
  while (hero.target && harm > Millis{0} && !field.stopped) {
    Foe& foe = field.foes.at(*hero.target);
    const Millis dealt = least(harm, foe.health);
    harm -= dealt;
    foe.health -= dealt;
    if (foe.health > Millis{0}) return;
    const bool in_sight = field.scout.sees(body_of(field.pack, foe.kind), foe.pos, stage::player_body, hero.player.pos);
    tell(field, input::Killed{*hero.target, foe.pos, hero.player.id, in_sight, foe.facing});
    take_aim(field, hero);
  }
}

} // namespace

Credits cheapest_cost(const Pack& pack) {
  Credits cheapest = limits::credits;
  for (const Kind& kind : pack.kinds) {
    if (kind.cost > Credits{0}) cheapest = least(cheapest, kind.cost);
  }
  return cheapest;
}

Millis full_health(const Field& field, KindId kind, BirthSource source) {
  const std::optional<Boss>& boss = field.pack.stages[field.campaign.stage].boss;
  if (source == BirthSource::boss && boss) {
    return greatest(Millis{boss_health.value * field.plan.players / boss->count}, least_health);
  }
  const Credits cost = std::clamp(field.pack.kinds[kind].cost, field.cheapest, field.cheapest * most_toughness);
  return {least_health.value * cost.value / field.cheapest.value};
}

void fight(Field& field, Millis elapsed) {
  for (auto& [id, foe] : field.foes) attack(field, id, foe);
  for (Hero& hero : field.heroes) {
    if (!hero.player.alive) continue;
    if (hero.wounds > 0 && now(field) >= hero.heals_at) {
      hero.wounds = std::max<Int>(hero.wounds - numbers(field), 0);
      hero.heals_at = now(field) + healing;
    }
    if (field.plan.habits.skill > Factor{0}) shoot(field, hero, elapsed);
  }
}

} // namespace muster::sim
