#include "largest_group.hpp"

#include "rules/offer.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace muster::content::resolve {
namespace {

/// What a group may still take.
struct Room {
  Int members = 0;
  Int slots = 0;
  Credits credits;
};

Int affordable(Credits credits, Credits cost) {
  return cost.value == 0 ? limits::population : credits.value / cost.value;
}

/// The most of one kind that the room and `max_alive` allow.
Int most_of(const Pack& pack, const Kind& kind, Room room) {
  Int most = std::min({room.members, room.slots / kind.slots, affordable(room.credits, kind.cost)});
  for (const std::size_t rule : kind.max_alive) most = std::min(most, pack.population.max_alive[rule].most);
  return most;
}

Int single_size(const Pack& pack, const PoolEntry& entry, Room room) {
  room.members = entry.group_size.max;
  const Int most = most_of(pack, pack.kinds[entry.kind], room);
  return most >= entry.group_size.min ? most : 0;
}

Int template_size(const Pack& pack, const Template& premade, Room room) {
  Bodies<Int> bodies;
  std::map<std::size_t, Int> counted;
  for (const KindCount& member : premade.members) {
    const Kind& kind = pack.kinds[member.kind];
    bodies = bodies + Bodies<Int>{member.count, member.count * kind.slots};
    for (const std::size_t rule : kind.max_alive) {
      counted[rule] += member.count;
      if (counted[rule] > pack.population.max_alive[rule].most) return 0;
    }
  }
  return bodies.slots <= room.slots ? bodies.count : 0;
}

struct Candidate {
  const Kind* kind = nullptr;
  Int most_from_here = 0; ///< of this and all later candidates together
};

/// Cheapest first. Among kinds that the rules treat alike, a dearer one counts only if it takes fewer slots.
std::vector<Candidate> candidates_of(const Pack& pack, std::vector<KindId> kinds, Room room) {
  std::ranges::sort(kinds, {},
                    [&](KindId id) { return std::tuple(pack.kinds[id].cost.value, pack.kinds[id].slots, id); });
  kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
  std::map<std::vector<std::size_t>, Int> fewest_slots;
  std::vector<Candidate> candidates;
  for (const KindId id : kinds) {
    const Kind& kind = pack.kinds[id];
    std::vector<std::size_t> rules = kind.max_alive;
    Int most = most_of(pack, kind, room);
    for (const auto& [rule, sides] : kind.exclusions) {
      rules.push_back(pack.population.max_alive.size() + 4 * rule + index_of(2 * sides.first + sides.second));
      if (!admits(sides, sides)) most = std::min<Int>(most, 1);
    }
    Int& fewest = fewest_slots.try_emplace(rules, kind.slots + 1).first->second;
    if (most == 0 || kind.slots >= fewest) continue;
    fewest = kind.slots;
    candidates.push_back({&kind, most});
  }
  for (std::size_t index = candidates.size(); index > 1; --index) {
    candidates[index - 2].most_from_here += candidates[index - 1].most_from_here;
  }
  return candidates;
}

/// A procedural group in the making.
struct Group {
  Room room;
  std::vector<Int> counted;      ///< by rule of `max_alive`
  std::vector<Sides<Int>> sides; ///< by exclusion
};

bool can_join(const Pack& pack, const Group& group, const Kind& kind) {
  const auto below_most = [&](std::size_t rule) { return group.counted[rule] < pack.population.max_alive[rule].most; };
  const auto admitted = [&](const ExclusionPart& part) { return admits(group.sides[part.rule], part.sides); };
  return kind.cost <= group.room.credits && kind.slots <= group.room.slots &&
         std::ranges::all_of(kind.max_alive, below_most) && std::ranges::all_of(kind.exclusions, admitted);
}

/// `count` is 1 to add a member and -1 to take it back.
void change(Group& group, const Kind& kind, Int count) {
  group.room = {group.room.members - count, group.room.slots - kind.slots * count,
                group.room.credits - kind.cost * count};
  for (const std::size_t rule : kind.max_alive) group.counted[rule] += count;
  for (const auto& [rule, sides] : kind.exclusions) {
    group.sides[rule] = joined_by(group.sides[rule], {sides.first * count, sides.second * count});
  }
}

/// Branch and bound. Any part of a legal group is legal, so the order of the draw does not matter.
Int procedural_size(const Pack& pack, const std::vector<Candidate>& candidates, Room room, Int steps) {
  Int fewest_slots = limits::population;
  for (const Candidate& candidate : candidates) fewest_slots = std::min(fewest_slots, candidate.kind->slots);
  const auto most_more = [&](std::size_t from, Room left) -> Int {
    if (from == candidates.size()) return 0;
    return std::min({left.members, left.slots / fewest_slots, affordable(left.credits, candidates[from].kind->cost),
                     candidates[from].most_from_here});
  };
  Group group{room, std::vector<Int>(pack.population.max_alive.size()), std::vector<Sides<Int>>(pack.exclude.size())};
  std::vector<std::size_t> members;
  Int best = 0;
  for (std::size_t next = 0; steps > 0; --steps) {
    if (std::ssize(members) + most_more(next, group.room) <= best) {
      if (members.empty()) return best;
      change(group, *candidates[members.back()].kind, -1);
      next = members.back() + 1;
      members.pop_back();
      continue;
    }
    const Kind& kind = *candidates[next].kind;
    steps -= std::ssize(kind.max_alive) + std::ssize(kind.exclusions);
    if (!can_join(pack, group, kind)) {
      ++next;
      continue;
    }
    change(group, kind, 1);
    members.push_back(next);
    best = std::max<Int>(best, std::ssize(members));
  }
  return most_more(0, room);
}

} // namespace

Int largest_group(const Pack& pack, const Profile& profile, Int steps) {
  const Int slots = std::min(profile.limit, pack.population.hard_cap - pack.population.boss_slots);
  if (slots <= 0) return 0;
  const Room room{profile.group_size.max, slots, profile.ceiling};
  Int largest = 0;
  std::vector<KindId> mixable;
  for (std::size_t index = 0; index < profile.pool.size(); ++index) {
    const PoolEntry& entry = profile.pool[index];
    if (offerable(pack, profile, {Mode::single, index})) largest = std::max(largest, single_size(pack, entry, room));
    if (offerable(pack, profile, {Mode::procedural, index})) mixable.push_back(entry.kind);
  }
  for (std::size_t index = 0; index < profile.templates.size(); ++index) {
    if (!offerable(pack, profile, {Mode::premade, index})) continue;
    largest = std::max(largest, template_size(pack, pack.templates[profile.templates[index]], room));
  }
  const Int mixed = procedural_size(pack, candidates_of(pack, mixable, room), room, steps);
  return mixed >= profile.group_size.min ? std::max(largest, mixed) : largest;
}

} // namespace muster::content::resolve
