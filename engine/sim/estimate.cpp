#include "estimate.hpp"

#include "engine/statistics/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace muster::sim {
namespace {

constexpr double z = 1.959964;

/// The ratio estimator's 95% interval, from how far each run lies from the pooled ratio. Absent if the runs agree.
std::optional<Range<double>> across_runs(const Ratio& ratio, double value) {
  const double scatter = ratio.part_squared - 2 * value * ratio.part_by_whole + value * value * ratio.whole_squared;
  if (scatter <= 1e-12 * ratio.part_squared) return std::nullopt;
  const auto runs = static_cast<double>(ratio.runs);
  const double margin =
      statistics::student(ratio.runs - 1, 0.025) * std::sqrt(scatter * runs / (runs - 1)) / ratio.whole;
  return Range<double>{value - margin, value + margin};
}

Range<double> wilson(double share, double count) {
  const double weight = z * z / count;
  const double centre = (share + weight / 2) / (1 + weight);
  const double margin = z * std::sqrt(share * (1 - share) / count + weight / (4 * count)) / (1 + weight);
  return {std::min(centre - margin, share), std::max(centre + margin, share)};
}

} // namespace

Ratio of_one_run(Unit unit, double part, double whole) {
  if (whole <= 0) return {unit};
  const Ratio ratio{unit, 1, part, whole, part * part, part * whole, whole * whole};
  return unit == Unit::share || unit == Unit::portion ? within({0, 1}, ratio) : ratio;
}

Ratio within(Range<double> possible, Ratio ratio) {
  ratio.possible = possible;
  return ratio;
}

Ratio operator+(Ratio a, const Ratio& b) {
  if (b.runs == 0) return a;
  if (a.runs == 0) return b;
  if (a.unit == Unit::most_seconds) return a.part / a.whole >= b.part / b.whole ? a : b;
  a.possible = {std::min(a.possible.min, b.possible.min), std::max(a.possible.max, b.possible.max)};
  a.runs += b.runs;
  a.part += b.part;
  a.whole += b.whole;
  a.part_squared += b.part_squared;
  a.part_by_whole += b.part_by_whole;
  a.whole_squared += b.whole_squared;
  return a;
}

std::optional<Estimate> estimate(const Ratio& ratio) {
  if (ratio.runs == 0) return std::nullopt;
  const double value = ratio.part / ratio.whole;
  if (ratio.runs == 1) return Estimate{value};

  std::optional<Range<double>> interval = across_runs(ratio, value);
  if (ratio.unit == Unit::share) {
    // A few runs can agree by luck, especially on a rare event, so the interval always includes Wilson's interval.
    const Range<double> counted = wilson(value, ratio.whole);
    const Range<double> spread = interval.value_or(counted);
    interval = {std::min(spread.min, counted.min), std::max(spread.max, counted.max)};
  }
  if (interval) interval = {std::max(interval->min, ratio.possible.min), std::min(interval->max, ratio.possible.max)};
  return Estimate{value, interval};
}

} // namespace muster::sim
