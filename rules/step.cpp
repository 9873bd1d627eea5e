#include "step.hpp"

#include "spawning/inputs.hpp"

#include <algorithm>
#include <utility>

namespace muster {
namespace {

/// False if a roll was illegal, and then the state and the events are to be thrown away.
bool take_turn(const Pack& pack, Snapshot& state, Events& events, const Action& action, const Rolls& rolls) {
  rules::Turn turn{pack, rolls, state, events};
  std::visit([&turn](const auto& input) { rules::apply(turn, input); }, action);
  return !turn.illegal_roll;
}

void void_turn(Snapshot& state, Events& events, Snapshot before) {
  state = std::move(before);
  events = {event::Ignored{IgnoreReason::illegal_roll}};
}

/// Whether a roll is legal shows only part of the way through, so the snapshot is copied first.
void try_rolls(const Pack& pack, Snapshot& state, Events& events, const Action& action, const Rolls& rolls) {
  Snapshot before = state;
  if (!take_turn(pack, state, events, action, rolls)) void_turn(state, events, std::move(before));
}

/// The same, without a copy of the crowd. An advance stops at an illegal roll, and by then it has changed no living
/// enemy, and no group that is older than every pending member's.
void try_rolls_of_advance(const Pack& pack, Snapshot& state, Events& events, const Action& action, const Rolls& rolls) {
  std::vector<Enemy> enemies = std::exchange(state.enemies, {});
  std::vector<Group> groups = std::exchange(state.groups, {});
  Snapshot before = state;
  GroupId oldest{state.issued.group + 1};
  for (const Pending& member : state.queue) oldest = std::min(oldest, member.body.group);
  const auto untouched = std::ranges::lower_bound(groups, oldest, std::less{}, &Group::id) - groups.begin();
  before.groups.assign(groups.begin() + untouched, groups.end());
  state.enemies = std::move(enemies);
  state.groups = std::move(groups);
  if (take_turn(pack, state, events, action, rolls)) return;

  before.enemies = std::move(state.enemies);
  before.groups.insert(before.groups.begin(), state.groups.begin(), state.groups.begin() + untouched);
  void_turn(state, events, std::move(before));
}

} // namespace

Snapshot first_snapshot(const Pack& pack, std::uint64_t seed, DifficultyId difficulty) {
  Snapshot first{.seed = seed, .difficulty = difficulty, .counted = std::vector<Int>(pack.population.max_alive.size())};
  for (const Meter& meter : pack.meters) first.meters.push_back(meter.start);
  first.rations.resize(pack.rations.size());
  return first;
}

Events step_in_place(const Pack& pack, Snapshot& snapshot, const Input& input) {
  static const Rolls none;
  Events events;
  if (!input.rolls) {
    take_turn(pack, snapshot, events, input.action, none);
  } else if (std::holds_alternative<input::Advance>(input.action)) {
    try_rolls_of_advance(pack, snapshot, events, input.action, *input.rolls);
  } else {
    try_rolls(pack, snapshot, events, input.action, *input.rolls);
  }
  return events;
}

Step step(const Pack& pack, Snapshot snapshot, const Input& input) {
  Events events = step_in_place(pack, snapshot, input);
  return {std::move(snapshot), std::move(events)};
}

} // namespace muster
