#include "support.hpp"

#include "../spawning/roster.hpp"
#include "neighbours.hpp"
#include "squads.hpp"

#include <utility>

namespace muster::rules {
namespace {

bool is_in_view(const Enemy& supporter, const Enemy& ally) {
  return std::ranges::count(supporter.unseen_allies, ally.body.id) == 0;
}

void end_links(Turn& turn, Enemy& supporter, const Support& rules) {
  for (auto id = supporter.supports.begin(); id != supporter.supports.end();) {
    Enemy& ally = *find_enemy(turn.state, *id);
    if (within(supporter.pos, ally.pos, rules.range) && is_in_view(supporter, ally)) {
      ++id;
      continue;
    }
    std::erase(ally.supported_by, supporter.body.id);
    turn.events.emplace_back(event::SupportEnded{supporter.body.id, ally.body.id});
    id = supporter.supports.erase(id);
  }
}

void start_links(Turn& turn, Neighbours& neighbours, Enemy& supporter, const Role& role) {
  const auto has_this_role = [&](EnemyId id) { return &role_of(turn, *find_enemy(turn.state, id)) == &role; };
  const auto wants_help = [&](const Enemy& ally) {
    return can_support(turn, role, ally) && is_in_view(supporter, ally) &&
           std::ranges::count(supporter.supports, ally.body.id) == 0 &&
           std::ranges::count_if(ally.supported_by, has_this_role) < role.support.stacks;
  };
  while (std::ssize(supporter.supports) < role.support.targets) {
    Enemy* ally = nearest(turn.state, neighbours, supporter, role.support.range, wants_help);
    if (ally == nullptr) return;
    supporter.supports.push_back(ally->body.id);
    ally->supported_by.push_back(supporter.body.id);
    turn.events.emplace_back(event::SupportStarted{supporter.body.id, ally->body.id});
  }
}

} // namespace

bool can_support(const Turn& turn, const Role& role, const Enemy& ally) {
  if (!role.support.allies) return role_of(turn, ally).stance != Stance::support;
  return std::ranges::any_of(*role.support.allies,
                             [&](LabelId label) { return has_label(kind_of(turn, ally), label); });
}

void give_support(Turn& turn) {
  Neighbours neighbours;
  for (Enemy& enemy : turn.state.enemies) {
    const Role& role = role_of(turn, enemy);
    if (role.stance != Stance::support || !is_time(turn, enemy.ready_at)) continue;
    end_links(turn, enemy, role.support);
    start_links(turn, neighbours, enemy, role);
  }
}

const Enemy* ally_to_escort(Turn& turn, const Enemy& supporter) {
  const Role& role = role_of(turn, supporter);
  // Two supporters that stayed with each other would go nowhere.
  const auto is_worth_following = [&](const Enemy& ally) {
    return role_of(turn, ally).stance != Stance::support && can_support(turn, role, ally) && can_reach(supporter, ally);
  };
  for (const EnemyId id : supporter.supports) {
    if (const Enemy* ally = find_enemy(turn.state, id); is_worth_following(*ally)) return ally;
  }

  const Enemy* best = nullptr;
  const auto rank = [&](const Enemy& ally) {
    return std::pair(distance_squared(ally.pos, supporter.pos), ally.body.id);
  };
  const auto consider = [&](GroupId group) {
    for (const EnemyId id : group_of(turn.state, group).squad) {
      const Enemy& ally = *find_enemy(turn.state, id);
      if (is_worth_following(ally) && (best == nullptr || rank(ally) < rank(*best))) best = &ally;
    }
  };
  consider(supporter.body.group);
  for (const Tie& tie : supporter.ties) consider(tie.group);
  return best;
}

} // namespace muster::rules
