// A sparse list of counts, small enough to be the key of a search.
#pragma once

#include "rules/units.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace muster::solver {

/// Pairs of an index and a count, by index. No count is 0.
using Tally = std::vector<std::pair<std::size_t, Int>>;

inline void add(Tally& tally, std::size_t index, Int count) {
  auto place = std::ranges::lower_bound(tally, index, std::less{}, &Tally::value_type::first);
  if (place == tally.end() || place->first != index) place = tally.insert(place, {index, 0});
  place->second += count;
  if (place->second == 0) tally.erase(place);
}

inline Int count_of(const Tally& tally, std::size_t index) {
  const auto place = std::ranges::lower_bound(tally, index, std::less{}, &Tally::value_type::first);
  return place != tally.end() && place->first == index ? place->second : 0;
}

inline bool no_more_than(const Tally& a, const Tally& b) {
  return std::ranges::all_of(a, [&](const auto& entry) { return entry.second <= count_of(b, entry.first); });
}

} // namespace muster::solver
