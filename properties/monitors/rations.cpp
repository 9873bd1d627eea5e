// Records which rations a purchase or a summon has taken.
#include "line_check.hpp"

#include <algorithm>
#include <set>

namespace muster::properties {
namespace {

/// The rations of the pool entries that a follower of that kind could have come from. An entry may have none.
std::set<std::optional<RationId>> rations_behind(const World& world, const Director& director, KindId kind) {
  const std::vector<PoolEntry>& pool = active_profile(world, director).pool;
  std::set<std::optional<RationId>> found;
  for (std::size_t index = 0; index < pool.size(); ++index) {
    if (pool[index].kind != kind || !on_offer(world, director, {Mode::procedural, index})) continue;
    if (has_ration_left(world, pool[index].ration, Certainty::possibly)) found.insert(pool[index].ration);
  }
  return found;
}

} // namespace

void take_ration(World& world, RationId id) {
  RationTaken& taken = world.rations[index_of(id)];
  const Millis end = world.now + world.pack->rations[id].cooldown;
  taken = {{end, end}, {taken.times.min + 1, taken.times.max + 1}};
}

void take_rations(World& world, const Director& director, Choice choice, Members members) {
  if (world.rations.empty()) return;
  std::set<std::optional<RationId>> surely{ration_for(world, director, choice)};
  std::set<std::optional<RationId>> possibly;
  for (std::size_t follower = 1; choice.mode == Mode::procedural && follower < members.size(); ++follower) {
    std::set<std::optional<RationId>> behind = rations_behind(world, director, members[follower].kind);
    (behind.size() == 1 ? surely : possibly).merge(behind);
  }
  for (const std::optional<RationId> id : surely) {
    if (id) take_ration(world, *id);
  }
  for (const std::optional<RationId> id : possibly) {
    if (!id || surely.contains(id)) continue;
    RationTaken& taken = world.rations[index_of(*id)];
    taken.cools_until.max = world.now + world.pack->rations[*id].cooldown;
    ++taken.times.max;
  }
}

} // namespace muster::properties
