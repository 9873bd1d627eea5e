#include "stages.hpp"

#include "../offer.hpp"
#include "arrival.hpp"
#include "cues.hpp"
#include "directors.hpp"
#include "inputs.hpp"
#include "meters.hpp"
#include "roster.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

/// Empties the queue, and stops every director but the lead.
void stop_all(Turn& turn, CancelReason reason) {
  forfeit_all_pending(turn, reason);
  stop_directors(turn, [](DirectorId /*id*/) { return true; });
}

void remove_everyone(Turn& turn, RemovalReason reason) {
  Snapshot& state = turn.state;
  for (const Enemy& enemy : state.enemies) {
    state.population = asserted(release(state.population, enemy.body.ticket), "release");
    unenrol(turn, enemy.body);
    turn.events.emplace_back(event::Removed{enemy.body.id, reason});
  }
  state.enemies.clear();
}

std::optional<IgnoreReason> reason_to_ignore(const Turn& turn, const input::BossEntered& entered) {
  const std::optional<StageInPlay>& stage = turn.state.stage;
  if (!std::ranges::all_of(entered.positions, in_bounds)) return IgnoreReason::bad_position;
  if (!stage || stage->number != entered.number) return IgnoreReason::stale_stage;
  const std::optional<Boss>& boss = turn.pack.stages[stage->id].boss;
  if (!boss) return IgnoreReason::no_boss;
  if (stage->boss_entered) return IgnoreReason::boss_already_entered;
  if (std::ssize(entered.positions) != boss->count) return IgnoreReason::wrong_body_count;
  return std::nullopt;
}

const Boss& boss_of_stage(const Turn& turn) { return *turn.pack.stages[turn.state.stage->id].boss; }

} // namespace

void apply(Turn& turn, const input::StartStage& start) {
  const std::optional<StageId> stage = turn.pack.stages.find(start.stage);
  if (!stage) return ignore(turn, IgnoreReason::unknown_stage);
  const Int present = turn.state.stage ? turn.state.stage->number : 0;
  if (start.number <= present || start.number > limits::stage_number) return ignore(turn, IgnoreReason::stale_stage);

  stop_all(turn, CancelReason::stage_change);
  remove_everyone(turn, RemovalReason::stage_change);
  if (turn.state.stage) score_stage(turn);
  turn.state.stage = StageInPlay{.id = *stage, .number = start.number, .started_at = now(turn)};
  forget_waits(turn.state);
  for (RationUse& use : turn.state.rations) use.times = 0;
  arm_cues(turn);
  switch_profile(turn, turn.pack.stages[*stage].profile);
}

void apply(Turn& turn, const input::BossEntered& entered) {
  if (const std::optional<IgnoreReason> reason = reason_to_ignore(turn, entered)) return ignore(turn, *reason);
  Snapshot& state = turn.state;
  const Boss& boss = boss_of_stage(turn);
  state.stage->boss_entered = true;
  state.stage->cleared_at.reset();
  if (reads_entry_window(turn.pack, boss)) state.stage->window_end = now(turn) + boss.entry_burst.window;
  stop_all(turn, CancelReason::boss_entry);

  const Int slots = turn.pack.kinds[boss.kind].peak;
  state.population = add_to_boss_family(state.population, {boss.count, family_slots(turn.pack, boss)});
  const GroupId group = open_group(state, std::nullopt);
  for (const Position pos : entered.positions) {
    const Body body = enrol(turn, boss.kind, group, unpaid_ticket<Int>(state.director.purse, slots, 1), Credits{0});
    bring_to_life(turn, body, pos, BirthSource::boss);
  }
  switch_profile(turn, boss.profile);
}

void try_next_phase(Turn& turn) {
  if (in_boss_fight(turn)) return;
  for (const Successor& next : profile(turn).next) {
    if (now(turn) - turn.state.director.started_at < next.after || !holds(next.when, circumstances(turn))) continue;
    forfeit_all_pending(turn, CancelReason::phase_change);
    return switch_profile(turn, next.profile);
  }
}

// Phases only go forwards, so a repeated or late input cannot bring start credits again.
void apply(Turn& turn, const input::BossPhase& change) {
  std::optional<StageInPlay>& stage = turn.state.stage;
  if (!stage || stage->number != change.number) return ignore(turn, IgnoreReason::stale_stage);
  if (!turn.pack.stages[stage->id].boss) return ignore(turn, IgnoreReason::no_boss);
  const std::vector<BossPhase>& phases = boss_of_stage(turn).phases;
  const auto phase = std::ranges::find(phases, change.phase, &BossPhase::name);
  if (phase == phases.end()) return ignore(turn, IgnoreReason::unknown_phase);
  if (!in_boss_fight(turn) || phase - phases.begin() < stage->boss_phases)
    return ignore(turn, IgnoreReason::stale_phase);

  stage->boss_phases = phase - phases.begin() + 1;
  forfeit_all_pending(turn, CancelReason::phase_change);
  switch_profile(turn, phase->profile);
}

void end_fight(Turn& turn) {
  forfeit_all_pending(turn, CancelReason::boss_defeat);
  switch_profile(turn, boss_of_stage(turn).after);
}

void apply(Turn& turn, const input::Reset& /*reset*/) {
  stop_all(turn, CancelReason::reset);
  remove_everyone(turn, RemovalReason::reset);
  if (turn.state.director.profile) switch_profile(turn, std::nullopt);
  for (const MeterId meter : turn.pack.meters.ids()) restart_meter(turn, meter);
  turn.state.stage.reset();
  turn.state.cues.clear();
  std::ranges::fill(turn.state.rations, RationUse{});
  turn.state.posture = Posture::offensive;
  turn.state.director.started_at = Millis{0};
  set_ledger(turn.state, turn.director, asserted(rewind(ledger_of(turn.state)), "rewind"));
}

} // namespace muster::rules
