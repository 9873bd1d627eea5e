#include "world.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// The most enemies that each kind can split into at once. It searches depth first with an explicit stack, since a
/// chain of splits can be as long as the list of enemies.
std::vector<Int> family_peaks(const Pack& pack) {
  std::vector<Int> peaks(pack.kinds.size(), 0);
  std::vector<KindId> stack = pack.kinds.ids();
  while (!stack.empty()) {
    const KindId kind = stack.back();
    const std::size_t depth = stack.size();
    Int sum = 0;
    for (const KindCount& child : pack.kinds[kind].splits_into) {
      if (peaks[index_of(child.kind)] == 0) stack.push_back(child.kind);
      sum = std::min(sum + child.count * peaks[index_of(child.kind)], limits::population + 1);
    }
    if (stack.size() > depth) continue;
    peaks[index_of(kind)] = std::max<Int>(sum, 1);
    stack.pop_back();
  }
  return peaks;
}

auto place_of(const std::deque<LivingEnemy>& enemies, EnemyId id) {
  return std::partition_point(enemies.begin(), enemies.end(), [id](const LivingEnemy& enemy) { return enemy.id < id; });
}

void close_if_empty(World& world, const Squad& squad) {
  if (squad.pending == 0 && squad.members.empty()) world.squads.erase(squad.id);
}

} // namespace

World first_world(const Pack& pack, DifficultyId difficulty) {
  MeterValues start;
  for (const Meter& meter : pack.meters) start.push_back(meter.start);
  return {.pack = &pack,
          .difficulty = difficulty,
          .peaks = family_peaks(pack),
          .meters = {start, start, start, start},
          .rations = std::vector<RationTaken>(pack.rations.size()),
          .by_label = std::vector<Int>(pack.labels.size(), 0)};
}

Director* find_director(World& world, DirectorId id) {
  const auto found = std::ranges::find(world.directors, id, &Director::id);
  return found == world.directors.end() ? nullptr : &*found;
}

const Director* find_director(const World& world, DirectorId id) {
  const auto found = std::ranges::find(world.directors, id, &Director::id);
  return found == world.directors.end() ? nullptr : &*found;
}

Credits pending_cost(const World& world, DirectorId id) {
  const auto found = world.pending_costs.find(id);
  return found == world.pending_costs.end() ? Credits{} : found->second;
}

Int slots_of(const World& world, KindId kind) {
  return world.pack->population.descendants == Descendants::reserve ? world.peaks[index_of(kind)] : 1;
}

void add_to_counts(World& world, KindId kind, bool in_family, Int count) {
  if (in_family) {
    world.family_slots += world.peaks[index_of(kind)] * count;
  } else {
    world.committed += slots_of(world, kind) * count;
  }
  for (const LabelId label : world.pack->kinds[kind].labels) world.by_label[index_of(label)] += count;
}

std::optional<Rank> rank_of(const World& world, EnemyId id) {
  for (const bool in_family : {false, true}) {
    const std::deque<LivingEnemy>& enemies = in_family ? world.family : world.ordinary;
    const auto place = place_of(enemies, id);
    if (place != enemies.end() && place->id == id) {
      return Rank{in_family, static_cast<std::size_t>(place - enemies.begin())};
    }
  }
  return std::nullopt;
}

const LivingEnemy& enemy_at(const World& world, Rank rank) {
  return (rank.in_family ? world.family : world.ordinary)[rank.index];
}

LivingEnemy* find_enemy(World& world, EnemyId id) {
  const std::optional<Rank> rank = rank_of(world, id);
  if (!rank) return nullptr;
  return &(rank->in_family ? world.family : world.ordinary)[rank->index];
}

const LivingEnemy* find_enemy(const World& world, EnemyId id) {
  const std::optional<Rank> rank = rank_of(world, id);
  return rank ? &enemy_at(world, *rank) : nullptr;
}

void add_enemy(World& world, LivingEnemy enemy, bool in_family) {
  std::deque<LivingEnemy>& enemies = in_family ? world.family : world.ordinary;
  add_to_counts(world, enemy.kind, in_family, 1);
  enemy.squad->members.push_back(enemy.id);
  world.squads[enemy.squad->id] = enemy.squad;
  const auto place = place_of(enemies, enemy.id);
  enemies.insert(place, std::move(enemy));
}

