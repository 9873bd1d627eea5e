// Intents: each enemy's own goal, from its role, its squad's assignment and what it knows.
#include "squads.hpp"

#include "../spawning/roster.hpp"
#include "engagement.hpp"
#include "formation.hpp"
#include "support.hpp"

namespace muster::rules {
namespace {

constexpr Length at_a_point{2000};

/// When the present scatter period ends, if this is one.
std::optional<Millis> scatter_until(Turn& turn) {
  const TimetableRow* row = nullptr;
  for (const TimetableRow& each : turn.pack.tactics.timetable) {
    if (each.from_stage <= turn.state.stage->number) row = &each;
  }
  if (row == nullptr) return std::nullopt;
  Millis end = turn.state.stage->started_at;
  for (std::size_t period = 0; period < row->periods.size(); ++period) {
    end += row->periods[period];
    if (!is_time(turn, end)) return period % 2 == 0 ? std::optional(end) : std::nullopt;
  }
  return std::nullopt;
}

Intent walk_patrol(Turn& turn, Enemy& enemy, const Patrol& patrol) {
  PatrolProgress& progress = enemy.patrol;
  const Position point = patrol.route[index_of(progress.point)];
  if (!progress.paused_until && level_distance_squared(enemy.pos, point) <= squared(at_a_point)) {
    progress.paused_until = now(turn) + patrol.pause;
  }
  if (!progress.paused_until) return {Goal::patrol, point};
  if (!is_time(turn, *progress.paused_until))
    return {.goal = Goal::pause, .pos = enemy.pos, .until = progress.paused_until};
  progress = {.point = (progress.point + 1) % std::ssize(patrol.route)};
  wake_squads(turn.state); // it may be at the next point already
  return {Goal::patrol, patrol.route[index_of(progress.point)]};
}

Intent serve_assignment(Turn& turn, const Group& group, Enemy& enemy, Int rank) {
  const auto [objective, region] = *group.assignment;
  if (objective == Objective::hold) return {Goal::hold, enemy.pos};
  if (objective == Objective::press) return {Goal::advance, place_in_formation(group, region, rank)};
  const std::optional<Patrol>& patrol = turn.pack.cues[*group.cue].patrol;
  return patrol ? walk_patrol(turn, enemy, *patrol) : Intent{Goal::guard, region};
}

/// `rank` is the enemy's place in the squad's list.
Intent decide(Turn& turn, const Group& group, Enemy& enemy, Int rank, std::optional<Millis> scatter) {
  const Role& role = role_of(turn, enemy);
  if (!is_time(turn, enemy.ready_at)) return {.goal = Goal::wait, .pos = enemy.pos, .until = enemy.ready_at};
  if (scatter && role.corner) return {.goal = Goal::scatter, .pos = *role.corner, .until = scatter};

  const Knowledge* target = choose_target(turn, enemy);
  const bool is_posted = group.cue && turn.pack.cues[*group.cue].objective == Objective::hold;
  if (is_posted) return stand(enemy, target);
  if (const std::optional<Intent> ordered = obey_command(turn, group, enemy, rank, target)) return *ordered;

  if (const Enemy* escorted = role.stance == Stance::support ? ally_to_escort(turn, enemy) : nullptr) {
    const Length distance = least(role.range.min, role.support.range);
    return {.goal = Goal::escort,
            .pos = along(escorted->pos, escorted->pos, enemy.pos, distance),
            .ally = escorted->body.id};
  }
  return target != nullptr ? engage(turn, group, enemy, *target) : serve_assignment(turn, group, enemy, rank);
}

/// A goal that has moved only a little, compared with how far away it is, is not worth a new route.
bool is_worth_telling(const Enemy& enemy, const Intent& intent) {
  if (!enemy.intent) return true;
  const Intent& told = *enemy.intent;
  if (told.goal != intent.goal || told.player != intent.player || told.ally != intent.ally) return true;
  if (told.until != intent.until) return true;
  constexpr Length least_move{1000};
  const Int moved = distance_squared(told.pos, intent.pos);
  return moved > squared(least_move) && moved > distance_squared(enemy.pos, intent.pos) / 16;
}

} // namespace

void form_intents(Turn& turn) {
  if (turn.state.enemies.empty()) return;
  const std::optional<Millis> scatter = scatter_until(turn);
  Enemy* previous = nullptr;
  for (const Group& group : turn.state.groups) {
    for (Int rank = 0; rank < std::ssize(group.squad); ++rank) {
      Enemy& enemy = *find_enemy(turn.state, group.squad[index_of(rank)], previous);
      previous = &enemy;
      const Intent intent = decide(turn, group, enemy, rank, scatter);
      if (!is_worth_telling(enemy, intent)) continue;
      enemy.intent = intent;
      turn.events.emplace_back(event::Intends{enemy.body.id, intent});
    }
  }
}

} // namespace muster::rules
