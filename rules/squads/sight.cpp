#include "sight.hpp"

#include "../spawning/areas.hpp"
#include "../spawning/inputs.hpp"
#include "../spawning/roster.hpp"
#include "squads.hpp"

#include <algorithm>
#include <utility>

namespace muster::rules {
namespace {

Millis end_of_pursuit(const Turn& turn, const Enemy& enemy, const Sighting<Int>& sighting) {
  return sighting.seen_at + least(role_of(turn, enemy).pursuit, turn.pack.squads.memory);
}

void see(Turn& turn, Enemy& enemy, const Player& player, bool clear_shot) {
  const Sighting<Int> sighting{.serial = ++turn.state.issued.sighting,
                               .observer = number_of(enemy.body.id),
                               .player = number_of(player.id),
                               .life = number_of(player.life),
                               .x = player.pos.x,
                               .y = player.pos.y,
                               .z = player.pos.z,
                               .seen_at = now(turn),
                               .force = player.force.value_or(1)};
  Knowledge& known = learn(turn, enemy, sighting);
  known.sight = Sight{now(turn), clear_shot};
  known.pursuit_until = end_of_pursuit(turn, enemy, sighting);
}

void take_view(Turn& turn, Enemy& enemy, const input::View& view) {
  if (view.pos) enemy.pos = *view.pos;
  if (view.island) enemy.island = view.island;
  if (!view.unseen_allies.empty() || !enemy.unseen_allies.empty()) enemy.unseen_allies = view.unseen_allies;
  enemy.watched = view.watched;
  for (const PlayerId id : view.sees) {
    const Player* player = find_player(turn.state.party, id);
    if (player != nullptr && player->alive) see(turn, enemy, *player, std::ranges::count(view.clear_shot, id) > 0);
  }
  if (!view.sees.empty()) flag_news(turn, enemy);
}

/// An enemy counts as an attacker until it has cooled down.
bool at_attacker_cap(const Turn& turn) {
  const std::vector<Int>& caps = turn.pack.population.max_attackers;
  if (caps.empty()) return false;
  const auto attacking = [&](const Enemy& enemy) { return now(turn) < enemy.cooled_at; };
  return std::ranges::count_if(turn.state.enemies, attacking) >= held_row(caps, turn.state.stage->number);
}

std::optional<DenialReason> denial(const Turn& turn, const Enemy* enemy, PlayerId player) {
  if (enemy == nullptr) return DenialReason::not_alive;
  if (now(turn) < enemy->ready_at) return DenialReason::arriving;
  const Knowledge* known = knowledge_of(*enemy, player);
  if (known == nullptr || !known->sight || !in_sight(turn, *known)) return DenialReason::no_sight;
  if (!known->sight->clear_shot) return DenialReason::no_clear_shot;
  if (now(turn) < enemy->cooled_at) return DenialReason::cooldown;
  if (at_attacker_cap(turn)) return DenialReason::attacker_cap;
  return std::nullopt;
}

} // namespace

Knowledge& learn(const Turn& turn, Enemy& enemy, const Sighting<Int>& sighting) {
  const PlayerId player{sighting.player};
  auto known = std::ranges::find(enemy.knows, player, &Knowledge::player);
  if (known == enemy.knows.end()) {
    // Forgetting here keeps the list short, however many players come and go.
    // A finished pursuit is kept in mind for as long as a report from its time could still start it again.
    const Millis memory = turn.pack.squads.memory;
    std::erase_if(enemy.knows, [&](const Knowledge& old) {
      return !old.sight && !remembered(old.latest, now(turn), memory) && now(turn) - old.pursuit_until > memory;
    });
    const auto place = std::ranges::lower_bound(enemy.knows, player, std::less{}, &Knowledge::player);
    known = enemy.knows.insert(place, Knowledge{.player = player});
  }
  const Sighting<Int> before = std::exchange(known->latest, merge(known->latest, sighting));
  if (before.serial == 0 || before.life != known->latest.life) {
    known->earlier.reset();
  } else if (level_distance_squared(place_of(before), place_of(known->latest)) > 0) {
    known->earlier = place_of(before);
  }
  // A report never lengthens a pursuit, or a new partner's could. Only news from after its end starts another.
  if (known->latest.seen_at > known->pursuit_until) known->pursuit_until = end_of_pursuit(turn, enemy, known->latest);
  return *known;
}

void lose_sight_of(Turn& turn, PlayerId player) {
  for (Enemy& enemy : turn.state.enemies) {
    for (Knowledge& known : enemy.knows) {
      if (known.player != player) continue;
      if (in_sight(turn, known)) known.pursuit_until = now(turn);
      known.sight.reset();
    }
  }
}

const Knowledge* knowledge_of(const Enemy& enemy, PlayerId player) {
  const auto known = std::ranges::find(enemy.knows, player, &Knowledge::player);
  return known != enemy.knows.end() ? &*known : nullptr;
}

void apply(Turn& turn, const input::Observe& observe) {
  const auto out_of_bounds = [](const input::View& view) { return view.pos && !in_bounds(*view.pos); };
  if (std::ranges::any_of(observe.enemies, out_of_bounds)) return ignore(turn, IgnoreReason::bad_position);

  for (Enemy& each : turn.state.enemies) {
    for (Knowledge& known : each.knows) known.sight.reset();
    each.unseen_allies.clear();
    each.watched = false;
  }
  wake_squads(turn.state);
  Enemy* enemy = nullptr;
  for (const input::View& view : observe.enemies) {
    enemy = find_enemy(turn.state, view.id, enemy);
    if (enemy != nullptr) take_view(turn, *enemy, view);
  }
}

void apply(Turn& turn, const input::Attack& attack) {
  Enemy* enemy = find_enemy(turn.state, attack.id);
  if (const std::optional<DenialReason> reason = denial(turn, enemy, attack.player)) {
    turn.events.emplace_back(event::AttackDenied{attack.id, attack.player, *reason});
    return;
  }
  enemy->cooled_at = now(turn) + role_of(turn, *enemy).cooldown;
  turn.events.emplace_back(event::AttackAllowed{attack.id, attack.player});
}

} // namespace muster::rules
