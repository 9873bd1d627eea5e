// Changes of tie: a squad's assignment, and an elite's packs. Only what happens is judged, never that it should have.
#include "hearing.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

void note_retie(Hearing& hearing, Body& body) {
  const World& world = hearing.world;
  const auto is_pursued = [&](const Seen& seen) { return world.now < seen.pursuit_until; };
  body.retied = true;
  reached(hearing, Situation::retie_in_window, world.now < body.ready_at);
  reached(hearing, Situation::retie_in_pursuit, std::ranges::any_of(body.known, is_pursued));
}

/// It may tell no more of the party than one player's region.
bool is_coarse(const World& world, const Squad& squad, const Assignment& given) {
  const Pack& pack = *world.pack;
  if (squad.cue && squad.site && pack.cues[*squad.cue].objective != Objective::press) {
    return given == Assignment{pack.cues[*squad.cue].objective, pack.anchors[*squad.site].pos};
  }
  if (given.objective == Objective::press) {
    return std::ranges::any_of(world.party, [&](const Connected& one) {
      return one.player.alive && one.player.area && region_around(pack, one.player.pos) == given.region;
    });
  }
  if (given.objective != Objective::hold) return false;
  if (squad.assignment) return given.region == squad.assignment->region;
  return std::ranges::any_of(
      squad.members, [&](EnemyId id) { return region_around(pack, find_body(world, id)->pos) == given.region; });
}

/// Whether the pack has an ordinary member that is of use to the elite, and that it can reach within that distance.
bool has_partner(const World& world, const Body& elite, const Squad& pack, Length distance) {
  const bool supports = role_of(world, elite).stance == Stance::support;
  return std::ranges::any_of(pack.members, [&](EnemyId id) {
    const Body& member = *find_body(world, id);
    const bool cut_off = elite.island && member.island && elite.island != member.island;
    return !cut_off && distance_squared(elite.pos, member.pos) <= squared(distance) &&
           world.pack->kinds[member.kind].tier != "elite" && (!supports || can_support(world, elite, member));
  });
}

bool may_join(const World& world, const Body& elite, const Squad& pack) {
  const std::optional<Cooperation>& rules = role_of(world, elite).cooperate;
  return rules && world.pack->kinds[elite.kind].tier == "elite" && std::ssize(elite.ties) < rules->partners &&
         elite.squad.get() != &pack && std::ranges::count(pack.guests, elite.id) == 0 &&
         has_partner(world, elite, pack, rules->join);
}

bool may_leave(const World& world, const Body& elite, const Membership& tie, PartingReason reason) {
  const Cooperation& rules = role_of(world, elite).cooperate.value();
  const bool has_dwelt = reason == PartingReason::pack_gone || world.now - tie.since >= rules.dwell;
  return has_dwelt && !has_partner(world, elite, *tie.pack, rules.leave);
}

} // namespace

void judge(Hearing& hearing, const event::Assigned& assigned) {
  World& world = hearing.world;
  const Int id = number_of(assigned.group);
  Squad* squad = find_squad(world, assigned.group);
  if (squad == nullptr || !is_coarse(world, *squad, assigned.assignment)) {
    const Position at = assigned.assignment.region;
    breach(hearing, Guarantee::no_hidden_tracking,
           "squad {} is assigned to [{}, {}, {}], which is neither a player's region nor its own post", id, at.x, at.y,
           at.z);
  }
  if (squad == nullptr) return;
  if (squad->assignment && world.now - squad->assigned_at < hearing.pack.squads.refresh) {
    breach(hearing, Guarantee::no_hidden_tracking, "squad {} is reassigned after {}, within the refresh of {}", id,
           in_seconds(world.now - squad->assigned_at), in_seconds(hearing.pack.squads.refresh));
  }
  if (squad->assignment) {
    for (const EnemyId member : squad->members) note_retie(hearing, *find_body(world, member));
  }
  reached(hearing, squad->assignment ? Situation::reassignment : Situation::assignment);
  squad->assignment = assigned.assignment;
  squad->assigned_at = world.now;
}

void judge(Hearing& hearing, const event::Joined& joined) {
  World& world = hearing.world;
  Body* elite = find_body(world, joined.id);
  Squad* pack = find_squad(world, joined.group);
  if (elite == nullptr || pack == nullptr || !may_join(world, *elite, *pack)) {
    breach(hearing, Guarantee::report_age, "enemy {} joins squad {} and its reports, which its role does not allow",
           number_of(joined.id), number_of(joined.group));
    return;
  }
  pack->guests.push_back(elite->id);
  elite->ties.push_back({world.squads.at(joined.group), world.now});
  note_retie(hearing, *elite);
  reached(hearing, Situation::joining);
}

void judge(Hearing& hearing, const event::Left& left) {
  World& world = hearing.world;
  Body* elite = find_body(world, left.id);
  const auto is_the_tie = [&](const Membership& tie) { return tie.pack->id == left.group; };
  if (elite == nullptr || std::ranges::none_of(elite->ties, is_the_tie)) {
    breach(hearing, Guarantee::report_age, "enemy {} leaves squad {}, which it has not joined", number_of(left.id),
           number_of(left.group));
    return;
  }
  const auto tie = std::ranges::find_if(elite->ties, is_the_tie);
  if (!may_leave(world, *elite, *tie, left.reason)) {
    breach(hearing, Guarantee::no_free_reset, "enemy {} leaves squad {} as `{}` without cause, {} after it joined",
           number_of(left.id), number_of(left.group), name_of(left.reason), in_seconds(world.now - tie->since));
  }
  std::erase(tie->pack->guests, elite->id);
  elite->ties.erase(tie);
  note_retie(hearing, *elite);
  reached(hearing, Situation::leaving);
}

} // namespace muster::properties
