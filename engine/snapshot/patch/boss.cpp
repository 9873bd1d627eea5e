// The boss: who it is, its phases and its entry window.
#include "carry.hpp"

#include "../digests.hpp"

namespace muster::engine::patch {
namespace {

/// Every phase that was passed stays passed, in any new order, so that none can bring its start credits twice.
void carry_phases(Carry& carry, const Boss& boss) {
  const Legend& legend = carry.legend;
  const std::vector<std::string> names = phase_names(boss);
  Int& count = carry.state.stage->boss_phases;
  require(Range<Int>{0, limits::encounters}.contains(count), legend_mismatch);
  carry.was_held = count > std::ssize(legend.phases);
  std::set<std::size_t> passed;
  for (std::size_t old = 0; old < std::min(index_of(count), legend.phases.size()); ++old) {
    if (const auto heir = heir_of(legend.phases[old], legend.phases, names)) passed.insert(*heir);
  }
  count = passed.empty() ? 0 : static_cast<Int>(*passed.rbegin()) + 1;
  if (!carry.in_fight) return;

  carry.phase = heir_of(legend.phase, legend.phases, names);
  if (!carry.phase && count > 0) carry.phase = index_of(count - 1);
  const std::string after = carry.phase ? names[*carry.phase] : "";
  if (after != legend.phase) {
    carry.changes.push_back({.what = ChangeSort::phase_changed,
                             .name = after,
                             .text = "the boss goes from phase " + ticked(legend.phase) + " to " +
                                     (carry.phase ? ticked(after) : "its opening") + ": its phases have changed"});
  }
  for (std::size_t index = 0; index < index_of(count); ++index) {
    if (passed.contains(index)) continue;
    carry.changes.push_back({.what = ChangeSort::phase_closed,
                             .name = names[index],
                             .text = "phase " + ticked(names[index]) +
                                     " cannot start in this fight: it now comes before " +
                                     ticked(names[index_of(count - 1)]) + ", which has been passed"});
  }
}

/// The rules let nobody arrive in the window once the boss is dead or has started a phase. They end that hold with the
/// fight or the stage, so a boss without phases is marked as having started one. The mark would close a real first
/// phase, so there the stagger holds the births: no input brings it forward.
void hold_births(Carry& carry, const Boss& boss, Millis end) {
  StageInPlay& played = *carry.state.stage;
  if (!carry.in_fight || played.boss_phases > 0) return;
  if (boss.phases.empty()) {
    played.boss_phases = 1;
    played.window_end = end;
  } else {
    Millis& next_birth = carry.state.population.next_birth;
    next_birth = greatest(next_birth, least(end + Millis{1}, limits::run_time * 2));
  }
}

} // namespace

void carry_boss(Carry& carry) {
  StageInPlay& played = *carry.state.stage;
  const Stage& stage = carry.pack.stages[played.id];
  if (!played.boss_entered) return;
  played.window_end.reset();
  if (!stage.boss) {
    if (carry.in_fight) refuse("the boss is being fought, and stage " + ticked(stage.name) + " now has none");
    played.boss_entered = false;
    played.boss_phases = 0;
    return carry.changes.push_back({.what = ChangeSort::boss_removed,
                                    .name = stage.name,
                                    .text = "stage " + ticked(stage.name) + " no longer has the boss that was beaten"});
  }
  const std::string& name = carry.pack.kinds[stage.boss->kind].name;
  if (carry.in_fight && name != carry.legend.boss) {
    carry.changes.push_back({.what = ChangeSort::boss_replaced,
                             .name = name,
                             .text = "the stage's boss is now " + ticked(name) + ", but this fight goes on against " +
                                     ticked(carry.legend.boss)});
  }
  carry_phases(carry, *stage.boss);
  if (reads_entry_window(carry.pack, *stage.boss)) {
    played.window_end = carry.legend.boss_entered_at + stage.boss->entry_burst.window;
  }
}

std::optional<Millis> open_window_end(const Carry& carry) {
  if (!carry.state.stage->boss_entered) return std::nullopt;
  const EntryBurst& burst = carry.pack.stages[carry.state.stage->id].boss->entry_burst;
  const Millis end = carry.legend.boss_entered_at + burst.window;
  return carry.state.now <= end && (carry.in_fight || burst.outlast_boss) ? std::optional(end) : std::nullopt;
}

// No rule counts the births of an entry window: the proof bounds them from the boss profile's own start. If the patch
// bears on them, this run did not have that start, so nobody more is born in the window. The timers wait too, so that
// no crowd queues up behind the hold.
void keep_entry_window(Carry& carry) {
  Snapshot& state = carry.state;
  const std::optional<Boss>& boss = carry.pack.stages[state.stage->id].boss;
  const std::optional<Millis> end = open_window_end(carry);
  if (end && carry.legend.window == window_digest(carry.pack, state)) {
    if (carry.was_held) hold_births(carry, *boss, *end);
    return;
  }
  Millis& next_birth = state.population.next_birth;
  const Millis before = next_birth;
  next_birth = least(next_birth, state.now + carry.pack.arrival.stagger);
  if (end) hold_births(carry, *boss, *end);
  report_timer(carry, 0, "", "the wait for the next birth", before, next_birth);
  if (!end) return;
  state.director.purse = postpone(state.director.purse, *end);
  for (DirectorState& other : state.others) other.purse = postpone(other.purse, *end);
  carry.changes.push_back({.what = ChangeSort::births_held,
                           .after = end->value,
                           .text = "nobody arrives for " + std::to_string((*end - state.now).value) +
                                   " ms: the boss's entry window is open"});
  void_request(carry, "the boss's entry window is open");
}

} // namespace muster::engine::patch
