// Keeps a short list free of repeats.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace muster::solver {

/// The index of `value` in a short list of distinct values, to which it is added if it is new.
template <class T> std::size_t intern(std::vector<T>& distinct, T value) {
  const auto index = static_cast<std::size_t>(std::ranges::find(distinct, value) - distinct.begin());
  if (index == distinct.size()) distinct.push_back(std::move(value));
  return index;
}

} // namespace muster::solver
