#include "command.hpp"

#include "../phases/roster.hpp"
#include "appraisal.hpp"

#include <utility>

namespace muster::phases {
namespace {

struct Move {
  SquadState state{};
  Position pos;
};

bool is_commanded(const Turn& turn, const Group& group) {
  if (!turn.pack.tactics.command || !group.anchor) return false;
  return !group.cue || turn.pack.cues[*group.cue].objective == Objective::press;
}

/// Its own stream, so that no squad's draws can move another's or a purchase's.
Manoeuvre& manoeuvre_of(const Turn& turn, Group& group) {
  if (!group.manoeuvre) {
    group.manoeuvre = {.posture = turn.state.posture, .random = seed_squad(turn.state.seed, number_of(group.id))};
  }
  return *group.manoeuvre;
}

const Skill& skill_of(const Turn& turn, const Command& command) {
  const DifficultyId row =
      command.skill_by_meter ? step_at(*command.skill_by_meter, turn.state.meters) : DifficultyId{-1};
  return command.skills[index_of(number_of(row) >= 0 ? row : turn.state.difficulty)];
}

/// Away from the nearest known player, or without one from the squad's region.
Position fall_back(const Group& group, const Appraisal& field, Length distance) {
  return along(field.centre, field.contact.value_or(group.assignment->region), field.centre, distance);
}

Move obey(const Command& command, const Group& group, const Appraisal& field, Directive order) {
  if (order == Directive::retreat) return {SquadState::retreating, fall_back(group, field, command.retreat)};
  if (order == Directive::regroup) return {SquadState::regrouping, field.centre};
  return {SquadState::engaging, field.contact.value_or(group.assignment->region)};
}

/// The next stage of a trap that has been begun.
std::optional<Move> work_trap(const Turn& turn, const Command& command, const Manoeuvre& own, const Appraisal& field) {
  const bool is_late = now(turn) - own.since >= command.trap_time;
  const Length close{command.trap.value / 4};
  const bool is_sprung = field.contact && within(*field.contact, own.pos, Length{command.trap.value / 2});
  if (is_sprung || (own.state == SquadState::baiting && is_late)) return std::nullopt;
  const bool is_set = is_late || level_distance_squared(field.centre, own.pos) <= squared(close);
  return Move{is_set ? SquadState::baiting : own.state, own.pos};
}

Move explore(const Turn& turn, const Command& command, const Group& group, Manoeuvre& own, const Appraisal& field) {
  if (own.posture != Posture::offensive || command.explore == Length{0}) return {SquadState::idle, field.centre};
  if (own.state == SquadState::exploring && now(turn) - own.since < command.explore_time) return {own.state, own.pos};
  const Int bearing = draw_in(own.random, {0, bearings - 1});
  const Length distance{draw_in(own.random, {0, command.explore.value})};
  own.since = now(turn);
  return {SquadState::exploring, on_bearing(group.assignment->region, bearing, distance)};
}

Move meet(const Turn& turn, const Command& command, const Group& group, Manoeuvre& own, const Appraisal& field) {
  const Position contact = *field.contact;
  if (own.posture != Posture::offensive) {
    return within(field.centre, contact, command.engage) ? Move{SquadState::engaging, contact}
                                                         : Move{SquadState::idle, field.centre};
  }
  const bool may_trap = !std::exchange(own.weighed_trap, true) && field.size >= command.bait_from;
  if (may_trap && draw_in(own.random, {0, unit_factor.value - 1}) < skill_of(turn, command).traps.value) {
    return {SquadState::setting_trap, fall_back(group, field, command.trap)};
  }
  return {SquadState::engaging, contact};
}

Move judge(const Turn& turn, const Command& command, const Group& group, Manoeuvre& own, const Appraisal& field) {
  const bool may_move = own.posture != Posture::hold_position;
  if (may_move && field.known_force * unit_factor.value >= field.size * command.retreat_ratio.value) {
    return {SquadState::retreating, fall_back(group, field, command.retreat)};
  }
  if (own.posture == Posture::offensive &&
      (own.state == SquadState::setting_trap || own.state == SquadState::baiting)) {
    if (const std::optional<Move> move = work_trap(turn, command, own, field)) return *move;
  }
  if (may_move && field.scattered * unit_factor.value > field.size * command.scattered.value) {
    return {SquadState::regrouping, field.centre};
  }
  if (field.contact) return meet(turn, command, group, own, field);
  own.weighed_trap = false;
  return explore(turn, command, group, own, field);
}

void decide(Turn& turn, const Command& command, Group& group) {
  Manoeuvre& own = manoeuvre_of(turn, group);
  if (!own.order && now(turn) < own.next_decision) return;
  const bool is_first = own.next_decision == Millis{0};
  own.next_decision = now(turn) + skill_of(turn, command).decision;
  const Appraisal field = appraise(turn, group, command.regroup);
  if (field.contact) own.contact = *field.contact;

  Move move{own.state, own.pos};
  if (const std::optional<Directive> order = std::exchange(own.order, std::nullopt)) {
    move = obey(command, group, field, *order);
    own.forced_until = now(turn) + command.order_time;
  } else if (now(turn) >= own.forced_until) {
    move = judge(turn, command, group, own, field);
  }

  const auto& by_meter = command.spacing_by_meter;
  const Length spacing = by_meter ? step_at(*by_meter, turn.state.meters) : command.spacing;
  if (!is_first && move.state == own.state && move.pos == own.pos && spacing == own.spacing) return;
  if (is_first || move.state != own.state) own.since = now(turn);
  own.state = move.state;
  own.pos = move.pos;
  own.spacing = spacing;
  turn.events.emplace_back(event::SquadChanged{group.id, own.state, own.pos, spacing});
}

/// False if it names a squad that is not under command, or the pack has none.
bool tell_squads(Turn& turn, std::optional<GroupId> only, auto tell) {
  const Group* named = only ? find_group(turn.state, *only) : nullptr;
  if (!turn.pack.tactics.command || (only && (named == nullptr || !is_commanded(turn, *named)))) return false;
  for (Group& group : turn.state.groups) {
    if (is_commanded(turn, group) && (!only || only == group.id)) tell(manoeuvre_of(turn, group));
  }
  return true;
}

} // namespace

void command_squads(Turn& turn) {
  if (!turn.pack.tactics.command) return;
  for (Group& group : turn.state.groups) {
    if (!group.squad.empty() && is_commanded(turn, group)) decide(turn, *turn.pack.tactics.command, group);
  }
}

void apply(Turn& turn, const input::Order& order) {
  const auto tell = [&](Manoeuvre& own) { own.order = order.order; };
  if (!tell_squads(turn, order.group, tell)) ignore(turn, IgnoreReason::not_commanded);
}

void apply(Turn& turn, const input::Stance& stance) {
  const auto tell = [&](Manoeuvre& own) { own.posture = stance.stance; };
  if (!tell_squads(turn, stance.group, tell)) return ignore(turn, IgnoreReason::not_commanded);
  if (!stance.group) turn.state.posture = stance.stance;
}

} // namespace muster::phases
