// Decisions: each rests on what the enemy or its squad knows, and no pursuit outlasts its deadline.
// A point that is worked out from a sighting, such as a lane or an ambush, is left to the twin runs.
#include "hearing.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Where the goal must lie, if that takes no working out.
std::optional<Position> place_for(const World& world, const Body& body, const Intent& intent) {
  const Role& role = role_of(world, body);
  const Seen* known = intent.player ? known_of(body, *intent.player) : nullptr;
  const std::optional<Assignment>& assignment = body.squad->assignment;
  const std::optional<Position> sighted = known != nullptr ? std::optional{known->pos} : std::nullopt;
  const std::optional<Position> region = assignment ? std::optional{assignment->region} : std::nullopt;
  switch (intent.goal) {
  case Goal::wait:
  case Goal::hold:
  case Goal::pause: return body.pos;
  case Goal::close: return sighted;
  case Goal::pursue: return role.stance == Stance::close ? sighted : std::nullopt;
  case Goal::advance: return under_command(*world.pack, *body.squad) ? std::nullopt : region;
  case Goal::guard: return region;
  case Goal::scatter: return role.corner;
  default: return std::nullopt;
  }
}

void judge_window(Hearing& hearing, const Body& body, const Intent& intent) {
  const bool waits = intent.goal == Goal::wait;
  if (hearing.world.now < body.ready_at ? waits && intent.until == body.ready_at : !waits) return;
  breach(hearing, body.retied ? Guarantee::no_free_reset : Guarantee::reaction_window,
         "enemy {}'s intent `{}` at {} does not fit a window that ends at {}", number_of(body.id), name_of(intent.goal),
         in_seconds(hearing.world.now), in_seconds(body.ready_at));
}

void judge_target(Hearing& hearing, const Body& body, const Intent& intent) {
  const World& world = hearing.world;
  const bool needs_sight = intent.goal == Goal::close || intent.goal == Goal::take_lane;
  if (!intent.player && !needs_sight && intent.goal != Goal::pursue) return;
  if (intent.player && own_sight(world, body, *intent.player) != nullptr) return;
  const Seen* known = intent.player ? known_of(body, *intent.player) : nullptr;
  if (known == nullptr || needs_sight) {
    breach(hearing, Guarantee::no_hidden_tracking, "enemy {}'s intent `{}` is for a player whom it {}",
           number_of(body.id), name_of(intent.goal), known == nullptr ? "does not know of" : "does not see");
    return;
  }
  const Millis unbounded = intent.goal == Goal::hold ? known->pursuit_until : limits::run_time * 2;
  if (world.now >= known->pursuit_until || intent.until.value_or(unbounded) > known->pursuit_until) {
    breach(hearing, Guarantee::no_free_reset, "enemy {}'s pursuit of player {} at {} is to go on past its end at {}",
           number_of(body.id), number_of(known->player), in_seconds(world.now), in_seconds(known->pursuit_until));
  }
  reached(hearing, Situation::pursuit);
  reached(hearing, Situation::pursuit_on_report, known->observer != body.id);
}

bool knows_of_a_player_at(const World& world, const Squad& squad, Position pos) {
  const auto is_there = [&](const Seen& seen) {
    return seen.pos == pos && world.now - seen.at <= world.pack->squads.memory;
  };
  return std::ranges::any_of(squad.members,
                             [&](EnemyId id) { return std::ranges::any_of(find_body(world, id)->known, is_there); });
}

void judge_deadline(Hearing& hearing, Body& body) {
  World& world = hearing.world;
  if (!body.intent || !body.intent->until) return;
  const Millis until = *body.intent->until;
  if (world.now < until) {
    world.next_deadline = std::min(world.next_deadline, until);
    return;
  }
  breach(hearing, Guarantee::no_free_reset, "enemy {} keeps its intent `{}` at {}, past its end at {}",
         number_of(body.id), name_of(body.intent->goal), in_seconds(world.now), in_seconds(until));
  body.intent.reset();
}

} // namespace

void judge(Hearing& hearing, const event::Intends& intends) {
  World& world = hearing.world;
  Body* body = find_body(world, intends.id);
  if (body == nullptr) {
    breach(hearing, Guarantee::stale_inputs, "enemy {} has an intent, and is not alive", number_of(intends.id));
    return;
  }
  const Intent& intent = intends.intent;
  judge_window(hearing, *body, intent);
  judge_target(hearing, *body, intent);
  if (const std::optional<Position> place = place_for(world, *body, intent); place && *place != intent.pos) {
    breach(hearing, Guarantee::no_hidden_tracking,
           "enemy {}'s intent `{}` is for [{}, {}, {}], where what it knows gives [{}, {}, {}]", number_of(body->id),
           name_of(intent.goal), intent.pos.x, intent.pos.y, intent.pos.z, place->x, place->y, place->z);
  }
  body->intent = intent;
  if (intent.until) world.next_deadline = std::min(world.next_deadline, *intent.until);
}

void judge(Hearing& hearing, const event::SquadChanged& changed) {
  const World& world = hearing.world;
  const Int id = number_of(changed.group);
  Squad* squad = find_squad(world, changed.group);
  if (squad == nullptr || !under_command(hearing.pack, *squad)) {
    breach(hearing, Guarantee::stale_inputs, "squad {} changes its state, and is not under command", id);
    return;
  }
  const Command& command = hearing.pack.tactics.command.value();
  const auto& by_meter = command.spacing_by_meter;
  if (changed.spacing != (by_meter ? value_under(*by_meter, world.meters.real) : command.spacing)) {
    breach(hearing, Guarantee::no_adaptation, "squad {} takes a spacing that the pack does not give it", id);
  }
  const std::optional<event::SquadChanged> before = std::exchange(squad->state, changed);
  const bool goes_on = before && before->state == changed.state && before->pos == changed.pos;
  if (changed.state != SquadState::engaging || goes_on || !squad->assignment) return;
  if (changed.pos == squad->assignment->region || knows_of_a_player_at(world, *squad, changed.pos)) return;
  breach(hearing, Guarantee::no_hidden_tracking, "squad {} engages at [{}, {}, {}], where it knows of nobody", id,
         changed.pos.x, changed.pos.y, changed.pos.z);
}

void close_intents(Hearing& hearing) {
  World& world = hearing.world;
  if (!hearing.due.time_passes || world.now < world.next_deadline) return;
  world.next_deadline = limits::run_time;
  for (Body& body : world.ordinary) judge_deadline(hearing, body);
  for (Body& body : world.family) judge_deadline(hearing, body);
}

} // namespace muster::properties
