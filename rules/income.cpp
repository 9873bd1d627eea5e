#include "income.hpp"

#include <algorithm>

namespace muster {
namespace {

auto row_at(const std::vector<TimeRow>& table, Millis time) {
  return std::prev(std::ranges::upper_bound(table, time, std::less{}, &TimeRow::from));
}

/// Most factors are 1, and this runs in every frame.
Int times(Int rate, Factor factor) { return factor == unit_factor ? rate : scale_down(rate, factor); }

Rate scaled(const Profile& profile, Factor for_time, const Circumstances& now) {
  Int rate = times(profile.income.value, for_time);
  rate = times(rate, held_row(profile.scale.stage, now.stage_number));
  rate = times(rate, profile.scale.difficulty[index_of(now.difficulty)]);
  rate = times(rate, held_row(profile.scale.players, now.players));
  for (const MeterScale& scale : profile.scale.meters) rate = times(rate, step_at(scale, now.meters));
  return {rate};
}

} // namespace

Credits earned(Rate rate, Millis elapsed) {
  if (rate.value > 0 && elapsed.value > limits::credits.value / rate.value) return limits::credits;
  return {rate.value * elapsed.value};
}

Rate income_rate(const Profile& profile, const Circumstances& now) {
  return scaled(profile, row_at(profile.scale.time, now.time)->factor, now);
}

Credits income_until(const Profile& profile, const Circumstances& start, Millis end) {
  const std::vector<TimeRow>& table = profile.scale.time;
  Credits total;
  Millis from = start.time;
  for (auto current = row_at(table, from); from < end; ++current) {
    const auto following = std::next(current);
    const Millis to = following == table.end() ? end : least(following->from, end);
    total = least(total + earned(scaled(profile, current->factor, start), to - from), limits::credits);
    from = to;
  }
  return total;
}

Millis scaled_cadence(const Profile& profile, Millis drawn, std::span<const Int> meters) {
  for (const MeterScale& scale : profile.cadence_scale) {
    drawn.value = std::clamp<Int>(scale_down(drawn.value, step_at(scale, meters)), 1, limits::run_time.value);
  }
  return drawn;
}

} // namespace muster
