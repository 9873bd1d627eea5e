// How the bots, which stand in for players, move: they roam, follow a leader, go off alone, hunt and respawn.
#include "world.hpp"

#include "rules/geometry.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

constexpr Length walking_speed{4000}; ///< in a second
constexpr Length follow_distance{6000};
constexpr Length hunting_distance{45'000};

void spawn_near(World& world, Bot& bot, Position pos) {
  bot.player.pos = world.query.random_point(stage::player_body, pos, {{500}, {4000}}).value_or(pos);
  bot.path = {.pos = bot.player.pos};
  if (!bot.player.alive) bot.player.life = LifeId{number_of(bot.player.life) + 1};
  bot.player.alive = true;
  bot.wounds = 0;
  bot.next_decision = now(world);
  world.next_areas = now(world);
}

/// The first living bot that has not gone off alone.
const Bot* leader_of(const World& world) {
  const auto leads = [](const Bot& bot) { return bot.player.alive && !bot.alone; };
  const auto leader = std::ranges::find_if(world.bots, leads);
  return leader != world.bots.end() ? &*leader : nullptr;
}

void choose_who_goes_alone(World& world) {
  if (now(world) < world.next_split) return;
  world.next_split = now(world) + some_time(world, split_every_ms);
  for (Bot& bot : world.bots) bot.alone = &bot != &world.bots.front() && chance(world, world.plan.behaviour.split);
}

bool head_for(World& world, Bot& bot, Position place, Length reach) {
  const std::optional<Position> goal = world.query.standing_point(stage::player_body, place, reach);
  std::optional<stage::Path> path;
  if (goal) path = world.query.find_path(stage::player_body, bot.player.pos, *goal);
  if (path) bot.path = std::move(*path);
  return path.has_value();
}

/// Picks somewhere to walk to. Anchors are candidates, because some cues and encounters start only when a player comes
/// near.
void roam(World& world, Bot& bot) {
  const std::vector<Anchor>& anchors = world.pack.anchors.rows;
  if (!anchors.empty() && chance(world, visits_anchor)) {
    const Anchor& anchor = anchors[index_of(draw_in(world.random, {0, std::ssize(anchors) - 1}))];
    if (head_for(world, bot, anchor.pos, follow_distance)) return;
  }
  // Try a long trip first, and shorter trips if the stage is too small for it.
  for (const Range<Length> trip : {Range<Length>{{30'000}, {90'000}}, {{10'000}, {30'000}}, {{1000}, {10'000}}}) {
    const std::optional<Position> place = world.query.random_point(stage::player_body, bot.player.pos, trip);
    if (place && head_for(world, bot, *place, Length{1000})) return;
  }
}

/// The boss, wherever it is, or else an enemy that the bot sees but cannot yet hit. Null if there is neither.
const SimEnemy* enemy_to_hunt(const World& world, const Bot& bot) {
  if (bot.target || world.plan.behaviour.roam == Factor{0} || world.plan.behaviour.skill == Factor{0}) return nullptr;
  if (world.progress.activity == Activity::boss_fight) {
    const auto boss = std::ranges::find_if(world.enemies, [](const auto& each) { return each.second.of_boss; });
    if (boss != world.enemies.end()) return &boss->second;
  }
  const auto seen = bot.nearest_seen ? world.enemies.find(*bot.nearest_seen) : world.enemies.end();
  return seen != world.enemies.end() && within(seen->second.pos, bot.player.pos, hunting_distance) ? &seen->second
                                                                                                   : nullptr;
}

void decide(World& world, Bot& bot) {
  bot.next_decision = now(world) + some_time(world, {1000, 2000});
  const Bot* leader = bot.alone ? nullptr : leader_of(world);
  const bool follows = leader != nullptr && leader != &bot;
  if (follows && !within(bot.player.pos, leader->player.pos, follow_distance)) {
    head_for(world, bot, leader->player.pos, follow_distance);
    return;
  }
  const SimEnemy* hunted = enemy_to_hunt(world, bot);
  if (hunted != nullptr && head_for(world, bot, hunted->pos, follow_distance)) return;
  if (follows || !bot.path.done()) return;
  if (chance(world, world.plan.behaviour.roam)) return roam(world, bot);
  bot.next_decision = now(world) + some_time(world, {4000, 12'000});
}

void respawn(World& world, Bot& bot) {
  const Bot* leader = leader_of(world);
  spawn_near(world, bot, leader != nullptr ? leader->player.pos : world.stage.start());
}

void find_areas(World& world) {
  world.next_areas = now(world) + Millis{1000};
  std::vector<stage::LivingPlayer> living;
  for (const Bot& bot : world.bots) {
    if (bot.player.alive) living.push_back({bot.player.id, bot.player.pos});
  }
  const std::vector<stage::PlayerArea> found = stage::update_areas(world.areas, world.query, living);
  for (std::size_t index = 0; index < living.size(); ++index) {
    bot_of(world, living[index].id).player.area = found[index].area;
  }
}

/// If the pack has anchors, enemies can arrive without room for the ring. The longest range decides who is reachable.
stage::AreaRules area_rules(const Pack& pack) {
  stage::AreaRules rules{.ring_inner = pack.anchors.empty() ? pack.arrival.ring.min : Length{0}};
  for (const Kind& kind : pack.kinds) rules.range = greatest(rules.range, pack.roles[kind.role].range.max);
  return rules;
}

} // namespace

void World::gather_party() {
  areas = {.rules = area_rules(pack)};
  for (Bot& bot : bots) spawn_near(*this, bot, stage.start());
  send_party(*this);
}

void move_bots(World& world, Millis elapsed) {
  choose_who_goes_alone(world);
  for (Bot& bot : world.bots) {
    if (!bot.player.alive && now(world) >= bot.respawns_at) respawn(world, bot);
    if (!bot.player.alive) continue;
    if (now(world) >= bot.next_decision) decide(world, bot);
    if (bot.path.done()) continue;
    const Int stride = walking_speed.value * elapsed.value / 1000;
    world.query.walk(bot.path, Length{bot.target ? stride / 2 : stride});
    bot.player.pos = bot.path.pos;
  }
}

void send_party(World& world) {
  if (now(world) >= world.next_areas) find_areas(world);
  input::Party party;
  for (const Bot& bot : world.bots) party.players.push_back(bot.player);
  if (std::ranges::equal(party.players, world.run.snapshot().party, {}, {}, &PartyMember::player)) return;
  send_input(world, std::move(party));
}

} // namespace muster::sim
