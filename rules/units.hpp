// Whole-number quantities. Each has its own type, so that a time cannot be added to a cost.
#pragma once

#include <cstdint>

namespace muster {

using Int = std::int64_t;

/// A number of `Unit`s. `N` is `Int` in a running director and a solver's term in a proof.
template <class Unit, class N = Int> struct Quantity {
  N value{};

  friend constexpr Quantity operator+(Quantity a, Quantity b) { return {a.value + b.value}; }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return {a.value - b.value}; }
  friend constexpr Quantity operator*(Quantity a, Int times) { return {a.value * times}; }
  friend constexpr Quantity& operator+=(Quantity& a, Quantity b) { return a = a + b; }
  friend constexpr Quantity& operator-=(Quantity& a, Quantity b) { return a = a - b; }
  friend constexpr auto operator==(Quantity a, Quantity b) { return a.value == b.value; }
  friend constexpr auto operator!=(Quantity a, Quantity b) { return a.value != b.value; }
  friend constexpr auto operator<(Quantity a, Quantity b) { return a.value < b.value; }
  friend constexpr auto operator<=(Quantity a, Quantity b) { return a.value <= b.value; }
  friend constexpr auto operator>(Quantity a, Quantity b) { return a.value > b.value; }
  friend constexpr auto operator>=(Quantity a, Quantity b) { return a.value >= b.value; }
};

template <class N> using MillisOf = Quantity<struct MillisUnit, N>;
template <class N> using CreditsOf = Quantity<struct CreditsUnit, N>;

using Millis = MillisOf<Int>;               ///< milliseconds
using Credits = CreditsOf<Int>;             ///< millionths of a credit
using Rate = Quantity<struct RateUnit>;     ///< thousandths of a credit a second: millionths a millisecond
using Length = Quantity<struct LengthUnit>; ///< millimetres
using Weight = Quantity<struct WeightUnit>; ///< thousandths
using Factor = Quantity<struct FactorUnit>; ///< thousandths

inline constexpr Credits one_credit{1'000'000};
inline constexpr Factor unit_factor{1000};

/// `value * factor`, rounded down. Split so that it overflows only if the result does.
constexpr Int scale_down(Int value, Factor factor) {
  return value / unit_factor.value * factor.value + value % unit_factor.value * factor.value / unit_factor.value;
}

/// Both ends are included.
template <class T> struct Range {
  T min{};
  T max{};

  [[nodiscard]] constexpr bool contains(T value) const { return min <= value && value <= max; }
  bool operator==(const Range&) const = default;
};

/// Millimetres, y up.
struct Position {
  Int x = 0;
  Int y = 0;
  Int z = 0;

  bool operator==(const Position&) const = default;
};

constexpr Int squared(Length length) { return length.value * length.value; }

constexpr Int distance_squared(Position a, Position b) {
  return squared(Length{a.x - b.x}) + squared(Length{a.y - b.y}) + squared(Length{a.z - b.z});
}

} // namespace muster
