// The living and the pending: their kinds, the exclusions among them, and the cap.
#include "carry.hpp"

#include "../digests.hpp"
#include "crowd.hpp"
#include "rules/spawning/roster.hpp"

#include <set>
#include <utility>

namespace muster::engine::patch {
namespace {

/// A despawn is no death: it refunds nothing, moves no meter and bears no descendants.
void despawn(Carry& carry, const Body& body, const std::string& name, const std::string& why) {
  carry.changes.push_back({ChangeSort::despawned, number_of(body.id), name, 0, 0,
                           numbered("enemy", body.id) + ", " + ticked(name) + ", must be despawned: " + why});
}

/// Keeps the rows that `stays`, asking in order. The list is whole until the last has been asked.
template <class Row> void keep_where(std::vector<Row>& rows, auto stays) {
  std::vector<Row> kept;
  for (Row& row : rows) {
    if (stays(row.body)) kept.push_back(row);
  }
  rows = std::move(kept);
}

void require_a_boss(const Carry& carry, const std::string& otherwise) {
  const auto of_boss = [](const Enemy& enemy) { return enemy.body.ticket.of_boss == 1; };
  if (carry.in_fight && std::ranges::none_of(carry.state.enemies, of_boss)) refuse(otherwise);
}

/// Gives the body the new pack's id and slots. False if the pack lacks its kind.
bool rename(Carry& carry, Body& body, const KindLegend& old) {
  const std::optional<KindId> id = carry.pack.kinds.find(old.name);
  if (!id) return false;
  carry.old_kinds[*id] = &old;
  body.kind = *id;
  body.ticket.slots = body.ticket.of_boss == 1 ? carry.pack.kinds[*id].peak : carry.pack.kinds[*id].slots;
  return true;
}

/// A member never holds more than its kind costs. What it held beyond that goes back to the bank that paid it.
void reprice(Carry& carry, Body& body) {
  const Kind& kind = carry.pack.kinds[body.kind];
  if (body.ticket.cost <= kind.cost) return;
  const Credits paid = std::exchange(body.ticket.cost, kind.cost);
  rules::payer_of(carry.state, body.group).purse.bank += paid - kind.cost;
  carry.changes.push_back({ChangeSort::repriced, number_of(body.id), kind.name, paid.value, kind.cost.value,
                           numbered("pending enemy", body.id) + ", " + ticked(kind.name) + ", now costs " +
                               credits_text(kind.cost) + ", so " + credits_text(paid - kind.cost) + " goes back"});
}

bool clash(const std::vector<ExclusionPart>& one, const std::vector<ExclusionPart>& other) {
  return std::ranges::any_of(one, [&](const ExclusionPart& part) {
    const auto same_rule = std::ranges::find(other, part.rule, &ExclusionPart::rule);
    return same_rule != other.end() && !admits(part.sides, same_rule->sides);
  });
}

/// A group does not record how it was drawn, so any that its profile could have drawn as procedural counts as such.
bool may_be_procedural(const Carry& carry, const Group& group) {
  if (group.cue || group.summoned) return false;
  const std::vector<DirectorState>& others = carry.state.others;
  const auto other = std::ranges::find(others, group.director, &DirectorState::id);
  return carry.legend.directors[group.director == lead_director ? 0 : index_of(other - others.begin()) + 1].procedural;
}

/// Takes `slots` out of `room` if they fit.
bool take(Int& room, Int slots) {
  if (slots > room) return false;
  room -= slots;
  return true;
}

void keep_living(Carry& carry, Int of_boss, const std::string& why, const std::function<bool(const Body&)>& fits) {
  keep_where(carry.state.enemies, [&](const Body& body) {
    if ((body.ticket.of_boss == 1 ? 1 : 0) != of_boss || fits(body)) return true;
    despawn(carry, body, carry.pack.kinds[body.kind].name, why);
    return false;
  });
}

/// Gives the slots that the boss's family then takes, or will take when it enters.
Int keep_boss(Carry& carry, const std::string& why) {
  const Int cap = carry.pack.population.hard_cap;
  const std::optional<Boss>& boss = carry.pack.stages[carry.state.stage->id].boss;
  if (!carry.state.stage->boss_entered) return boss ? family_slots(carry.pack, *boss) : 0;
  Int room = cap;
  std::string lost;
  keep_living(carry, 1, why, [&](const Body& body) {
    if (take(room, body.ticket.slots)) return true;
    lost = ticked(carry.pack.kinds[body.kind].name) + ", splits into " + std::to_string(body.ticket.slots);
    return false;
  });
  require_a_boss(carry, "the boss that is being fought, " + lost + ", and the hard cap is " + std::to_string(cap));
  return cap - room;
}

/// Absent if there is nothing to keep beyond the slots: the rules keep the cap from here, or the pack does not keep it.
std::optional<Crowd> crowd_to_keep(const Carry& carry, Int boss_slots) {
  const Pack& pack = carry.pack;
  const StageInPlay& played = *carry.state.stage;
  const bool ignores_cap = pack.population.descendants == Descendants::ignore_cap;
  if (!ignores_cap && (played.boss_entered || boss_slots <= boss_reserve(pack, played.id))) return std::nullopt;
  if (Crowd crowd(pack, carry.state, boss_slots); crowd.keeps_cap()) return crowd;
  if (fresh_run_breaks_cap(pack, carry.state)) return std::nullopt;
  refuse("in stage " + ticked(carry.legend.stage) +
         (ignores_cap ? " descendants ignore the cap" : " the boss is larger than its reserve") +
         ", and the limits alone do not make sure that this run keeps the hard cap of " +
         std::to_string(pack.population.hard_cap));
}

} // namespace

void carry_kinds(Carry& carry) {
  const std::string why = "the pack no longer has that enemy";
  std::string lost_boss;
  keep_where(carry.state.enemies, [&](Body& body) {
    const KindLegend& old = row_for(carry.legend.kinds, body.kind);
    if (rename(carry, body, old)) {
      body.ticket.cost = least(body.ticket.cost, carry.pack.kinds[body.kind].cost);
      return true;
    }
    despawn(carry, body, old.name, why);
    if (body.ticket.of_boss == 1) lost_boss = old.name;
    return false;
  });
  require_a_boss(carry, "the boss that is being fought is " + ticked(lost_boss) + ", which the pack lacks");
  keep_where(carry.state.queue, [&](Body& body) {
    const KindLegend& old = row_for(carry.legend.kinds, body.kind);
    const bool known = rename(carry, body, old);
    known ? reprice(carry, body) : cancel(carry, body, old.name, why);
    return known;
  });
}

// A pair that the old pack excluded too was not drawn together: it is of a template or of one kind, or has a
// descendant.
void keep_exclusions(Carry& carry) {
  std::map<GroupId, std::set<KindId>> held;
  for (const Enemy& enemy : carry.state.enemies) held[enemy.body.group].insert(enemy.body.kind);
  cancel_where(carry, "its group would hold a pair that is now excluded", [&](const Body& body) {
    const auto is_newly_excluded = [&](KindId other) {
      return clash(carry.pack.kinds[body.kind].exclusions, carry.pack.kinds[other].exclusions) &&
             !clash(carry.old_kinds.at(body.kind)->exclusions, carry.old_kinds.at(other)->exclusions);
    };
    if (!may_be_procedural(carry, rules::group_of(carry.state, body.group))) return false;
    if (std::ranges::any_of(held[body.group], is_newly_excluded)) return true;
    held[body.group].insert(body.kind);
    return false;
  });
}

// Room goes to the boss's family, then to the living, oldest first, and then to the queue. A run whose terms are as
// they were needs no trimming: the new pack could have played it.
void keep_cap(Carry& carry) {
  const Pack& pack = carry.pack;
  Snapshot& state = carry.state;
  if (carry.legend.room != 0 && carry.legend.room == room_digest(pack, state)) return;
  const std::string why = "the hard cap of " + std::to_string(pack.population.hard_cap) + " leaves it no room";
  const Int boss_slots = keep_boss(carry, why);
  std::optional<Crowd> crowd = crowd_to_keep(carry, boss_slots);
  Int room = pack.population.hard_cap - greatest(boss_reserve(pack, state.stage->id), boss_slots);
  const auto fits = [&](const Body& body, bool is_pending) {
    const std::optional<CueId> cue = rules::group_of(state, body.group).cue;
    const bool is_counted = !crowd || (cue && is_pending);
    const Int slots = body.ticket.slots;
    return slots <= room && (is_counted || crowd->admit(body.kind, cue && pack.cues[*cue].sleep)) && take(room, slots);
  };
  keep_living(carry, 0, why, [&](const Body& body) { return fits(body, false); });
  cancel_where(carry, why, [&](const Body& body) {
    if (fits(body, true)) return false;
    const std::optional<CueId> cue = rules::group_of(state, body.group).cue;
    if (cue) std::ranges::find(state.cues, *cue, &CueInPlay::id)->owed.push_back(body.kind);
    return true;
  });
}

} // namespace muster::engine::patch
