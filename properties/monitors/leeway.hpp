// How a game's own log may differ from an exact trace without a breach. By default it may not differ at all.
#pragma once

#include "rules/units.hpp"

#include <algorithm>
#include <cmath>

namespace muster::properties {

struct Leeway {
  Millis time;           ///< how early or late anything may happen; a bank may be off by the income of that long
  Length distance;       ///< how far a position may be from where it should be
  bool handshake = true; ///< whether the log has placement requests and their answers
};

/// Whether a game may be on either side of the deadline `edge` at `time`. Never true without leeway.
inline bool is_close(const Leeway& leeway, Millis time, Millis edge) {
  return leeway.time > Millis{0} && Range<Millis>{edge - leeway.time, edge + leeway.time}.contains(time);
}

/// `right` must be within the limits, and `claimed` may be anything.
inline bool same_time(const Leeway& leeway, Millis claimed, Millis right) {
  return claimed == right || is_close(leeway, claimed, right);
}

inline bool same_place(const Leeway& leeway, Position a, Position b) {
  const auto apart = [&](Int Position::*axis) { return static_cast<double>(a.*axis) - static_cast<double>(b.*axis); };
  const auto most = static_cast<double>(leeway.distance.value);
  return a == b || (most > 0 && std::hypot(apart(&Position::x), apart(&Position::y), apart(&Position::z)) <= most);
}

/// The square of a radius that is moved by `by`, which may be negative.
inline Int moved_squared(Length radius, Length by) { return squared(std::max(radius + by, Length{0})); }

} // namespace muster::properties
