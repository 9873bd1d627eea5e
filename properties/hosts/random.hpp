// Random choices from RapidCheck's generator, which is independent of the generator in the rules.
#pragma once

#include "rules/units.hpp"

#include <rapidcheck/Random.h>

#include <initializer_list>
#include <iterator>

namespace muster::properties {

struct Random {
  rc::Random source;

  std::size_t below(std::size_t count) { return source.next() % count; }
  Int between(Int min, Int max) { return min + static_cast<Int>(below(static_cast<std::size_t>(max - min + 1))); }
  bool one_in(std::size_t count) { return below(count) == 0; }

  /// The list must not be empty.
  template <class List> auto& among(List& list) { return list[below(list.size())]; }
  template <class T> T either(std::initializer_list<T> list) { return std::data(list)[below(list.size())]; }
};

} // namespace muster::properties
