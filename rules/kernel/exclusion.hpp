// The test of one hard exclusion, which is a pair of labels.
#pragma once

#include "number.hpp"

namespace muster {

/// How many carry each label of the pair: 0 or 1 for one enemy, any number for a group.
template <Number N> struct Sides {
  N first{};
  N second{};

  bool operator==(const Sides&) const = default;
};

/// The test is symmetric, and is against the whole group. A label paired with itself therefore means "at most one".
template <Number N> constexpr TruthOf<N> admits(const Sides<N>& group, const Sides<N>& candidate) {
  return (group.first == N{0} || candidate.second == N{0}) && (group.second == N{0} || candidate.first == N{0});
}

template <Number N> constexpr Sides<N> joined_by(const Sides<N>& group, const Sides<N>& member) {
  return {group.first + member.first, group.second + member.second};
}

} // namespace muster
