// Whole-number geometry. Directions are level: they ignore height.
#pragma once

#include "limits.hpp"

namespace muster {

inline constexpr Int bearings = 16; ///< bearing 0 is +x, and bearing 4 is +z

constexpr bool in_bounds(Position pos) {
  constexpr Range<Int> bounds{-limits::coordinate.value, limits::coordinate.value};
  return bounds.contains(pos.x) && bounds.contains(pos.y) && bounds.contains(pos.z);
}

constexpr Int level_distance_squared(Position a, Position b) {
  return squared(Length{a.x - b.x}) + squared(Length{a.z - b.z});
}

constexpr bool within(Position a, Position b, Length radius) { return distance_squared(a, b) <= squared(radius); }

/// Rounded down.
Int square_root(Int value);

/// The nearest position that is in bounds.
Position clamped(Position pos);

/// The bearing nearest to the direction from `from` to `to`, the lowest on a tie.
Int bearing_of(Position from, Position to);

/// Each part of the offset is rounded towards zero.
Position on_bearing(Position from, Int bearing, Length distance);

/// `distance` from `start`, in the direction from `from` to `to`, or along +x if there is none. Rounded towards zero.
Position along(Position start, Position from, Position to, Length distance);

/// The centre of the cube of that size which holds `pos`. Their corners lie on multiples of the size in x and z,
/// and their centres do in y, so that ground near height 0 is not cut in two.
Position region_of(Position pos, Length size);

} // namespace muster
