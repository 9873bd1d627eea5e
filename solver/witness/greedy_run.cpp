#include "greedy_run.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

constexpr Int set_attempts = 8;

HostStrategy strategy_at(Int attempt) {
  if (attempt < set_attempts) return {.patient = attempt % 2 == 0, .frugal = attempt % 8 == 6, .passes_over = true};
  Pcg32 random = seed_pcg32(static_cast<std::uint64_t>(attempt), 1);
  const auto one_in = [&](Int count) { return draw_in(random, {1, count}) == 1; };
  return {one_in(2), one_in(3), !one_in(4), !one_in(3), one_in(2) ? draw_in(random, {5, 50}) : 0};
}

} // namespace

GreedyRun::GreedyRun(const SearchProblem& problem, Int attempt, Int budget, std::function<bool(const Snapshot&)> done)
    : problem_(problem), attempt_(attempt), budget_(budget), done_(std::move(done)),
      greedy_(problem, strategy_at(attempt), static_cast<std::uint64_t>(attempt)) {}

bool GreedyRun::has_trait(int bit) {
  return attempt_ < set_attempts ? (attempt_ >> bit) % 2 == 1 : greedy_.below(2) == 0;
}

void GreedyRun::begin(Millis time) {
  const StageModel& stage = problem_.stage;
  const Profile& first = profile_of(problem_.pack, stage.phases.front());
  ScriptedHost& host = greedy_.host();
  const Range<Int> sizes = stage.setting.players;
  host.set_party_size(first.by_players.empty() || !has_trait(0) ? sizes.min : sizes.max);
  if (time > Millis{0}) host.play({input::Advance{time}});
  const bool eager = attempt_ < set_attempts || greedy_.below(4) > 0;
  if (eager) host.set_meters(fastest_meters(problem_.pack, first, stage.setting.stage_number.min, {}));
  host.start_stage(
      stage.setting, eager || has_trait(0),
      joined(host.quickest_start(*stage.phases.front().profile, lead_director, stage.setting.stage_number.min)));
  spent_ += std::ssize(host.script().inputs);
}

Int GreedyRun::living_worth() const {
  Int worth = 0;
  for (const Enemy& enemy : state().enemies) worth += problem_.worth[index_of(enemy.body.kind)];
  return worth;
}

void GreedyRun::pursue(const SearchGoal& goal, Int patience, const std::function<bool()>& until) {
  Int best = living_worth();
  for (Int idle = 0; idle < patience && !is_over() && !until(); ++idle) {
    spent_ += 1 + (std::ssize(state().enemies) + std::ssize(state().queue) +
                   std::ssize(problem_.purchases_of(greedy_.phase()))) /
                      16;
    if (!greedy_.tick(goal)) return;
    if (!problem_.keeps || living_worth() <= best) continue;
    best = living_worth();
    idle = 0;
  }
}

SearchGoal GreedyRun::goal_for(const Exit& exit, SearchGoal goal) const {
  goal.window = exit.window;
  goal.may_kill = true;
  goal.not_before = greatest(
      greatest(due_at(exit, state().director.started_at), greedy_.host().opening_of(exit.window)), now() + Millis{1});
  return goal;
}

bool GreedyRun::go_to(std::size_t phase, const SearchGoal& goal) {
  constexpr Int patience = 600;
  const StageModel& stage = problem_.stage;
  if (stage.phases[greedy_.phase()].part < stage.phases[phase].part && !is_over())
    greedy_.reach_part(stage.phases[phase].part);
  if (stage.phases[phase].boss_phases > 0 && greedy_.phase() != phase && !is_over())
    return greedy_.start_boss_phase(phase);
  for (std::size_t hops = 0; greedy_.phase() != phase && hops < 2 * stage.phases.size(); ++hops) {
    const Exit* best = nullptr;
    Millis least_lag;
    for (const Exit& exit : stage.phases[greedy_.phase()].exits) {
      const std::optional<Millis> lag = lags_from(stage, exit.phase)[phase];
      if (!lag || (best != nullptr && *lag + exit.after >= least_lag && !has_trait(2))) continue;
      best = &exit;
      least_lag = *lag + exit.after;
    }
    if (best == nullptr) return false;
    const Int starts = state().director.purse.starts;
    const auto has_left = [&] { return state().director.purse.starts != starts; };
    pursue(goal_for(*best, goal), patience, has_left);
    pursue(goal_for(*best, goal), 2, has_left); // the last kill is noticed only at the next advance
    if (!has_left()) return false;
  }
  return greedy_.phase() == phase;
}

void GreedyRun::start(const EncounterModel& encounter) {
  constexpr Int patience = 200;
  const auto has_started = [&] {
    return std::ranges::count(state().stage->encounters, encounter_director(encounter.listed)) > 0;
  };
  if (has_started() || state().population.boss.count > 0 || is_over()) return;
  greedy_.host().invite(encounter);
  pursue({.window = encounter.window, .not_before = greedy_.host().soonest_start(encounter), .may_kill = true},
         patience, has_started);
}

void GreedyRun::fire(const CueWindow& cue_window) {
  constexpr Int patience = 200;
  const Cue& cue = problem_.pack.cues[cue_window.cue];
  const auto in_play = [&] { return std::ranges::find(state().cues, cue_window.cue, &CueInPlay::id); };
  if (in_play()->owed.empty() || state().population.boss.count > 0 || is_over()) return;
  if (cue.near && !in_play()->fired) greedy_.host().walk_to(problem_.pack.anchors[*cue.anchor].pos);
  const auto has_fired = [&] { return in_play()->fired; };
  pursue({.window = cue_window.window, .not_before = now() + Millis{1}, .may_kill = true}, patience, has_fired);
  pursue({.window = cue_window.window, .not_before = now() + Millis{1}}, 2, [&] { return in_play()->owed.empty(); });
}

} // namespace muster::solver
