// A host's moves in a fight: what enemies see, where they go, their attacks, and orders.
#include "host.hpp"

#include <algorithm>

namespace muster::conformance::edges {

input::View Host::view_of(const Enemy& enemy, bool moves) {
  input::View view{enemy.body.id};
  if (moves) view.pos = point_for(enemy);
  if (moves && random_.one_in(4)) view.island = IslandId{host_ids_[random_.below(3)]};
  if (role_of(enemy).stance == Stance::support && random_.one_in(3)) {
    for (Int left = random_.between(1, 2 * grid_.crowd); left > 0; --left) view.unseen_allies.push_back(some_enemy());
  }
  view.watched = random_.one_in(8);
  return view;
}

void Host::add_sightings(input::View& view) {
  for (Int left = random_.between(1, grid_.players); left > 0; --left) {
    view.sees.push_back(some_player());
    if (!random_.one_in(3)) view.clear_shot.push_back(random_.one_in(8) ? some_player() : view.sees.back());
  }
  if (!random_.one_in(8)) return;
  for (const PartyMember& member : state().party) view.sees.push_back(member.player.id);
}

// In some observations nobody sees a player, and in some only a few do, so that the others must be told.
void Host::observe() {
  const auto seers = random_.either<std::size_t>({1, 2, 4, 8, 1000});
  const auto movers = random_.either<std::size_t>({1, 3, 3, 1000});
  std::vector<input::View> views;
  const bool in_squads = random_.one_in(4);
  std::map<GroupId, std::optional<Position>> gathering_points;
  for (const Enemy& enemy : state().enemies) {
    input::View view = view_of(enemy, in_squads || random_.one_in(movers));
    // A squad that stands on one point has its centre there.
    if (in_squads) view.pos = gathering_points.emplace(enemy.body.group, view.pos).first->second;
    if (random_.one_in(seers)) add_sightings(view);
    if (view.pos || !view.sees.empty() || !view.unseen_allies.empty() || view.watched) views.push_back(std::move(view));
  }
  if (!views.empty() && random_.one_in(6)) {
    input::View again = random_.among(views);
    again.id = some_enemy();
    views.insert(views.begin() + random_.between(0, std::ssize(views)), std::move(again));
  }
  send(input::Observe{std::move(views)});
}

void Host::skirmish() {
  if (state().enemies.size() < 3) fill_a_group();
  if (random_.one_in(2)) move_player();
  observe();
  if (random_.one_in(3)) attack();
  pass_time();
}

/// Lets the squads come to rest, and then changes one thing. A port that skips idle squads must notice the change.
void Host::disturb() {
  if (random_.one_in(2)) observe();
  for (Int left = 3; left > 0; --left) send(input::Advance{Millis{1}});
  switch (random_.below(5)) {
  case 0: send(input::Retired{some_enemy()}); break;
  case 1: send(input::Killed{some_enemy()}); break;
  case 2: change_party(); break;
  case 3: move_player(); break;
  default: send(input::Advance{Millis{random_.either<Int>({std::max<Int>(grid_.tick_ms, 4), 4000}) - 3}});
  }
  send(input::Advance{Millis{1}});
}

/// A player whom an enemy closes on moves a quarter as far as the enemy then is from it, which is the edge of INT-4.
void Host::sidestep() {
  if (state().enemies.empty()) return;
  const Enemy& enemy = random_.among(state().enemies);
  std::vector<Player> players = party();
  const auto target = std::ranges::find(players, enemy.intent ? enemy.intent->player : std::nullopt, &Player::id);
  if (target == players.end()) return;
  const Int stride = std::clamp<Int>(grid_.unit_mm, 1001, limits::coordinate.value / 4);
  target->pos = at_distance(enemy.intent->pos, stride);
  const input::View view{enemy.body.id, at_distance(target->pos, 4 * stride), {target->id}};
  send(input::Party{std::move(players)});
  send(input::Observe{{view}});
  send(input::Advance{Millis{1}});
}

// Most attacks are by an enemy that has a clear shot, so that the later reasons of ATK-1 decide.
void Host::attack() {
  std::vector<input::Attack> clear;
  for (const Enemy& enemy : state().enemies) {
    for (const Knowledge& known : enemy.knows) {
      if (known.sight && known.sight->clear_shot) clear.push_back({enemy.body.id, known.player});
    }
  }
  for (Int left = random_.between(1, 3 * grid_.crowd); left > 0; --left)
    send(clear.empty() || random_.one_in(5) ? input::Attack{some_enemy(), some_player()} : random_.among(clear));
}

void Host::give_order() {
  if (!pack().tactics.command && !random_.one_in(8)) return;
  std::optional<GroupId> group;
  if (!state().groups.empty() && !random_.one_in(3)) group = random_.among(state().groups).id;
  if (random_.one_in(8)) group = GroupId{random_.either({near_range({1, state().issued.group}), alias_of(1)})};
  if (random_.one_in(2)) return send(input::Order{static_cast<Directive>(random_.below(3)), group});
  send(input::Stance{random_.one_in(3) ? Posture::offensive : static_cast<Posture>(random_.below(3)), group});
}

} // namespace muster::conformance::edges