void remove_enemy(World& world, Rank rank) {
  std::deque<LivingEnemy>& enemies = rank.in_family ? world.family : world.ordinary;
  const LivingEnemy& enemy = enemies[rank.index];
  add_to_counts(world, enemy.kind, rank.in_family, -1);
  for (const GuestTie& tie : enemy.ties) std::erase(tie.squad->guests, enemy.id);
  for (const EnemyId ally : enemy.supports) std::erase(find_enemy(world, ally)->supporters, enemy.id);
  for (const EnemyId helper : enemy.supporters) std::erase(find_enemy(world, helper)->supports, enemy.id);
  std::erase(enemy.squad->members, enemy.id);
  close_if_empty(world, *enemy.squad);
  enemies.erase(enemies.begin() + static_cast<std::ptrdiff_t>(rank.index));
}

Squad* find_squad(const World& world, GroupId id) {
  const auto found = world.squads.find(id);
  return found == world.squads.end() ? nullptr : found->second.get();
}

const Role& role_of(const World& world, const LivingEnemy& enemy) {
  return world.pack->roles[world.pack->kinds[enemy.kind].role];
}

const InSight* own_sight(const World& world, const LivingEnemy& enemy, PlayerId player) {
  if (enemy.observation != world.observations || world.now - world.observed_at > world.pack->squads.sight) {
    return nullptr;
  }
  const auto sight = std::ranges::find(enemy.sight, player, &InSight::player);
  return sight == enemy.sight.end() ? nullptr : &*sight;
}

const KnownSighting* known_of(const LivingEnemy& enemy, PlayerId player) {
  const auto seen = std::ranges::find(enemy.known, player, &KnownSighting::player);
  return seen == enemy.known.end() ? nullptr : &*seen;
}

Position region_around(const Pack& pack, Position pos) {
  const Int size = pack.squads.region.value;
  const auto centre = [size](Int value, Int offset) {
    const Int cell = value >= 0 ? value / size : (value - size + 1) / size;
    return std::clamp(cell * size + offset, -limits::coordinate.value, limits::coordinate.value);
  };
  return {centre(pos.x, size / 2), centre(pos.y + size / 2, 0), centre(pos.z, size / 2)};
}

bool under_command(const Pack& pack, const Squad& squad) {
  return pack.tactics.command && !squad.of_boss && (!squad.cue || pack.cues[*squad.cue].objective == Objective::press);
}

Credits paid_for(const Pack& pack, const PendingMember& member) {
  return member.squad->cue || member.squad->summoned ? Credits{} : pack.kinds[member.kind].cost;
}

const PendingMember* find_pending(const World& world, EnemyId id) {
  const auto place = std::ranges::find(world.queue, id, &PendingMember::id);
  return place == world.queue.end() ? nullptr : &*place;
}

void enqueue(World& world, PendingMember member) {
  add_to_counts(world, member.kind, false, 1);
  world.pending_costs[member.squad->director] += paid_for(*world.pack, member);
  world.squads[member.squad->id] = member.squad;
  ++member.squad->pending;
  world.queue.push_back(std::move(member));
}

std::optional<PendingMember> dequeue(World& world, EnemyId id) {
  const auto place = std::ranges::find(world.queue, id, &PendingMember::id);
  if (place == world.queue.end()) return std::nullopt;
  PendingMember member = *place;
  world.queue.erase(place);
  add_to_counts(world, member.kind, false, -1);
  world.pending_costs[member.squad->director] -= paid_for(*world.pack, member);
  --member.squad->pending;
  close_if_empty(world, *member.squad);
  if (world.request && world.request->member == id) world.request.reset();
  return member;
}

Int alive(const World& world) { return std::ssize(world.ordinary) + std::ssize(world.family); }

const Player* living_player(const World& world, PlayerId id) {
  for (const Player& player : world.party) {
    if (player.id == id && player.alive) return &player;
  }
  return nullptr;
}

bool anyone_lives(const World& world) { return std::ranges::any_of(world.party, &Player::alive); }

bool anyone_reachable(const World& world) {
  return std::ranges::any_of(world.party, [](const Player& player) { return player.alive && player.area; });
}

bool anyone_lives_in(const World& world, AreaId area) {
  return std::ranges::any_of(world.party, [area](const Player& player) { return player.alive && player.area == area; });
}

const Boss* boss_of(const World& world) {
  if (!world.stage) return nullptr;
  const std::optional<Boss>& boss = world.pack->stages[*world.stage].boss;
  return boss ? &*boss : nullptr;
}

bool entry_window_is_open(const World& world) {
  return world.boss_entry && world.now - world.boss_entry->at <= boss_of(world)->entry_burst.window;
}

std::optional<Millis> held_until(const World& world) {
  if (!entry_window_is_open(world)) return std::nullopt;
  const EntryBurst& burst = boss_of(world)->entry_burst;
  const bool is_held = world.family.empty() ? burst.outlast_boss : world.boss_entry->phase.has_value();
  return is_held ? std::optional(world.boss_entry->at + burst.window) : std::nullopt;
}

} // namespace muster::properties
