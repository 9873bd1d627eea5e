#include "geometry.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace muster {
namespace {

constexpr Int unit = 1000;
constexpr std::array<Int, bearings> cosines{1000,  924,  707,  383,  0, -383, -707, -924,
                                            -1000, -924, -707, -383, 0, 383,  707,  924};

Int cosine(Int bearing) { return cosines[static_cast<std::size_t>(bearing)]; }
Int sine(Int bearing) { return cosine((bearing + bearings * 3 / 4) % bearings); }

Int multiple_below(Int value, Int size) { return value - (value % size + size) % size; }

} // namespace

// Newton's method falls to the root from any start above it.
Int square_root(Int value) {
  if (value < 2) return value;
  Int root = Int{1} << ((std::bit_width(static_cast<std::uint64_t>(value)) + 1) / 2);
  for (Int next = (root + value / root) / 2; next < root; next = (root + value / root) / 2) root = next;
  return root;
}

Position clamped(Position pos) {
  const auto clamp = [](Int value) { return std::clamp(value, -limits::coordinate.value, limits::coordinate.value); };
  return {clamp(pos.x), clamp(pos.y), clamp(pos.z)};
}

Int bearing_of(Position from, Position to) {
  const auto agreement = [&](Int bearing) {
    return (to.x - from.x) * cosine(bearing) + (to.z - from.z) * sine(bearing);
  };
  Int best = 0;
  for (Int bearing = 1; bearing < bearings; ++bearing) {
    if (agreement(bearing) > agreement(best)) best = bearing;
  }
  return best;
}

Position on_bearing(Position from, Int bearing, Length distance) {
  return clamped(
      {from.x + distance.value * cosine(bearing) / unit, from.y, from.z + distance.value * sine(bearing) / unit});
}

Position along(Position start, Position from, Position to, Length distance) {
  const Int length = square_root(level_distance_squared(from, to));
  if (length == 0) return on_bearing(start, 0, distance);
  return clamped({start.x + (to.x - from.x) * distance.value / length, start.y,
                  start.z + (to.z - from.z) * distance.value / length});
}

Position region_of(Position pos, Length size) {
  const Int half = size.value / 2;
  return clamped({multiple_below(pos.x, size.value) + half, multiple_below(pos.y + half, size.value),
                  multiple_below(pos.z, size.value) + half});
}

} // namespace muster
