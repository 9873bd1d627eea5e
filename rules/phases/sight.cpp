#include "sight.hpp"

#include "areas.hpp"
#include "roster.hpp"

#include <algorithm>

namespace muster::phases {
namespace {

void see(Turn& turn, Enemy& enemy, const Player& player, bool clear_shot) {
  const Sighting<Int> sighting{.serial = ++turn.state.issued.sighting,
                               .observer = number_of(enemy.body.id),
                               .player = number_of(player.id),
                               .life = number_of(player.life),
                               .x = player.pos.x,
                               .y = player.pos.y,
                               .z = player.pos.z,
                               .seen_at = now(turn)};
  learn(turn, enemy, sighting).sight = Sight{now(turn), clear_shot};
  group_of(turn.state, enemy.body.group).has_news = true;
}

void take_view(Turn& turn, Enemy& enemy, const input::View& view) {
  if (view.pos) enemy.pos = *view.pos;
  for (const PlayerId id : view.sees) {
    const Player* player = find_player(turn.state.party, id);
    if (player != nullptr && player->alive) see(turn, enemy, *player, std::ranges::count(view.clear_shot, id) > 0);
  }
}

std::optional<Sight> present_sight(const Turn& turn, const Enemy& enemy, PlayerId player) {
  const auto known = std::ranges::find(enemy.knows, player, &Knowledge::player);
  if (known == enemy.knows.end() || !known->sight) return std::nullopt;
  return now(turn) - known->sight->since <= turn.pack.squads.sight ? known->sight : std::nullopt;
}

std::optional<DenialReason> denial(const Turn& turn, const Enemy* enemy, PlayerId player) {
  if (enemy == nullptr) return DenialReason::not_alive;
  if (now(turn) < enemy->ready_at) return DenialReason::arriving;
  const std::optional<Sight> sight = present_sight(turn, *enemy, player);
  if (!sight) return DenialReason::no_sight;
  if (!sight->clear_shot) return DenialReason::no_clear_shot;
  if (now(turn) < enemy->cooled_at) return DenialReason::cooldown;
  return std::nullopt;
}

} // namespace

Knowledge& learn(const Turn& turn, Enemy& enemy, const Sighting<Int>& sighting) {
  const PlayerId player{sighting.player};
  auto known = std::ranges::find(enemy.knows, player, &Knowledge::player);
  if (known == enemy.knows.end()) {
    // Forgetting here keeps the list short, however many players come and go.
    std::erase_if(enemy.knows, [&](const Knowledge& old) {
      return !old.sight && !remembered(old.latest, now(turn), turn.pack.squads.memory);
    });
    const auto place = std::ranges::lower_bound(enemy.knows, player, std::less{}, &Knowledge::player);
    known = enemy.knows.insert(place, Knowledge{.player = player});
  }
  known->latest = merge(known->latest, sighting);
  return *known;
}

void lose_sight_of(Snapshot& state, PlayerId player) {
  for (Enemy& enemy : state.enemies) {
    for (Knowledge& known : enemy.knows) {
      if (known.player == player) known.sight.reset();
    }
  }
}

void apply(Turn& turn, const input::Observe& observe) {
  const auto out_of_bounds = [](const input::View& view) { return view.pos && !in_bounds(*view.pos); };
  if (std::ranges::any_of(observe.enemies, out_of_bounds)) return ignore(turn, IgnoreReason::bad_position);

  for (Enemy& enemy : turn.state.enemies) {
    for (Knowledge& known : enemy.knows) known.sight.reset();
  }
  for (const input::View& view : observe.enemies) {
    if (Enemy* enemy = find_enemy(turn.state, view.id)) take_view(turn, *enemy, view);
  }
}

void apply(Turn& turn, const input::Attack& attack) {
  Enemy* enemy = find_enemy(turn.state, attack.id);
  if (const std::optional<DenialReason> reason = denial(turn, enemy, attack.player)) {
    turn.events.emplace_back(event::AttackDenied{attack.id, attack.player, *reason});
    return;
  }
  enemy->cooled_at = now(turn) + turn.pack.roles[turn.pack.kinds[enemy->body.kind].role].cooldown;
  turn.events.emplace_back(event::AttackAllowed{attack.id, attack.player});
}

} // namespace muster::phases
