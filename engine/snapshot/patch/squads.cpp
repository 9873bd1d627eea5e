// Squads: their anchors, command, routes, ties and support. What an enemy knows is never touched.
#include "carry.hpp"

#include "rules/spawning/roster.hpp"
#include "rules/squads/support.hpp"

namespace muster::engine::patch {
namespace {

/// A group that still arrives, or is a cue's, takes the anchor that the new pack would give it.
void carry_anchor(Carry& carry, Group& group) {
  const Pack& pack = carry.pack;
  Snapshot& state = carry.state;
  const std::string before = group.anchor ? row_for(carry.legend.anchors, *group.anchor).name : "";
  group.anchor = pack.anchors.find(before);
  const DirectorState* payer = find_director(state, group.director);
  if (group.cue) {
    group.anchor = pack.cues[*group.cue].anchor;
  } else if (!group.summoned && group.members > std::ssize(group.squad) && payer != nullptr && payer->profile) {
    group.anchor = pack.profiles[*payer->profile].anchor;
  } else {
    return;
  }
  const std::string after = name_in(pack.anchors, group.anchor);
  if (before == after) return;
  const auto place = [](const std::string& anchor) { return anchor.empty() ? "the ring" : "anchor " + ticked(anchor); };
  carry.changes.push_back({ChangeSort::anchor_changed, number_of(group.id), after, 0, 0,
                           numbered("group", group.id) + " goes from " + place(before) + " to " + place(after)});
  if (!state.queue.empty() && state.queue.front().body.group == group.id) void_request(carry, "its anchor has changed");
}

void carry_command(Carry& carry, Group& group) {
  const bool presses = !group.cue || carry.pack.cues[*group.cue].objective == Objective::press;
  if (!group.manoeuvre || (carry.pack.tactics.command && presses)) return;
  group.manoeuvre.reset();
  carry.changes.push_back({.what = ChangeSort::command_ended,
                           .id = number_of(group.id),
                           .text = numbered("group", group.id) + " is no longer under command"});
}

void carry_route(Carry& carry, Enemy& enemy) {
  const std::optional<CueId> cue = rules::group_of(carry.state, enemy.body.group).cue;
  const Int points = cue && carry.pack.cues[*cue].patrol ? std::ssize(carry.pack.cues[*cue].patrol->route) : 0;
  if (enemy.patrol.point < points || enemy.patrol == PatrolProgress{}) return;
  carry.changes.push_back({ChangeSort::patrol_restarted, number_of(enemy.body.id),
                           carry.pack.kinds[enemy.body.kind].name, enemy.patrol.point, 0,
                           numbered("enemy", enemy.body.id) + " loses its place on a route that is shorter, or gone"});
  enemy.patrol = {};
}

void carry_ties(Carry& carry, Enemy& enemy) {
  const Kind& kind = carry.pack.kinds[enemy.body.kind];
  const std::optional<Cooperation>& cooperate = carry.pack.roles[kind.role].cooperate;
  for (; std::ssize(enemy.ties) > (kind.elite && cooperate ? cooperate->partners : 0); enemy.ties.pop_back()) {
    const GroupId joined = enemy.ties.back().group;
    if (Group* group = rules::find_group(carry.state, joined)) std::erase(group->guests, enemy.body.id);
    carry.changes.push_back({ChangeSort::tie_ended, number_of(enemy.body.id), kind.name, number_of(joined), 0,
                             numbered("enemy", enemy.body.id) + " leaves " + numbered("group", joined) +
                                 ": it now joins fewer squads, or none"});
  }
}

/// Whether the new pack allows the link, beside those of the two enemies that started before it.
bool may_go_on(const rules::Turn& turn, const Enemy& supporter, const Enemy& ally, Int earlier_targets) {
  const Role& role = rules::role_of(turn, supporter);
  const auto has_this_role = [&](EnemyId id) {
    return &rules::role_of(turn, *rules::find_enemy(turn.state, id)) == &role;
  };
  const auto own_link = std::ranges::find(ally.supported_by, supporter.body.id);
  return role.stance == Stance::support && rules::can_support(turn, role, ally) &&
         earlier_targets < role.support.targets &&
         std::count_if(ally.supported_by.begin(), own_link, has_this_role) < role.support.stacks;
}

void carry_support(Carry& carry, Enemy& supporter) {
  const Rolls no_rolls;
  Events no_events;
  const rules::Turn turn{carry.pack, no_rolls, carry.state, no_events};
  std::vector<EnemyId> kept;
  for (const EnemyId id : supporter.supports) {
    Enemy& ally = *rules::find_enemy(carry.state, id);
    if (may_go_on(turn, supporter, ally, std::ssize(kept))) {
      kept.push_back(id);
      continue;
    }
    std::erase(ally.supported_by, supporter.body.id);
    carry.changes.push_back({ChangeSort::support_ended, number_of(supporter.body.id),
                             rules::kind_of(turn, supporter).name, number_of(id), 0,
                             numbered("enemy", supporter.body.id) + " stops supporting " + numbered("enemy", id) +
                                 ": its role no longer allows it"});
  }
  supporter.supports = std::move(kept);
}

} // namespace

void carry_squads(Carry& carry) {
  Snapshot& state = carry.state;
  // As at a death, the links of a despawned enemy end without a report of their own.
  const auto is_gone = [&](EnemyId id) { return rules::find_enemy(state, id) == nullptr; };
  for (Enemy& enemy : state.enemies) {
    std::erase_if(enemy.supports, is_gone);
    std::erase_if(enemy.supported_by, is_gone);
  }
  for (Group& group : state.groups) {
    std::erase_if(group.guests, is_gone);
    carry_anchor(carry, group);
    carry_command(carry, group);
  }
  for (Enemy& enemy : state.enemies) {
    carry_route(carry, enemy);
    carry_ties(carry, enemy);
    carry_support(carry, enemy);
  }
  rules::wake_squads(state);
}

} // namespace muster::engine::patch
