// Every figure that `sim` prints is a ratio of two totals. Its interval comes from the variation between runs.
#pragma once

#include "rules/units.hpp"

#include <limits>
#include <optional>

namespace muster::sim {

enum class Unit {
  share,   ///< of things that were counted
  portion, ///< of time or of credits
  seconds,
  number,
  most_seconds, ///< the greatest in any run, which has no interval
};

/// Sums over the runs that had anything to measure.
struct Ratio {
  Unit unit = Unit::number;
  Int runs = 0;
  double part = 0;
  double whole = 0;
  double part_squared = 0;
  double part_by_whole = 0;
  double whole_squared = 0;
  Range<double> possible{0, std::numeric_limits<double>::infinity()}; ///< its interval stays within this
};

struct Estimate {
  double value = 0;
  std::optional<Range<double>> interval; ///< 95%
};

Ratio of_one_run(Unit unit, double part, double whole);

/// The same ratio, known to lie in that range. A share or a portion always lies from 0 to 1.
Ratio within(Range<double> possible, Ratio ratio);

Ratio operator+(Ratio a, const Ratio& b);

/// Absent if no run measured the ratio. Events within a run are correlated, so only runs count as independent samples.
/// One run gives no interval. Runs that all agree give none either, except for a share, whose counts give an interval.
std::optional<Estimate> estimate(const Ratio& ratio);

} // namespace muster::sim
