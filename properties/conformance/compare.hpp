// Compares a port's reply with the reference's.
#pragma once

#include "vectors/protocol.hpp"

namespace muster::conformance {

/// The event or total that a differing field belongs to. It selects the rules to cite.
struct Subject {
  std::string name;              ///< an event's type, or else a field of the reply
  std::vector<std::string> keys; ///< the field that differs, or `presence`; then both sides' reason or goal
};

struct Difference {
  std::string field;    ///< such as `bank` or `out[0].members[1].enemy`
  std::string expected; ///< JSON, or "nothing"
  std::string got;

  std::vector<Subject> subjects; ///< two where the sides have different events in one place

  /// Each side's whole event at that place, as JSON or "nothing". Both are empty if a total differs.
  std::string expected_event{};
  std::string got_event{};
};

/// The first difference. A reply that is not in the protocol's form throws `PortTrouble`.
std::optional<Difference> compare(const Exchange& exchange, std::string_view reply, Suite suite);

/// The additions that a reply to `hello` names, less any that are unknown here. Throws `PortTrouble` as above.
Additions additions_in(std::string_view reply);

} // namespace muster::conformance
