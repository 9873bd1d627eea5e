// Changes of tie: a squad's assignment, and the squads that an elite joins. A change that happens is judged, but no
// change is ever required.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

void note_tie_change(LineCheck& check, LivingEnemy& enemy) {
  const World& world = check.world;
  const auto is_pursued = [&](const KnownSighting& seen) { return world.now < seen.pursuit_until; };
  enemy.tie_changed = true;
  reached(check, Situation::tie_change_in_window, world.now < enemy.ready_at);
  reached(check, Situation::tie_change_in_pursuit, std::ranges::any_of(enemy.known, is_pursued));
}

/// Whether the assignment reveals no more about the party than the region of one player.
bool is_coarse(const World& world, const Squad& squad, const Assignment& given) {
  const Pack& pack = *world.pack;
  if (squad.cue && squad.anchor && pack.cues[*squad.cue].objective != Objective::press) {
    return given == Assignment{pack.cues[*squad.cue].objective, pack.anchors[*squad.anchor].pos};
  }
  if (given.objective == Objective::press) {
    return std::ranges::any_of(world.party, [&](const Player& player) {
      return player.alive && player.area && region_around(pack, player.pos) == given.region;
    });
  }
  if (given.objective != Objective::hold) return false;
  if (squad.assignment) return given.region == squad.assignment->region;
  return std::ranges::any_of(
      squad.members, [&](EnemyId id) { return region_around(pack, find_enemy(world, id)->pos) == given.region; });
}

/// Whether the squad has an ordinary member that the elite can work with, and can reach within that distance.
bool has_partner(const World& world, const LivingEnemy& elite, const Squad& squad, Length distance) {
  const bool supports = role_of(world, elite).stance == Stance::support;
  return std::ranges::any_of(squad.members, [&](EnemyId id) {
    const LivingEnemy& member = *find_enemy(world, id);
    const bool cut_off = elite.island && member.island && elite.island != member.island;
    return !cut_off && distance_squared(elite.pos, member.pos) <= squared(distance) &&
           world.pack->kinds[member.kind].tier != "elite" && (!supports || can_support(world, elite, member));
  });
}

bool may_join(const World& world, const LivingEnemy& elite, const Squad& squad) {
  const std::optional<Cooperation>& rules = role_of(world, elite).cooperate;
  return rules && world.pack->kinds[elite.kind].tier == "elite" && std::ssize(elite.ties) < rules->partners &&
         elite.squad.get() != &squad && std::ranges::count(squad.guests, elite.id) == 0 &&
         has_partner(world, elite, squad, rules->join);
}

bool may_leave(const World& world, const LivingEnemy& elite, const GuestTie& tie, PartingReason reason) {
  const Cooperation& rules = role_of(world, elite).cooperate.value();
  const bool stayed_long_enough =
      reason == PartingReason::pack_gone || world.now + world.leeway.time - tie.since >= rules.dwell;
  return stayed_long_enough && !has_partner(world, elite, *tie.squad, rules.leave);
}

} // namespace

void judge(LineCheck& check, const event::Assigned& assigned) {
  World& world = check.world;
  const Int id = number_of(assigned.group);
  Squad* squad = find_squad(world, assigned.group);
  if (squad == nullptr || !is_coarse(world, *squad, assigned.assignment)) {
    const Position at = assigned.assignment.region;
    breach(check, Guarantee::no_hidden_tracking,
           "squad {} is assigned to [{}, {}, {}], which is neither a player's region nor its own post", id, at.x, at.y,
           at.z);
  }
  if (squad == nullptr) return;
  if (squad->assignment && world.now + world.leeway.time - squad->assigned_at < check.pack.squads.refresh) {
    breach(check, Guarantee::no_hidden_tracking, "squad {} is reassigned after {}, within the refresh of {}", id,
           in_seconds(world.now - squad->assigned_at), in_seconds(check.pack.squads.refresh));
  }
  if (squad->assignment) {
    for (const EnemyId member : squad->members) note_tie_change(check, *find_enemy(world, member));
  }
  reached(check, squad->assignment ? Situation::reassignment : Situation::assignment);
  squad->assignment = assigned.assignment;
  squad->assigned_at = world.now;
}

void judge(LineCheck& check, const event::Joined& joined) {
  World& world = check.world;
  LivingEnemy* elite = find_enemy(world, joined.id);
  Squad* squad = find_squad(world, joined.group);
  if (elite == nullptr || squad == nullptr || !may_join(world, *elite, *squad)) {
    breach(check, Guarantee::report_age, "enemy {} joins squad {} and its reports, which its role does not allow",
           number_of(joined.id), number_of(joined.group));
    return;
  }
  squad->guests.push_back(elite->id);
  elite->ties.push_back({world.squads.at(joined.group), world.now});
  note_tie_change(check, *elite);
  reached(check, Situation::joining);
}

void judge(LineCheck& check, const event::Left& left) {
  World& world = check.world;
  LivingEnemy* elite = find_enemy(world, left.id);
  const auto is_the_tie = [&](const GuestTie& tie) { return tie.squad->id == left.group; };
  if (elite == nullptr || std::ranges::none_of(elite->ties, is_the_tie)) {
    breach(check, Guarantee::report_age, "enemy {} leaves squad {}, which it has not joined", number_of(left.id),
           number_of(left.group));
    return;
  }
  const auto tie = std::ranges::find_if(elite->ties, is_the_tie);
  if (!may_leave(world, *elite, *tie, left.reason)) {
    breach(check, Guarantee::no_free_reset, "enemy {} leaves squad {} as `{}` without cause, {} after it joined",
           number_of(left.id), number_of(left.group), name_of(left.reason), in_seconds(world.now - tie->since));
  }
  std::erase(tie->squad->guests, elite->id);
  elite->ties.erase(tie);
  note_tie_change(check, *elite);
  reached(check, Situation::leaving);
}

} // namespace muster::properties
