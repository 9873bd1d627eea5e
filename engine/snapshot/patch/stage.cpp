// The stage: its encounters and its cues.
#include "carry.hpp"

#include "rules/spawning/roster.hpp"

#include <utility>

namespace muster::engine::patch {
namespace {

/// An encounter of another profile must have the same trigger, and one that says something: many have none.
Int encounter_likeness(const EncounterLegend& old, const EncounterLegend& now) {
  const bool same_anchor = old.anchor == now.anchor;
  const bool same_time = old.at == now.at;
  const bool same_when = old.when == now.when;
  if (old.profile != now.profile) {
    const bool has_trigger = !old.anchor.empty() || old.at > Millis{0} || old.when != 0;
    return same_anchor && same_time && same_when && has_trigger ? 2 : 0;
  }
  if (!same_anchor) return 1;
  if (same_time && same_when) return old == now ? 6 : 5;
  return (same_time && old.at > Millis{0}) || (same_when && old.when != 0) ? 4 : 3;
}

void report_encounters(Carry& carry, const std::vector<EncounterLegend>& now) {
  const std::vector<EncounterLegend>& before = carry.legend.encounters;
  const auto report = [&](ChangeSort what, std::size_t index, const std::string& profile, const std::string& text) {
    const DirectorId id = encounter_director(index);
    carry.changes.push_back({what, number_of(id), profile, 0, 0, "an encounter of profile " + ticked(profile) + text});
  };
  for (std::size_t old = 0; old < before.size(); ++old) {
    if (place_in(carry.old_encounters, std::optional(old))) continue;
    report(ChangeSort::encounter_removed, old, before[old].profile, " has left the stage");
  }
  for (std::size_t index = 0; index < now.size(); ++index) {
    const std::optional<std::size_t> old = carry.old_encounters[index];
    if (!old)
      report(ChangeSort::encounter_added, index, now[index].profile, " is new, and starts when its conditions hold");
    if (!old || before[*old] == now[index]) continue;
    const DirectorId old_id = encounter_director(*old);
    const bool has_started = place_in(carry.state.stage->encounters, old_id).has_value();
    report(ChangeSort::encounter_changed, index, now[index].profile,
           " has changed, and is taken for that of " + numbered("director", old_id) +
               (has_started ? ", so it does not start again" : ", which has not started"));
    carry.changes.back().before = number_of(old_id);
    carry.changes.back().after = has_started ? 1 : 0;
  }
}

/// A cue that has not begun takes its new members. One that has goes on owing what it owed, if the pack still has it.
CueInPlay carried_cue(Carry& carry, CueId id, const CueInPlay& before, bool untouched) {
  const Cue& row = carry.pack.cues[id];
  CueInPlay cue{id, before.fired, {}, before.retry_at, before.waits && row.wait_for_opportunity};
  for (const KindId old : before.owed) {
    if (const auto kind = carry.pack.kinds.find(row_for(carry.legend.kinds, old).name)) cue.owed.push_back(*kind);
  }
  bool changed = cue.owed.size() != before.owed.size();
  if (untouched) changed = std::exchange(cue.owed, one_by_one(row.members)) != one_by_one(row.members) || changed;
  if (changed) {
    carry.changes.push_back({ChangeSort::cue_changed, 0, row.name, std::ssize(before.owed), std::ssize(cue.owed),
                             "cue " + ticked(row.name) +
                                 " has other members to come: " + std::to_string(cue.owed.size()) + " in place of " +
                                 std::to_string(before.owed.size())});
  }
  return cue;
}

/// A cue brings what it owes in order, so a kind that can no longer fit would stop it for good. A pending member is
/// dropped too, since the cue would owe it again if it expired.
void drop_unfit_members(Carry& carry, CueInPlay& cue) {
  const Pack& pack = carry.pack;
  const auto never_fits = [&](KindId id) {
    if (fits_cue(pack, carry.state.stage->id, id)) return false;
    const auto old = std::ranges::find(carry.legend.kinds, pack.kinds[id].name, &KindLegend::name);
    return old != carry.legend.kinds.end() && old->fits_cue;
  };
  cancel_where(carry, "its cue can no longer bring it", [&](const Body& body) {
    return rules::group_of(carry.state, body.group).cue == cue.id && never_fits(body.kind);
  });
  const Cue& row = pack.cues[cue.id];
  const auto first = std::ranges::find_if(cue.owed, never_fits);
  if (first == cue.owed.end() || (!cue.fired && cue.owed == one_by_one(row.members))) return;
  const std::string text = "cue " + ticked(row.name) + " gives up the members that can never fit, such as " +
                           ticked(pack.kinds[*first].name);
  const Int before = std::ssize(cue.owed);
  std::erase_if(cue.owed, never_fits);
  carry.changes.push_back({ChangeSort::cue_changed, 0, row.name, before, std::ssize(cue.owed), text});
}

/// The living members of a cue that is gone become an ordinary squad.
void carry_cued_groups(Carry& carry, const std::map<CueId, CueId>& new_ids) {
  const auto is_orphan = [&](const Group& group) { return group.cue && !new_ids.contains(*group.cue); };
  cancel_where(carry, "its cue has left the stage",
               [&](const Body& body) { return is_orphan(rules::group_of(carry.state, body.group)); });
  for (Group& group : carry.state.groups) {
    if (is_orphan(group)) {
      group.cue.reset();
      group.assignment.reset();
      group.next_refresh = Millis{0};
    } else if (group.cue) {
      group.cue = new_ids.at(*group.cue);
    }
  }
}

} // namespace

void carry_stage(Carry& carry) {
  const std::optional<StageId> id = carry.pack.stages.find(carry.legend.stage);
  if (!id) refuse("the run is in stage " + ticked(carry.legend.stage) + ", which the pack lacks");
  StageInPlay& played = *carry.state.stage;
  require((played.boss_entered || !carry.in_fight) && carry.legend.boss_entered_at <= carry.state.now, legend_mismatch);
  require(Range<Int>{1, limits::stage_number}.contains(played.number), bad_stage_number);
  played.id = *id;
}

void carry_encounters(Carry& carry) {
  const std::vector<EncounterLegend> now = encounter_legends(carry.pack, carry.state);
  carry.old_encounters = pair_rows(carry.legend.encounters, now, 6, encounter_likeness);
  report_encounters(carry, now);
  std::vector<DirectorId>& started = carry.state.stage->encounters;
  for (const DirectorId id : std::exchange(started, {})) {
    const std::optional<std::size_t> old = encounter_of(id);
    require(old && *old < carry.legend.encounters.size(), legend_mismatch);
    if (const auto index = place_in(carry.old_encounters, old)) started.push_back(encounter_director(*index));
  }
}

void carry_cues(Carry& carry) {
  const std::vector<CueLegend>& names = carry.legend.cues;
  const std::vector<CueInPlay> before = std::exchange(carry.state.cues, {});
  std::map<CueId, CueId> new_ids;
  for (const CueId id : carry.pack.stages[carry.state.stage->id].cues) {
    const Cue& row = carry.pack.cues[id];
    if (const auto old = std::ranges::find(names, row.name, &CueLegend::name); old != names.end()) {
      const CueInPlay& cue = before[index_of(old - names.begin())];
      new_ids[cue.id] = id;
      carry.state.cues.push_back(carried_cue(carry, id, cue, old->untouched));
      continue;
    }
    carry.state.cues.push_back({.id = id, .owed = one_by_one(row.members)});
    carry.changes.push_back({ChangeSort::cue_added, 0, row.name, 0, std::ssize(carry.state.cues.back().owed),
                             "cue " + ticked(row.name) + " is new, and fires when its conditions hold"});
  }
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (new_ids.contains(before[index].id)) continue;
    carry.changes.push_back({ChangeSort::cue_removed, 0, names[index].name, std::ssize(before[index].owed), 0,
                             "cue " + ticked(names[index].name) + " has left the stage"});
  }
  carry_cued_groups(carry, new_ids);
  for (CueInPlay& cue : carry.state.cues) drop_unfit_members(carry, cue);
}

} // namespace muster::engine::patch
