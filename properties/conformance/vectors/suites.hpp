// The parts of the director, in the order in which a port implements them. Each suite includes the earlier suites.
#pragma once

#include "rules/additions.hpp"
#include "rules/input.hpp"
#include "rules/names.hpp"

namespace muster::conformance {

enum class Suite { random, income, draws, groups, arrival, boss, reports, squads, opt_in };

constexpr auto names(Suite /*suite*/) {
  return words("random", "income", "draws", "groups", "arrival", "boss", "reports", "squads", "opt-in");
}

/// The first suite in which events of that type are compared. `type` is an index into `Event`.
Suite suite_of_event(std::size_t type);

/// The first suite that may use the input or the pack.
Suite suite_of(const Input& input);
Suite suite_of(const Pack& pack);

/// The first suite in which the addition is tested.
Suite suite_of(Addition addition);

/// Whether a pack of format 2 turns the addition on without naming it. These bring no input, event or total.
constexpr bool is_default_of_format_2(Addition addition) { return addition < Addition::alongside; }

/// Whether only an addition emits events of that type.
bool is_event_of_addition(std::size_t type);

/// False for the input of an addition that the pack does not turn on, since a port of that pack need not know it.
bool is_meant_for(const Pack& pack, const Input& input);

/// Whether a port that implements only `suite` can play a step with these events.
bool is_within(Suite suite, const Events& events);

/// Removes the optional fields of later suites.
Input cut_to(Suite suite, Input input);

/// Removes the events of later suites.
Events cut_to(Suite suite, Events events);

} // namespace muster::conformance
