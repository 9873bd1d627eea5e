// Support: a supporter must be past its reaction window, see the ally itself, and keep within its role's limits.
#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool is_in_reach(const World& world, const LivingEnemy& supporter, const LivingEnemy& ally) {
  const bool hidden =
      supporter.observation == world.observations && std::ranges::count(supporter.unseen_allies, ally.id) > 0;
  return !hidden && distance_squared(supporter.pos, ally.pos) <= squared(role_of(world, supporter).support.range);
}

bool may_start(const World& world, const LivingEnemy& supporter, const LivingEnemy& ally) {
  const Role& role = role_of(world, supporter);
  const auto has_the_role = [&](EnemyId id) { return &role_of(world, *find_enemy(world, id)) == &role; };
  return role.stance == Stance::support && supporter.id != ally.id && can_support(world, supporter, ally) &&
         is_in_reach(world, supporter, ally) && std::ssize(supporter.supports) < role.support.targets &&
         std::ranges::count(supporter.supports, ally.id) == 0 &&
         std::ranges::count_if(ally.supporters, has_the_role) < role.support.stacks;
}

} // namespace

bool can_support(const World& world, const LivingEnemy& supporter, const LivingEnemy& ally) {
  const std::optional<std::vector<LabelId>>& labels = role_of(world, supporter).support.allies;
  if (!labels) return role_of(world, ally).stance != Stance::support;
  return std::ranges::any_of(*labels, [&](LabelId label) { return carries_label(*world.pack, ally.kind, label); });
}

void judge(LineCheck& check, const event::SupportStarted& started) {
  World& world = check.world;
  LivingEnemy* supporter = find_enemy(world, started.id);
  LivingEnemy* ally = find_enemy(world, started.ally);
  if (supporter == nullptr || ally == nullptr || !may_start(world, *supporter, *ally)) {
    breach(check, Guarantee::own_sight, "enemy {} supports enemy {} out of its view or beyond its role's limits",
           number_of(started.id), number_of(started.ally));
    return;
  }
  if (world.now + world.leeway.time < supporter->ready_at) {
    breach(check, Guarantee::reaction_window, "enemy {} gives support inside its window", number_of(started.id));
  }
  supporter->supports.push_back(ally->id);
  ally->supporters.push_back(supporter->id);
  reached(check, Situation::support);
}

void judge(LineCheck& check, const event::SupportEnded& ended) {
  World& world = check.world;
  LivingEnemy* supporter = find_enemy(world, ended.id);
  LivingEnemy* ally = find_enemy(world, ended.ally);
  const bool was_given = supporter != nullptr && ally != nullptr && std::erase(supporter->supports, ally->id) > 0;
  if (was_given) std::erase(ally->supporters, supporter->id);
  if (was_given && !is_in_reach(world, *supporter, *ally)) return;
  breach(check, Guarantee::own_sight, "enemy {} ends its support of enemy {} without cause", number_of(ended.id),
         number_of(ended.ally));
}

} // namespace muster::properties
