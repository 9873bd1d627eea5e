// Intents: each rests on what the enemy or its squad knows, and no pursuit outlasts its deadline. A point that is
// computed from a sighting, such as a lane or an ambush, is left to the twin runs.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// The position that the intent must name. Absent if the position is computed rather than copied.
std::optional<Position> place_for(const World& world, const LivingEnemy& enemy, const Intent& intent) {
  const Role& role = role_of(world, enemy);
  const KnownSighting* known = intent.player ? known_of(enemy, *intent.player) : nullptr;
  const std::optional<Assignment>& assignment = enemy.squad->assignment;
  const std::optional<Position> sighted = known != nullptr ? std::optional{known->pos} : std::nullopt;
  const std::optional<Position> region = assignment ? std::optional{assignment->region} : std::nullopt;
  switch (intent.goal) {
  case Goal::wait:
  case Goal::hold:
  case Goal::pause: return enemy.pos;
  case Goal::close: return sighted;
  case Goal::pursue: return role.stance == Stance::close ? sighted : std::nullopt;
  case Goal::advance: return under_command(*world.pack, *enemy.squad) ? std::nullopt : region;
  case Goal::guard: return region;
  case Goal::scatter: return role.corner;
  default: return std::nullopt;
  }
}

void judge_window(LineCheck& check, const LivingEnemy& enemy, const Intent& intent) {
  const bool waits = intent.goal == Goal::wait;
  const bool waits_it_out = waits && intent.until && same_time(check.world.leeway, *intent.until, enemy.ready_at);
  if ((check.world.now < enemy.ready_at ? waits_it_out : !waits) || at_edge(check.world, enemy.ready_at)) return;
  breach(check, enemy.tie_changed ? Guarantee::no_free_reset : Guarantee::reaction_window,
         "enemy {}'s intent `{}` at {} does not fit a window that ends at {}", number_of(enemy.id),
         name_of(intent.goal), in_seconds(check.world.now), in_seconds(enemy.ready_at));
}

void judge_target(LineCheck& check, const LivingEnemy& enemy, const Intent& intent) {
  const World& world = check.world;
  const bool needs_sight = intent.goal == Goal::close || intent.goal == Goal::take_lane;
  if (!intent.player && !needs_sight && intent.goal != Goal::pursue) return;
  const auto sees = [&] { return intent.player && own_sight(world, enemy, *intent.player) != nullptr; };
  if (sees() || turns_about_now(check.world, sees)) return;
  const KnownSighting* known = intent.player ? known_of(enemy, *intent.player) : nullptr;
  if (known == nullptr || needs_sight) {
    breach(check, Guarantee::no_hidden_tracking, "enemy {}'s intent `{}` is for a player whom it {}",
           number_of(enemy.id), name_of(intent.goal), known == nullptr ? "does not know of" : "does not see");
    return;
  }
  const Millis unbounded = intent.goal == Goal::hold ? known->pursuit_until : limits::run_time * 2;
  const Millis end = known->pursuit_until + world.leeway.time;
  if (world.now >= end || intent.until.value_or(unbounded) > end) {
    breach(check, Guarantee::no_free_reset, "enemy {}'s pursuit of player {} at {} is to go on past its end at {}",
           number_of(enemy.id), number_of(known->player), in_seconds(world.now), in_seconds(known->pursuit_until));
  }
  reached(check, Situation::pursuit);
  reached(check, Situation::pursuit_on_report, known->observer != enemy.id);
}

bool knows_of_a_player_at(const World& world, const Squad& squad, Position pos) {
  const auto is_there = [&](const KnownSighting& seen) {
    return same_place(world.leeway, seen.pos, pos) && remembered(world, seen);
  };
  return std::ranges::any_of(squad.members,
                             [&](EnemyId id) { return std::ranges::any_of(find_enemy(world, id)->known, is_there); });
}

void judge_deadline(LineCheck& check, LivingEnemy& enemy) {
  World& world = check.world;
  if (!enemy.intent || !enemy.intent->until) return;
  const Millis until = *enemy.intent->until;
  if (world.now - world.leeway.time < until) {
    world.next_deadline = std::min(world.next_deadline, until);
    return;
  }
  breach(check, Guarantee::no_free_reset, "enemy {} keeps its intent `{}` at {}, past its end at {}",
         number_of(enemy.id), name_of(enemy.intent->goal), in_seconds(world.now), in_seconds(until));
  enemy.intent.reset();
}

} // namespace

void judge(LineCheck& check, const event::Intends& intends) {
  World& world = check.world;
  LivingEnemy* enemy = find_enemy(world, intends.id);
  if (enemy == nullptr) {
    breach(check, Guarantee::stale_inputs, "enemy {} has an intent, and is not alive", number_of(intends.id));
    return;
  }
  const Intent& intent = intends.intent;
  judge_window(check, *enemy, intent);
  judge_target(check, *enemy, intent);
  if (const std::optional<Position> place = place_for(world, *enemy, intent);
      place && !same_place(world.leeway, *place, intent.pos)) {
    breach(check, Guarantee::no_hidden_tracking,
           "enemy {}'s intent `{}` is for [{}, {}, {}], where what it knows gives [{}, {}, {}]", number_of(enemy->id),
           name_of(intent.goal), intent.pos.x, intent.pos.y, intent.pos.z, place->x, place->y, place->z);
  }
  enemy->intent = intent;
  if (intent.until) world.next_deadline = std::min(world.next_deadline, *intent.until);
}

void judge(LineCheck& check, const event::SquadChanged& changed) {
  const World& world = check.world;
  const Int id = number_of(changed.group);
  Squad* squad = find_squad(world, changed.group);
  if (squad == nullptr || !under_command(check.pack, *squad)) {
    breach(check, Guarantee::stale_inputs, "squad {} changes its state, and is not under command", id);
    return;
  }
  const Command& command = check.pack.tactics.command.value();
  const auto& by_meter = command.spacing_by_meter;
  if (changed.spacing != (by_meter ? value_under(*by_meter, world.meters.actual) : command.spacing)) {
    breach(check, Guarantee::no_adaptation, "squad {} takes a spacing that the pack does not give it", id);
  }
  const std::optional<event::SquadChanged> before = std::exchange(squad->state, changed);
  const bool goes_on = before && before->state == changed.state && before->pos == changed.pos;
  if (changed.state != SquadState::engaging || goes_on || !squad->assignment) return;
  if (changed.pos == squad->assignment->region || knows_of_a_player_at(world, *squad, changed.pos)) return;
  breach(check, Guarantee::no_hidden_tracking, "squad {} engages at [{}, {}, {}], where it knows of nobody", id,
         changed.pos.x, changed.pos.y, changed.pos.z);
}

void finish_intents(LineCheck& check) {
  World& world = check.world;
  if (!check.expected.time_passes || world.now < world.next_deadline) return;
  world.next_deadline = limits::run_time;
  for (LivingEnemy& enemy : world.ordinary) judge_deadline(check, enemy);
  for (LivingEnemy& enemy : world.family) judge_deadline(check, enemy);
}

} // namespace muster::properties
