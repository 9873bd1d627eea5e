// Sightings, and the merge by which one travels as a report.
#pragma once

#include "number.hpp"

namespace muster {

/// Only `observe` makes one, and nothing changes it afterwards. Serial 0 stands for "nothing known".
template <Number N> struct Sighting {
  N serial{};
  N observer{};
  N player{};
  N life{};
  N x{};
  N y{};
  N z{};
  MillisOf<N> seen_at;
  N force{};

  bool operator==(const Sighting&) const = default;
};

/// The highest serial wins whole, so the order of merges does not matter and an echo changes nothing.
template <Number N> constexpr Sighting<N> merge(const Sighting<N>& held, const Sighting<N>& heard) {
  const auto newer = heard.serial > held.serial;
  return {select(newer, heard.serial, held.serial), select(newer, heard.observer, held.observer),
          select(newer, heard.player, held.player), select(newer, heard.life, held.life),
          select(newer, heard.x, held.x),           select(newer, heard.y, held.y),
          select(newer, heard.z, held.z),           select(newer, heard.seen_at, held.seen_at),
          select(newer, heard.force, held.force)};
}

/// Memory runs from the sighting, not from when it was heard of.
template <Number N> constexpr TruthOf<N> remembered(const Sighting<N>& sighting, MillisOf<N> now, MillisOf<N> memory) {
  return sighting.serial > N{0} && now - sighting.seen_at <= memory;
}

} // namespace muster
