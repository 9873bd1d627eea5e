// The stage: its boss, its encounters and its cues.
#include "carry.hpp"

#include "rules/spawning/roster.hpp"

#include <utility>

namespace muster::engine::patch {
namespace {

/// Every phase that has started stays passed, in any new order, so that none can bring its start credits twice.
void carry_phases(Carry& carry, const Boss& boss) {
  const std::vector<std::string>& passed = carry.legend.phases;
  Int& count = carry.state.stage->boss_phases = 0;
  for (Int index = 0; index < std::ssize(boss.phases); ++index) {
    if (place_in(passed, boss.phases[index_of(index)].name)) count = index + 1;
  }
  const std::string before = passed.empty() ? "" : passed.back();
  const std::string after = count > 0 ? boss.phases[index_of(count - 1)].name : "";
  if (!carry.in_fight || before == after) return;
  carry.changes.push_back({.what = ChangeSort::phase_changed,
                           .name = after,
                           .text = "the boss goes from phase " + ticked(before) + " to " +
                                   (count > 0 ? ticked(after) : "its opening") + ": its phases have changed"});
}

void carry_boss(Carry& carry, const Stage& stage) {
  StageInPlay& played = *carry.state.stage;
  played.window_end.reset();
  if (stage.boss) {
    carry_phases(carry, *stage.boss);
    if (reads_entry_window(carry.pack, *stage.boss)) {
      played.window_end = carry.legend.boss_entered_at + stage.boss->entry_burst.window;
    }
    return;
  }
  if (carry.in_fight) refuse("the boss is being fought, and stage " + ticked(stage.name) + " now has none");
  played.boss_entered = false;
  played.boss_phases = 0;
  carry.changes.push_back({.what = ChangeSort::boss_removed,
                           .name = stage.name,
                           .text = "stage " + ticked(stage.name) + " no longer has the boss that was beaten"});
}

/// Pairs old and new encounters that agree in all three respects, and then those that agree in fewer.
void match_encounters(Carry& carry, const std::vector<EncounterLegend>& now) {
  const std::vector<EncounterLegend>& before = carry.legend.encounters;
  carry.old_encounters.resize(now.size());
  const auto pair_off = [&](auto alike) {
    for (std::size_t index = 0; index < now.size(); ++index) {
      std::optional<std::size_t>& match = carry.old_encounters[index];
      for (std::size_t old = 0; old < before.size() && !match; ++old) {
        if (alike(before[old], now[index]) && !place_in(carry.old_encounters, std::optional(old))) match = old;
      }
    }
  };
  using One = const EncounterLegend&;
  pair_off([](One a, One b) { return a == b; });
  pair_off([](One a, One b) { return a.profile == b.profile && a.anchor == b.anchor; });
  pair_off([](One a, One b) { return a.anchor == b.anchor && a.at == b.at; });
  pair_off([](One a, One b) { return a.profile == b.profile; });
}

void carry_encounters(Carry& carry, const Stage& stage) {
  const std::vector<EncounterLegend> now = encounter_legends(carry.pack, stage);
  match_encounters(carry, now);
  const auto report = [&](ChangeSort what, std::size_t index, const std::string& profile, const char* text) {
    const DirectorId id = encounter_director(index);
    carry.changes.push_back({what, number_of(id), profile, 0, 0, "an encounter of profile " + ticked(profile) + text});
  };
  for (std::size_t old = 0; old < carry.legend.encounters.size(); ++old) {
    if (place_in(carry.old_encounters, std::optional(old))) continue;
    report(ChangeSort::encounter_removed, old, carry.legend.encounters[old].profile, " has left the stage");
  }
  for (std::size_t index = 0; index < now.size(); ++index) {
    if (carry.old_encounters[index]) continue;
    report(ChangeSort::encounter_added, index, now[index].profile, " is new, and starts when its conditions hold");
  }
  std::vector<DirectorId>& started = carry.state.stage->encounters;
  for (const DirectorId id : std::exchange(started, {})) {
    const std::optional<std::size_t> old = encounter_of(id);
    require(old && *old < carry.legend.encounters.size(), legend_mismatch);
    if (const auto index = place_in(carry.old_encounters, old)) started.push_back(encounter_director(*index));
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
  if (played.boss_entered) carry_boss(carry, carry.pack.stages[*id]);
  carry_encounters(carry, carry.pack.stages[*id]);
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
}

// No rule counts the births of an entry window: the proof bounds them from the boss profile's own start, which this run
// did not have. So nobody more is born in the window. The stagger holds the births, since no input brings it forward,
// and the timers wait too, so that no crowd queues up behind it.
void keep_entry_window(Carry& carry) {
  Snapshot& state = carry.state;
  if (!state.stage->boss_entered) return;
  const EntryBurst& burst = carry.pack.stages[state.stage->id].boss->entry_burst;
  const Millis end = carry.legend.boss_entered_at + burst.window;
  if (state.now > end || (!carry.in_fight && !burst.outlast_boss)) return;
  state.population.next_birth = greatest(state.population.next_birth, least(end + Millis{1}, limits::run_time * 2));
  state.director.purse = postpone(state.director.purse, end);
  for (DirectorState& other : state.others) other.purse = postpone(other.purse, end);
  carry.changes.push_back({.what = ChangeSort::births_held,
                           .after = end.value,
                           .text = "nobody arrives for " + std::to_string((end - state.now).value) +
                                   " ms: the boss's entry window is open"});
  void_request(carry, "the boss's entry window is open");
}

} // namespace muster::engine::patch
