#include "largest_group.hpp"

#include "rules/groups.hpp"
#include "rules/offer.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace muster::content::resolve {
namespace {

/// The kinds that may join a procedural group, the cheapest first.
struct Candidates {
  std::vector<KindId> kinds;
  std::vector<Int> most_from; ///< for each, the most members that it and all later kinds can give together
};

/// Among kinds that the rules treat alike, a dearer one is a candidate only if it takes fewer slots.
Candidates candidates_of(const Pack& pack, std::vector<KindId> kinds, const Room& room, Int largest_size) {
  std::ranges::sort(kinds, {},
                    [&](KindId id) { return std::tuple(pack.kinds[id].cost.value, pack.kinds[id].slots, id); });
  kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
  std::map<std::vector<std::size_t>, Int> fewest_slots;
  Candidates candidates;
  for (const KindId id : kinds) {
    const Kind& kind = pack.kinds[id];
    std::vector<std::size_t> rules = kind.max_alive;
    Int most = most_that_fit(pack, room, kind, largest_size);
    for (const auto& [rule, sides] : kind.exclusions) {
      rules.push_back(pack.population.max_alive.size() + 4 * rule + index_of(2 * sides.first + sides.second));
      if (!admits(sides, sides)) most = std::min<Int>(most, 1);
    }
    Int& fewest = fewest_slots.try_emplace(rules, kind.slots + 1).first->second;
    if (most == 0 || kind.slots >= fewest) continue;
    fewest = kind.slots;
    candidates.kinds.push_back(id);
    candidates.most_from.push_back(most);
  }
  for (std::size_t index = candidates.kinds.size(); index > 1; --index) {
    candidates.most_from[index - 2] += candidates.most_from[index - 1];
  }
  return candidates;
}

/// A branch-and-bound search. Its count of steps decides the default of a large pack, and so that pack's hash.
Int procedural_size(const Pack& pack, const Candidates& candidates, const Room& room, Int largest_size, Int steps) {
  const std::vector<KindId>& kinds = candidates.kinds;
  Int fewest_slots = limits::population;
  for (const KindId id : kinds) fewest_slots = std::min(fewest_slots, pack.kinds[id].slots);
  // An upper bound on how many more can join a group of that price, from the candidates at `from` and later.
  const auto most_more = [&](std::size_t from, const Price<Int>& price) -> Int {
    if (from == kinds.size()) return 0;
    const Int cost = pack.kinds[kinds[from]].cost.value;
    return std::min({largest_size - price.bodies.count, (room.slots - price.bodies.slots) / fewest_slots,
                     cost == 0 ? limits::population : (room.credits - price.cost).value / cost,
                     candidates.most_from[from]});
  };

  Draft draft(pack, room);
  Int best = 0;
  const auto next_from = [&](std::size_t from) -> std::optional<std::size_t> {
    if (steps-- <= 0) {
      best = most_more(0, {});
      return std::nullopt;
    }
    if (draft.size() + most_more(from, draft.demand().price) <= best) return kinds.size();
    steps -= std::ssize(pack.kinds[kinds[from]].max_alive) + std::ssize(pack.kinds[kinds[from]].exclusions);
    return from;
  };
  for_each_group(draft, kinds, next_from, [&](std::size_t /*joined*/) {
    best = std::max(best, draft.size());
    return true;
  });
  return best;
}

/// A promoted kind may take fewer slots than the entry's own, or escape its `max_alive`.
Int single_size(const Pack& pack, const PoolEntry& entry, const Room& room) {
  Int most = most_that_fit(pack, room, pack.kinds[entry.kind], entry.group_size.max);
  for (const Promotion& promotion : entry.promotions)
    most = std::max(most, most_that_fit(pack, room, pack.kinds[promotion.kind], entry.group_size.max));
  return most >= entry.group_size.min ? most : 0;
}

} // namespace

Int largest_group(const Pack& pack, const Profile& profile, Int steps) {
  const Room room = empty_room(pack, profile);
  Int largest = 0;
  std::vector<KindId> mixable;
  for (std::size_t index = 0; index < profile.pool.size(); ++index) {
    const PoolEntry& entry = profile.pool[index];
    if (offerable(pack, profile, {Mode::procedural, index})) mixable.push_back(entry.kind);
    if (offerable(pack, profile, {Mode::single, index})) largest = std::max(largest, single_size(pack, entry, room));
  }
  for (std::size_t index = 0; index < profile.templates.size(); ++index) {
    if (!offerable(pack, profile, {Mode::premade, index})) continue;
    const Demand demand = demand_of(pack, pack.templates[profile.templates[index]].members);
    if (!misfit(pack, room, demand)) largest = std::max(largest, demand.price.bodies.count);
  }
  const Int size = profile.group_size.max;
  const Int mixed = procedural_size(pack, candidates_of(pack, mixable, room, size), room, size, steps);
  return mixed >= profile.group_size.min ? std::max(largest, mixed) : largest;
}

} // namespace muster::content::resolve
