// The parts of the director in the order in which a port takes them on. Each suite includes those before it.
#pragma once

#include "rules/input.hpp"
#include "rules/names.hpp"

namespace muster::conformance {

enum class Suite { random, income, draws, groups, arrival, boss, reports, squads, opt_in };

constexpr auto names(Suite /*suite*/) {
  return words("random", "income", "draws", "groups", "arrival", "boss", "reports", "squads", "opt-in");
}

/// The suite from which events of that type, an index into `Event`, are compared.
Suite suite_of_event(std::size_t type);

/// The first suite that may use it.
Suite suite_of(const Input& input);
Suite suite_of(const Pack& pack);

/// Whether a step with these events asks nothing of a port that has come only that far.
bool is_within(Suite suite, const Events& events);

/// Without the optional fields of later suites.
Input cut_to(Suite suite, Input input);

/// Without the events of later suites.
Events cut_to(Suite suite, Events events);

} // namespace muster::conformance
