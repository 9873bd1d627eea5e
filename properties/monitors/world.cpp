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

void close_if_empty(World& world, const Squad& squad) {
  if (squad.pending == 0 && squad.members.empty()) world.squads.erase(squad.id);
}

} // namespace

World first_world(const Pack& pack, DifficultyId difficulty) {
  Readings start;
  for (const Meter& meter : pack.meters) start.push_back(meter.start);
  return {.pack = &pack,
          .difficulty = difficulty,
          .peaks = family_peaks(pack),
          .meters = {start, start, start, start},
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

const Body* find_body(const World& world, EnemyId id) {
  const std::optional<Rank> rank = rank_of(world, id);
  return rank ? &body_at(world, *rank) : nullptr;
}

void add_body(World& world, Body body, bool in_family) {
  std::deque<Body>& bodies = in_family ? world.family : world.ordinary;
  tally(world, body.kind, in_family, 1);
  body.squad->members.push_back(body.id);
  world.squads[body.squad->id] = body.squad;
  const auto place = place_of(bodies, body.id);
  bodies.insert(place, std::move(body));
}

void remove_body(World& world, Rank rank) {
  std::deque<Body>& bodies = rank.in_family ? world.family : world.ordinary;
  const Body& body = bodies[rank.index];
  tally(world, body.kind, rank.in_family, -1);
  for (const Membership& tie : body.ties) std::erase(tie.pack->guests, body.id);
  for (const EnemyId ally : body.supports) std::erase(find_body(world, ally)->supporters, body.id);
  for (const EnemyId helper : body.supporters) std::erase(find_body(world, helper)->supports, body.id);
  std::erase(body.squad->members, body.id);
  close_if_empty(world, *body.squad);
  bodies.erase(bodies.begin() + static_cast<std::ptrdiff_t>(rank.index));
}

Squad* find_squad(const World& world, GroupId id) {
  const auto found = world.squads.find(id);
  return found == world.squads.end() ? nullptr : found->second.get();
}

const Role& role_of(const World& world, const Body& body) {
  return world.pack->roles[world.pack->kinds[body.kind].role];
}

const InSight* own_sight(const World& world, const Body& body, PlayerId player) {
  if (body.observation != world.observations || world.now - world.observed_at > world.pack->squads.sight) {
    return nullptr;
  }
  const auto sight = std::ranges::find(body.sight, player, &InSight::player);
  return sight == body.sight.end() ? nullptr : &*sight;
}

const Seen* known_of(const Body& body, PlayerId player) {
  const auto seen = std::ranges::find(body.known, player, &Seen::player);
  return seen == body.known.end() ? nullptr : &*seen;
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

Credits price_of(const Pack& pack, const Unborn& member) {
  return member.squad->cue ? Credits{} : pack.kinds[member.kind].cost;
}

const Unborn* find_unborn(const World& world, EnemyId id) {
  const auto place = place_of(world.queue, id);
  return place == world.queue.end() ? nullptr : &*place;
}

void enqueue(World& world, Unborn member) {
  tally(world, member.kind, false, 1);
  world.pending_cost += price_of(*world.pack, member);
  world.squads[member.squad->id] = member.squad;
  ++member.squad->pending;
  world.queue.push_back(std::move(member));
}

std::optional<Unborn> dequeue(World& world, EnemyId id) {
  const auto place = place_of(world.queue, id);
  if (place == world.queue.end()) return std::nullopt;
  Unborn member = *place;
  world.queue.erase(place);
  tally(world, member.kind, false, -1);
  world.pending_cost -= price_of(*world.pack, member);
  --member.squad->pending;
  close_if_empty(world, *member.squad);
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
