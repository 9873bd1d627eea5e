// Makes the reference answer the protocol as a port would.
#pragma once

#include "rules/step.hpp"

#include <functional>
#include <iosfwd>

namespace muster::conformance {

using Director = std::function<Step(const Pack&, Snapshot, const Input&)>;

/// Answers each request until `requests` ends. A bad request is answered with an error.
void serve(std::istream& requests, std::ostream& replies, const Director& director = step);

} // namespace muster::conformance
