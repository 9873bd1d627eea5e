#include "world.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Depth first on a stack of its own, since a chain of splits can be as long as the list of enemies.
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

auto place_of(const std::deque<Body>& bodies, EnemyId id) {
  return std::partition_point(bodies.begin(), bodies.end(), [id](const Body& body) { return body.id < id; });
}

auto place_of(const std::deque<Unborn>& queue, EnemyId id) {
  return std::find_if(queue.begin(), queue.end(), [id](const Unborn& member) { return member.id == id; });
}

template <class Test> bool any_living(const World& world, Test test) {
  return std::any_of(world.party.begin(), world.party.end(),
                     [&](const Connected& one) { return one.player.alive && test(one.player); });
}

} // namespace

World first_world(const Pack& pack, DifficultyId difficulty) {
  return {.pack = &pack,
          .difficulty = difficulty,
          .peaks = family_peaks(pack),
          .by_label = std::vector<Int>(pack.labels.size(), 0)};
}

Int slots_of(const World& world, KindId kind) {
  return world.pack->population.descendants == Descendants::reserve ? world.peaks[index_of(kind)] : 1;
}

void tally(World& world, KindId kind, bool in_family, Int count) {
  if (in_family) {
    world.family_slots += world.peaks[index_of(kind)] * count;
  } else {
    world.committed += slots_of(world, kind) * count;
  }
  for (const LabelId label : world.pack->kinds[kind].labels) world.by_label[index_of(label)] += count;
}

std::optional<Rank> rank_of(const World& world, EnemyId id) {
  for (const bool in_family : {false, true}) {
    const std::deque<Body>& bodies = in_family ? world.family : world.ordinary;
    const auto place = place_of(bodies, id);
    if (place != bodies.end() && place->id == id) {
      return Rank{in_family, static_cast<std::size_t>(place - bodies.begin())};
    }
  }
  return std::nullopt;
}

const Body& body_at(const World& world, Rank rank) {
  return (rank.in_family ? world.family : world.ordinary)[rank.index];
}

Body* find_body(World& world, EnemyId id) {
  const std::optional<Rank> rank = rank_of(world, id);
  if (!rank) return nullptr;
  return &(rank->in_family ? world.family : world.ordinary)[rank->index];
}

void add_body(World& world, Body body, bool in_family) {
  std::deque<Body>& bodies = in_family ? world.family : world.ordinary;
  tally(world, body.kind, in_family, 1);
  const auto place = place_of(bodies, body.id);
  bodies.insert(place, std::move(body));
}

void remove_body(World& world, Rank rank) {
  std::deque<Body>& bodies = rank.in_family ? world.family : world.ordinary;
  tally(world, bodies[rank.index].kind, rank.in_family, -1);
  bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(rank.index));
}

const Unborn* find_unborn(const World& world, EnemyId id) {
  const auto place = place_of(world.queue, id);
  return place == world.queue.end() ? nullptr : &*place;
}

void enqueue(World& world, Unborn member) {
  tally(world, member.kind, false, 1);
  world.pending_cost += world.pack->kinds[member.kind].cost;
  ++member.squad->pending;
  world.queue.push_back(std::move(member));
}

std::optional<Unborn> dequeue(World& world, EnemyId id) {
  const auto place = place_of(world.queue, id);
  if (place == world.queue.end()) return std::nullopt;
  Unborn member = *place;
  world.queue.erase(place);
  tally(world, member.kind, false, -1);
  world.pending_cost -= world.pack->kinds[member.kind].cost;
  --member.squad->pending;
  if (world.request && world.request->member == id) world.request.reset();
  return member;
}

Int alive(const World& world) { return std::ssize(world.ordinary) + std::ssize(world.family); }

const Player* living_player(const World& world, PlayerId id) {
  for (const Connected& one : world.party) {
    if (one.player.id == id && one.player.alive) return &one.player;
  }
  return nullptr;
}

bool anyone_lives(const World& world) {
  return any_living(world, [](const Player&) { return true; });
}

bool anyone_reachable(const World& world) {
  return any_living(world, [](const Player& player) { return player.area.has_value(); });
}

bool anyone_lives_in(const World& world, AreaId area) {
  return any_living(world, [area](const Player& player) { return player.area == area; });
}

const Boss* boss_of(const World& world) {
  if (!world.stage) return nullptr;
  const std::optional<Boss>& boss = world.pack->stages[*world.stage].boss;
  return boss ? &*boss : nullptr;
}

} // namespace muster::properties
