// How the scripted players get about: they roam, follow a leader, go off alone, hunt and respawn.
#include "field.hpp"

#include "rules/geometry.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Length walking_speed{4000}; ///< in a second
constexpr Length company{6000};
constexpr Length hunting_distance{45'000};
constexpr Factor visits_anchor{300};

void stand_at(Hero& hero, Position pos) {
  hero.player.pos = pos;
  hero.path = {.pos = pos};
}

void spawn_near(Field& field, Hero& hero, Position pos) {
  stand_at(hero, field.scout.random_point(stage::player_body, pos, {{500}, {4000}}).value_or(pos));
  if (!hero.player.alive) hero.player.life = LifeId{number_of(hero.player.life) + 1};
  hero.player.alive = true;
  hero.wounds = 0;
  hero.next_thought = now(field);
  field.next_areas = now(field);
}

/// The first who lives and has not gone off alone.
const Hero* leader_of(const Field& field) {
  const auto leads = [](const Hero& hero) { return hero.player.alive && !hero.alone; };
  const auto leader = std::ranges::find_if(field.heroes, leads);
  return leader != field.heroes.end() ? &*leader : nullptr;
}

void take_stock(Field& field) {
  if (now(field) < field.next_muster) return;
  field.next_muster = now(field) + some_time(field, {40'000, 80'000});
  for (Hero& hero : field.heroes) hero.alone = &hero != &field.heroes.front() && chance(field, field.plan.habits.split);
}

bool head_for(Field& field, Hero& hero, Position place, Length reach) {
  const std::optional<Position> goal = field.scout.standing_point(stage::player_body, place, reach);
  std::optional<stage::Path> path;
  if (goal) path = field.scout.find_path(stage::player_body, hero.player.pos, *goal);
  if (path) hero.path = std::move(*path);
  return path.has_value();
}

/// Placed enemies wake only when somebody comes near, so anchors are among the places worth a visit.
void roam(Field& field, Hero& hero) {
  const std::vector<Anchor>& anchors = field.pack.anchors.rows;
  if (!anchors.empty() && chance(field, visits_anchor)) {
    const Anchor& anchor = anchors[index_of(draw_in(field.random, {0, std::ssize(anchors) - 1}))];
    if (head_for(field, hero, anchor.pos, company)) return;
  }
  // The shorter trips are for a stage that has no room for the longer.
  for (const Range<Length> trip : {Range<Length>{{30'000}, {90'000}}, {{10'000}, {30'000}}, {{1000}, {10'000}}}) {
    const std::optional<Position> place = field.scout.random_point(stage::player_body, hero.player.pos, trip);
    if (place && head_for(field, hero, *place, Length{1000})) return;
  }
}

/// The boss, wherever it is, or an enemy that it sees and cannot yet hit.
const Foe* prey_of(const Field& field, const Hero& hero) {
  if (hero.target || field.plan.habits.roam == Factor{0} || field.plan.habits.skill == Factor{0}) return nullptr;
  if (field.campaign.act == Act::boss_fight) {
    const auto boss = std::ranges::find_if(field.foes, [](const auto& each) { return each.second.of_boss; });
    if (boss != field.foes.end()) return &boss->second;
  }
  const auto seen = hero.quarry ? field.foes.find(*hero.quarry) : field.foes.end();
  return seen != field.foes.end() && within(seen->second.pos, hero.player.pos, hunting_distance) ? &seen->second
                                                                                                 : nullptr;
}

void think(Field& field, Hero& hero) {
  hero.next_thought = now(field) + some_time(field, {1000, 2000});
  const Hero* leader = hero.alone ? nullptr : leader_of(field);
  const bool follows = leader != nullptr && leader != &hero;
  if (follows && !within(hero.player.pos, leader->player.pos, company)) {
    head_for(field, hero, leader->player.pos, company);
    return;
  }
  if (const Foe* prey = prey_of(field, hero); prey != nullptr && head_for(field, hero, prey->pos, company)) return;
  if (follows || !hero.path.done()) return;
  if (chance(field, field.plan.habits.roam)) return roam(field, hero);
  hero.next_thought = now(field) + some_time(field, {4000, 12'000});
}

void respawn(Field& field, Hero& hero) {
  const Hero* leader = leader_of(field);
  spawn_near(field, hero, leader != nullptr ? leader->player.pos : field.stage.start());
}

void find_areas(Field& field) {
  field.next_areas = now(field) + Millis{1000};
  std::vector<stage::LivingPlayer> living;
  for (const Hero& hero : field.heroes) {
    if (hero.player.alive) living.push_back({hero.player.id, hero.player.pos});
  }
  const std::vector<stage::PlayerArea> found = stage::update_areas(field.areas, field.scout, living);
  for (std::size_t index = 0; index < living.size(); ++index) {
    hero_of(field, living[index].id).player.area = found[index].area;
  }
}

/// Enemies that come from anchors need no room for the ring. The longest range decides who can be reached.
stage::AreaRules area_rules(const Pack& pack) {
  stage::AreaRules rules{.ring_inner = pack.anchors.empty() ? pack.arrival.ring.min : Length{0}};
  for (const Kind& kind : pack.kinds) rules.range = greatest(rules.range, pack.roles[kind.role].range.max);
  return rules;
}

} // namespace

void gather_at_start(Field& field) {
  field.areas = {.rules = area_rules(field.pack)};
  for (Hero& hero : field.heroes) spawn_near(field, hero, field.stage.start());
}

void move_heroes(Field& field, Millis elapsed) {
  take_stock(field);
  for (Hero& hero : field.heroes) {
    if (!hero.player.alive && now(field) >= hero.respawns_at) respawn(field, hero);
    if (!hero.player.alive) continue;
    if (now(field) >= hero.next_thought) think(field, hero);
    if (hero.path.done()) continue;
    const Int stride = walking_speed.value * elapsed.value / 1000;
    field.scout.walk(hero.path, Length{hero.target ? stride / 2 : stride});
    hero.player.pos = hero.path.pos;
  }
}

void tell_party(Field& field) {
  if (now(field) >= field.next_areas) find_areas(field);
  input::Party party;
  for (const Hero& hero : field.heroes) party.players.push_back(hero.player);
  if (std::ranges::equal(party.players, field.run.snapshot().party, {}, {}, &PartyMember::player)) return;
  tell(field, std::move(party));
}

} // namespace muster::sim
