// Roaming elites: joining a nearby squad, and leaving it.
#include "neighbours.hpp"
#include "squads.hpp"

#include "../spawning/roster.hpp"
#include "support.hpp"

namespace muster::rules {
namespace {

/// Whether the member makes its squad worth joining: it is no elite and, if the elite is a supporter, can be supported.
bool is_useful(const Turn& turn, const Enemy& elite, const Enemy& member) {
  if (kind_of(turn, member).elite) return false;
  const Role& role = role_of(turn, elite);
  return role.stance != Stance::support || can_support(turn, role, member);
}

std::optional<PartingReason> reason_to_part(Turn& turn, const Enemy& elite, const Cooperation& rules, const Tie& tie) {
  const Group* joined = find_group(turn.state, tie.group);
  if (joined == nullptr) return PartingReason::pack_gone;
  PartingReason reason = PartingReason::pack_gone;
  for (const EnemyId id : joined->squad) {
    const Enemy& member = *find_enemy(turn.state, id);
    if (!is_useful(turn, elite, member)) continue;
    if (can_reach(elite, member) && within(elite.pos, member.pos, rules.leave)) return std::nullopt;
    if (reason != PartingReason::too_far) {
      reason = can_reach(elite, member) ? PartingReason::too_far : PartingReason::unreachable;
    }
  }
  if (reason != PartingReason::pack_gone && !is_time(turn, tie.since + rules.dwell)) return std::nullopt;
  return reason;
}

void leave_squads(Turn& turn, Enemy& elite, const Cooperation& rules) {
  for (auto tie = elite.ties.begin(); tie != elite.ties.end();) {
    const std::optional<PartingReason> reason = reason_to_part(turn, elite, rules, *tie);
    if (!reason) {
      ++tie;
      continue;
    }
    if (Group* joined = find_group(turn.state, tie->group)) std::erase(joined->guests, elite.body.id);
    turn.events.emplace_back(event::Left{elite.body.id, tie->group, *reason});
    tie = elite.ties.erase(tie);
  }
}

void join_squads(Turn& turn, Neighbours& neighbours, Enemy& elite, const Cooperation& rules) {
  const auto invites = [&](const Enemy& member) {
    return member.body.group != elite.body.group && can_reach(elite, member) && is_useful(turn, elite, member) &&
           std::ranges::count(elite.ties, member.body.group, &Tie::group) == 0;
  };
  while (std::ssize(elite.ties) < rules.partners) {
    const Enemy* member = nearest(turn.state, neighbours, elite, rules.join, invites);
    if (member == nullptr) return;
    Group& joined = group_of(turn.state, member->body.group);
    joined.guests.insert(std::ranges::lower_bound(joined.guests, elite.body.id), elite.body.id);
    joined.has_news = true;
    elite.ties.push_back({joined.id, now(turn)});
    turn.events.emplace_back(event::Joined{elite.body.id, joined.id});
  }
}

} // namespace

void cooperate(Turn& turn) {
  Neighbours neighbours{.leaves_out = [&](const Enemy& enemy) { return kind_of(turn, enemy).elite; }};
  for (Enemy& enemy : turn.state.enemies) {
    if (!kind_of(turn, enemy).elite) continue;
    if (const std::optional<Cooperation>& rules = role_of(turn, enemy).cooperate) {
      leave_squads(turn, enemy, *rules);
      join_squads(turn, neighbours, enemy, *rules);
    }
  }
}

} // namespace muster::rules
