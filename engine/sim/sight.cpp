// What each enemy can see and shoot, by rays against the stage's triangles.
#include "world.hpp"

#include "rules/geometry.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Length eyesight{60'000};

/// An enemy sees somewhat further than it shoots, or it could never hold the far edge of its range band.
Length sight_range(const Role& role) { return greatest(eyesight, role.range.max + Length{10'000}); }

void look_for_players(const World& world, const SimEnemy& enemy, input::View& view) {
  const Length range = sight_range(role_of(world.pack, enemy.kind));
  for (const Bot& bot : world.bots) {
    const Player& player = bot.player;
    if (!player.alive || !within(enemy.pos, player.pos, range)) continue;
    if (!world.query.sees(enemy.body, enemy.pos, stage::player_body, player.pos)) continue;
    view.sees.push_back(player.id);
    if (world.query.clear_shot(enemy.body, enemy.pos, stage::player_body, player.pos))
      view.clear_shot.push_back(player.id);
  }
}

/// Whether a player can see the enemy. Only sleep and retirement use this, so rays are cast only if those may happen.
bool is_watched(const World& world, const SimEnemy& enemy, const input::View& view) {
  if (!view.sees.empty()) return true;
  const bool may_vanish = !world.pack.cues.empty() || now(world) - enemy.stuck_since > Millis{5000};
  return may_vanish && std::ranges::any_of(world.bots, [&](const Bot& bot) {
           return bot.player.alive && world.query.sees(stage::player_body, bot.player.pos, enemy.body, enemy.pos);
         });
}

void look_for_allies(const World& world, const SimEnemy& enemy, input::View& view) {
  const Role& role = role_of(world.pack, enemy.kind);
  if (role.stance != Stance::support) return;
  for (const auto& [id, ally] : world.enemies) {
    if (id == view.id || !within(enemy.pos, ally.pos, role.support.range)) continue;
    if (world.query.sees(enemy.body, enemy.pos, ally.body, ally.pos)) continue;
    view.unseen_allies.push_back(id);
  }
}

/// Reports the enemy's island only when it changes. A flyer has no island, because it can reach everyone.
void find_island(const World& world, SimEnemy& enemy, input::View& view) {
  if (world.stage.body(enemy.body).flying) return;
  const std::optional<Int> island = world.query.island_at(enemy.pos);
  if (island && enemy.island != IslandId{*island}) view.island = enemy.island = IslandId{*island};
}

} // namespace

void observe(World& world) {
  if (world.enemies.empty()) return;
  const bool islands_due = now(world) >= world.next_islands;
  if (islands_due) world.next_islands = now(world) + Millis{1000};

  input::Observe observed;
  observed.enemies.reserve(world.enemies.size());
  for (auto& [id, enemy] : world.enemies) {
    input::View view{.id = id, .pos = enemy.pos};
    look_for_players(world, enemy, view);
    look_for_allies(world, enemy, view);
    view.watched = is_watched(world, enemy, view);
    if (islands_due) find_island(world, enemy, view);
    enemy.view = view;
    observed.enemies.push_back(std::move(view));
  }
  send_input(world, std::move(observed));
}

} // namespace muster::sim
