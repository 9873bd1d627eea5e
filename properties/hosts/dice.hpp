// Unfolds one generated number into the many small choices of a command. It owes nothing to the rules' generator.
#pragma once

#include "rules/units.hpp"

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace muster::properties {

/// SplitMix64.
struct Dice {
  std::uint64_t state = 0;

  std::uint64_t next() {
    std::uint64_t bits = state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  std::size_t below(std::size_t count) { return next() % count; }
  Int between(Int min, Int max) { return min + static_cast<Int>(below(static_cast<std::size_t>(max - min + 1))); }
  bool one_in(std::size_t count) { return below(count) == 0; }

  /// The list must not be empty.
  template <class List> auto& among(List& list) { return list[below(list.size())]; }
  template <class T> T either(std::initializer_list<T> list) { return std::data(list)[below(list.size())]; }
};

} // namespace muster::properties
