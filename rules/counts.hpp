// A sparse list of counts, small enough to be the key of a search.
#pragma once

#include "units.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace muster {

/// Pairs of an index and a count, in order of index. No count is 0.
using Counts = std::vector<std::pair<std::size_t, Int>>;

inline void add(Counts& counts, std::size_t index, Int count) {
  auto place = std::ranges::lower_bound(counts, index, std::less{}, &Counts::value_type::first);
  if (place == counts.end() || place->first != index) place = counts.insert(place, {index, 0});
  place->second += count;
  if (place->second == 0) counts.erase(place);
}

inline Int count_of(const Counts& counts, std::size_t index) {
  const auto place = std::ranges::lower_bound(counts, index, std::less{}, &Counts::value_type::first);
  return place != counts.end() && place->first == index ? place->second : 0;
}

inline bool no_more_than(const Counts& a, const Counts& b) {
  return std::ranges::all_of(a, [&](const auto& entry) { return entry.second <= count_of(b, entry.first); });
}

} // namespace muster
