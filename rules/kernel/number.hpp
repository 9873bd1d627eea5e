// The kernel is written once, over a number type: `Int` when the director runs, a solver's term when it is proved.
// A number offers +, -, multiplication by a constant, comparisons and `select`, and nothing else. So every proof
// obligation is linear, and the kernel cannot branch on a value.
#pragma once

#include "../units.hpp"

#include <concepts>
#include <utility>

namespace muster {

/// What comparing two `N` gives: `bool` for `Int`.
template <class N> using TruthOf = decltype(std::declval<N>() < std::declval<const N&>());

constexpr Int select(bool condition, Int then, Int otherwise) { return condition ? then : otherwise; }

template <class N>
concept Number = std::constructible_from<N, Int> && requires(N a, N b, Int constant) {
  { a + b } -> std::same_as<N>;
  { a - b } -> std::same_as<N>;
  { (a * constant) } -> std::same_as<N>;
  { select(a < b, a, b) } -> std::same_as<N>;
};

template <class Unit, Number N>
constexpr Quantity<Unit, N> select(TruthOf<N> condition, Quantity<Unit, N> then, Quantity<Unit, N> otherwise) {
  return {select(condition, then.value, otherwise.value)};
}

template <class T> constexpr T least(T a, T b) { return select(a < b, a, b); }
template <class T> constexpr T greatest(T a, T b) { return select(a > b, a, b); }

} // namespace muster
