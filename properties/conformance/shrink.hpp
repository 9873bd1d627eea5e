// Cuts a run on which a port fails down to a few inputs.
#pragma once

#include "vectors/cases.hpp"

#include <functional>

namespace muster::conformance {

/// Plays a run against the port. If that fails, it gives how many inputs it took, the failing one too.
using Fails = std::function<std::optional<std::size_t>(const Play&)>;

/// `play` must fail at its last input. The result is the last run that `fails` said did, or else `play`. It asks
/// nothing of a later suite, and the search has a fixed budget of steps.
Play shrink(Play play, Suite suite, const Fails& fails);

} // namespace muster::conformance
