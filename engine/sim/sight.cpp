// What each enemy can see and shoot, by rays against the stage's triangles.
#include "field.hpp"

#include "rules/geometry.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Length eyesight{60'000};

/// Always somewhat beyond its weapon, or it could never hold the far edge of its band.
Length sight_range(const Role& role) { return greatest(eyesight, role.range.max + Length{10'000}); }

void look_for_players(const Field& field, const Foe& foe, input::View& view) {
  const stage::BodyId body = body_of(field.pack, foe.kind);
  const Length range = sight_range(role_of(field.pack, foe.kind));
  for (const Hero& hero : field.heroes) {
    const Player& player = hero.player;
    if (!player.alive || !within(foe.pos, player.pos, range)) continue;
    if (!field.scout.sees(body, foe.pos, stage::player_body, player.pos)) continue;
    view.sees.push_back(player.id);
    if (field.scout.clear_shot(body, foe.pos, stage::player_body, player.pos)) view.clear_shot.push_back(player.id);
  }
}

/// At any distance. It decides only who may sleep or be retired, so the rays are spared for the rest.
bool is_watched(const Field& field, const Foe& foe, const input::View& view) {
  if (!view.sees.empty()) return true;
  const bool may_vanish = !field.pack.cues.empty() || now(field) - foe.stuck_since > Millis{5000};
  return may_vanish && std::ranges::any_of(field.heroes, [&](const Hero& hero) {
           return hero.player.alive &&
                  field.scout.sees(stage::player_body, hero.player.pos, body_of(field.pack, foe.kind), foe.pos);
         });
}

void look_for_allies(const Field& field, const Foe& foe, input::View& view) {
  const Role& role = role_of(field.pack, foe.kind);
  if (role.stance != Stance::support) return;
  for (const auto& [id, ally] : field.foes) {
    if (id == view.id || !within(foe.pos, ally.pos, role.support.range)) continue;
    if (field.scout.sees(body_of(field.pack, foe.kind), foe.pos, body_of(field.pack, ally.kind), ally.pos)) continue;
    view.unseen_allies.push_back(id);
  }
}

/// Told only when it changes. A flyer has none: it can reach everyone.
void find_island(const Field& field, Foe& foe, input::View& view) {
  if (field.stage.body(body_of(field.pack, foe.kind)).flying) return;
  const std::optional<Int> island = field.scout.island_at(foe.pos);
  if (island && foe.island != IslandId{*island}) view.island = foe.island = IslandId{*island};
}

} // namespace

void observe(Field& field) {
  if (field.foes.empty()) return;
  const bool islands_due = now(field) >= field.next_islands;
  if (islands_due) field.next_islands = now(field) + Millis{1000};

  input::Observe observed;
  observed.enemies.reserve(field.foes.size());
  for (auto& [id, foe] : field.foes) {
    input::View view{.id = id, .pos = foe.pos};
    look_for_players(field, foe, view);
    look_for_allies(field, foe, view);
    view.watched = is_watched(field, foe, view);
    if (islands_due) find_island(field, foe, view);
    foe.view = view;
    observed.enemies.push_back(std::move(view));
  }
  tell(field, std::move(observed));
}

} // namespace muster::sim
