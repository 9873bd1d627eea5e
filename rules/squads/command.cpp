// Command: the seven states of a squad, chosen from what its members know, and the host's orders.
#include "squads.hpp"

#include "../spawning/inputs.hpp"
#include "../spawning/roster.hpp"
#include "appraisal.hpp"

#include <utility>

namespace muster::rules {
namespace {

struct Move {
  SquadState state{};
  Position pos;
};

bool is_commanded(const Turn& turn, const Group& group) {
  if (!turn.pack.tactics.command || !group.recipient) return false;
  return !group.cue || turn.pack.cues[*group.cue].objective == Objective::press;
}

/// Each squad has a random stream of its own, so that its draws cannot move another squad's or a purchase's.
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
Position fall_back(const Group& group, const Appraisal& appraisal, Length distance) {
  return along(appraisal.centre, appraisal.contact.value_or(group.assignment->region), appraisal.centre, distance);
}

Move obey(const Command& command, const Group& group, const Appraisal& appraisal, Directive order) {
  if (order == Directive::retreat) return {SquadState::retreating, fall_back(group, appraisal, command.retreat)};
  if (order == Directive::regroup) return {SquadState::regrouping, appraisal.centre};
  return {SquadState::engaging, appraisal.contact.value_or(group.assignment->region)};
}

/// The next stage of a trap that has been begun.
std::optional<Move> continue_trap(const Turn& turn, const Command& command, const Manoeuvre& manoeuvre,
                                  const Appraisal& appraisal) {
  const bool is_late = now(turn) - manoeuvre.since >= command.trap_time;
  const Length close{command.trap.value / 4};
  const bool is_sprung = appraisal.contact && within(*appraisal.contact, manoeuvre.pos, Length{command.trap.value / 2});
  if (is_sprung || (manoeuvre.state == SquadState::baiting && is_late)) return std::nullopt;
  const bool is_set = is_late || level_distance_squared(appraisal.centre, manoeuvre.pos) <= squared(close);
  return Move{is_set ? SquadState::baiting : manoeuvre.state, manoeuvre.pos};
}

Move explore(const Turn& turn, const Command& command, const Group& group, Manoeuvre& manoeuvre,
             const Appraisal& appraisal) {
  if (manoeuvre.posture != Posture::offensive || command.explore == Length{0})
    return {SquadState::idle, appraisal.centre};
  if (manoeuvre.state == SquadState::exploring && now(turn) - manoeuvre.since < command.explore_time)
    return {manoeuvre.state, manoeuvre.pos};
  const Int bearing = draw_in(manoeuvre.random, {0, bearings - 1});
  const Length distance{draw_in(manoeuvre.random, {0, command.explore.value})};
  manoeuvre.since = now(turn);
  return {SquadState::exploring, on_bearing(group.assignment->region, bearing, distance)};
}

Move on_contact(const Turn& turn, const Command& command, const Group& group, Manoeuvre& manoeuvre,
                const Appraisal& appraisal) {
  const Position contact = *appraisal.contact;
  if (manoeuvre.posture != Posture::offensive) {
    return within(appraisal.centre, contact, command.engage) ? Move{SquadState::engaging, contact}
                                                             : Move{SquadState::idle, appraisal.centre};
  }
  const bool may_trap = !std::exchange(manoeuvre.weighed_trap, true) && appraisal.size >= command.bait_from;
  if (may_trap && draw_in(manoeuvre.random, {0, unit_factor.value - 1}) < skill_of(turn, command).traps.value) {
    return {SquadState::setting_trap, fall_back(group, appraisal, command.trap)};
  }
  return {SquadState::engaging, contact};
}

Move own_decision(const Turn& turn, const Command& command, const Group& group, Manoeuvre& manoeuvre,
                  const Appraisal& appraisal) {
  const bool may_move = manoeuvre.posture != Posture::hold_position;
  if (may_move && appraisal.known_force * unit_factor.value >= appraisal.size * command.retreat_ratio.value) {
    return {SquadState::retreating, fall_back(group, appraisal, command.retreat)};
  }
  if (manoeuvre.posture == Posture::offensive &&
      (manoeuvre.state == SquadState::setting_trap || manoeuvre.state == SquadState::baiting)) {
    if (const std::optional<Move> move = continue_trap(turn, command, manoeuvre, appraisal)) return *move;
  }
  if (may_move && appraisal.scattered * unit_factor.value > appraisal.size * command.scattered.value) {
    return {SquadState::regrouping, appraisal.centre};
  }
  if (appraisal.contact) return on_contact(turn, command, group, manoeuvre, appraisal);
  manoeuvre.weighed_trap = false;
  return explore(turn, command, group, manoeuvre, appraisal);
}

void decide(Turn& turn, const Command& command, Group& group) {
  Manoeuvre& manoeuvre = manoeuvre_of(turn, group);
  if (!manoeuvre.order && now(turn) < manoeuvre.next_decision) return;
  const bool is_first = manoeuvre.next_decision == Millis{0};
  manoeuvre.next_decision = now(turn) + skill_of(turn, command).decision;
  const Appraisal appraisal = appraise(turn, group, command.regroup);
  if (appraisal.contact) manoeuvre.contact = *appraisal.contact;

  Move move{manoeuvre.state, manoeuvre.pos};
  if (const std::optional<Directive> order = std::exchange(manoeuvre.order, std::nullopt)) {
    move = obey(command, group, appraisal, *order);
    manoeuvre.forced_until = now(turn) + command.order_time;
  } else if (now(turn) >= manoeuvre.forced_until) {
    move = own_decision(turn, command, group, manoeuvre, appraisal);
  }

  const auto& by_meter = command.spacing_by_meter;
  const Length spacing = by_meter ? step_at(*by_meter, turn.state.meters) : command.spacing;
  if (!is_first && move.state == manoeuvre.state && move.pos == manoeuvre.pos && spacing == manoeuvre.spacing) return;
  if (is_first || move.state != manoeuvre.state) manoeuvre.since = now(turn);
  manoeuvre.state = move.state;
  manoeuvre.pos = move.pos;
  manoeuvre.spacing = spacing;
  turn.events.emplace_back(event::SquadChanged{group.id, manoeuvre.state, manoeuvre.pos, spacing});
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
  const auto tell = [&](Manoeuvre& manoeuvre) { manoeuvre.order = order.order; };
  if (!tell_squads(turn, order.group, tell)) ignore(turn, IgnoreReason::not_commanded);
}

void apply(Turn& turn, const input::Stance& stance) {
  const auto tell = [&](Manoeuvre& manoeuvre) { manoeuvre.posture = stance.stance; };
  if (!tell_squads(turn, stance.group, tell)) return ignore(turn, IgnoreReason::not_commanded);
  if (!stance.group) turn.state.posture = stance.stance;
}

} // namespace muster::rules
