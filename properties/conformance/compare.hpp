// Holds a port's reply against the reference's.
#pragma once

#include "vectors/protocol.hpp"

namespace muster::conformance {

/// What a differing field is part of, by which a rule is found.
struct Subject {
  std::string name;              ///< an event's type, or else a field of the reply
  std::vector<std::string> keys; ///< the event's field that differs, if only that does; then its reason or the like
};

struct Difference {
  std::string field;    ///< such as `bank` or `out[0].members[1].enemy`
  std::string expected; ///< JSON, or "nothing"
  std::string got;

  std::vector<Subject> subjects; ///< two where the sides have different events in one place
};

/// The first difference. A reply that is not in the protocol's form throws `PortTrouble`.
std::optional<Difference> compare(const Exchange& exchange, std::string_view reply, Suite suite);

} // namespace muster::conformance
