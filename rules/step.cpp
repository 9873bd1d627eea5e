#include "step.hpp"

#include "spawning/inputs.hpp"

#include <utility>

namespace muster {
namespace {

/// False if a roll was illegal, and then `result` is to be thrown away.
bool take_turn(const Pack& pack, Step& result, const Action& action, const Rolls& rolls) {
  rules::Turn turn{pack, rolls, result.next, result.events};
  std::visit([&turn](const auto& input) { rules::apply(turn, input); }, action);
  return !turn.illegal_roll;
}

/// Whether a roll is legal shows only part of the way through, so the snapshot is copied first.
void try_rolls(const Pack& pack, Step& result, const Action& action, const Rolls& rolls) {
  Snapshot before = result.next;
  if (!take_turn(pack, result, action, rolls))
    result = {std::move(before), {event::Ignored{IgnoreReason::illegal_roll}}};
}

} // namespace

Snapshot first_snapshot(const Pack& pack, std::uint64_t seed, DifficultyId difficulty) {
  Snapshot first{.seed = seed, .difficulty = difficulty, .counted = std::vector<Int>(pack.population.max_alive.size())};
  for (const Meter& meter : pack.meters) first.meters.push_back(meter.start);
  return first;
}

Step step(const Pack& pack, Snapshot snapshot, const Input& input) {
  Step result{std::move(snapshot), {}};
  if (input.rolls) {
    try_rolls(pack, result, input.action, *input.rolls);
  } else {
    static const Rolls none;
    take_turn(pack, result, input.action, none);
  }
  return result;
}

} // namespace muster
