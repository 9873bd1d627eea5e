// Every figure of a report is a ratio of two totals, and its interval comes from how the runs differ.
#pragma once

#include "rules/units.hpp"

#include <optional>

namespace muster::sim {

enum class Unit {
  share,   ///< of things that were counted
  portion, ///< of time or of credits
  seconds,
  number,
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
};

struct Estimate {
  double value = 0;
  std::optional<Range<double>> interval; ///< 95%
};

Ratio of_one_run(Unit unit, double part, double whole);

Ratio operator+(Ratio a, const Ratio& b);

/// Absent if no run measured it. Events within a run hang together, so only runs count as independent: one run gives
/// no interval. Nor do runs that all agree, unless the figure is a share, whose counts bound it.
std::optional<Estimate> estimate(const Ratio& ratio);

} // namespace muster::sim
