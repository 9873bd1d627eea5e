#include "income.hpp"

#include <algorithm>

namespace muster {
namespace {

auto row_at(const std::vector<TimeRow>& table, Millis time) {
  return std::prev(std::ranges::upper_bound(table, time, std::less{}, &TimeRow::from));
}

/// Most factors are 1, and this runs in every frame.
Int times(Int rate, Factor factor) { return factor == unit_factor ? rate : scale_down(rate, factor); }

Int steps_by(const Coefficient& coefficient, Millis time) {
  return std::clamp<Int>((time - coefficient.from).value / coefficient.every.value, 0, coefficient.steps);
}

Factor factor_of(const Coefficient& coefficient, const Circumstances& now) {
  Int value = held_row(coefficient.start, now.players).value +
              held_row(coefficient.gain, now.players).value * steps_by(coefficient, now.time);
  value = scale_down(scale_down(value, held_row(coefficient.stage, now.stage_number)), coefficient.weight);
  return least(unit_factor + Factor{value}, limits::coefficient);
}

} // namespace

Rate income_rate(const Profile& profile, const Circumstances& now) {
  Int rate = times(profile.income.value, row_at(profile.scale.time, now.time)->factor);
  rate = times(rate, held_row(profile.scale.stage, now.stage_number));
  rate = times(rate, profile.scale.difficulty[index_of(now.difficulty)]);
  rate = times(rate, held_row(profile.scale.players, now.players));
  for (const MeterScale& scale : profile.scale.meters) rate = times(rate, step_at(scale, now.meters));
  if (!profile.scale.coefficient) return {rate};
  return least(Rate{scale_down(rate, factor_of(*profile.scale.coefficient, now))}, limits::rate);
}

Credits earned(Rate rate, Millis elapsed) {
  if (rate.value > 0 && elapsed.value > limits::credits.value / rate.value) return limits::credits;
  return {rate.value * elapsed.value};
}

std::optional<Millis> next_income_change(const Profile& profile, Millis time) {
  const std::vector<TimeRow>& table = profile.scale.time;
  std::optional<Millis> next;
  if (time < table.back().from) next = std::next(row_at(table, time))->from;
  const std::optional<Coefficient>& coefficient = profile.scale.coefficient;
  if (!coefficient || steps_by(*coefficient, time) == coefficient->steps) return next;
  const Millis step = coefficient->from + coefficient->every * (steps_by(*coefficient, time) + 1);
  return least(next.value_or(step), step);
}

Credits income_until(const Profile& profile, Circumstances now, Millis end) {
  Credits total;
  while (now.time < end) {
    const Millis to = least(next_income_change(profile, now.time).value_or(end), end);
    total = least(total + earned(income_rate(profile, now), to - now.time), limits::credits);
    now.time = to;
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
