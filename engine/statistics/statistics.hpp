// Intervals and tests. Boost.Math gives the distributions, and only statistics.cpp includes it.
#pragma once

#include "rules/units.hpp"

#include <span>

namespace muster::statistics {

/// The Clopper-Pearson interval of a chance. The truth is below it with a chance of at most `tails.min`, and above it
/// with one of at most `tails.max`. `runs` is at least 1.
Range<double> clopper_pearson(Int hits, Int runs, Range<double> tails);

/// The value of Student's t that is exceeded with a chance of `tail`.
double student(Int freedom, double tail);

/// Whether Student's test finds that the mean of the paired differences is not 0, with a chance of about `error` of
/// saying so wrongly.
bool differ(std::span<const double> differences, double error);

/// The nearest-rank percentile of values that are sorted, and not empty.
template <class T> T percentile(std::span<const T> sorted, std::size_t percent) {
  return sorted[(sorted.size() * percent + 99) / 100 - (percent > 0 ? 1 : 0)];
}

} // namespace muster::statistics
