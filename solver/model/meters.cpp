#include "meters.hpp"

#include "rules/income.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace muster::solver {
namespace {

/// Whether any birth can ignore the stagger, as a boss's and a descendant's do.
bool has_sudden_births(const Pack& pack) {
  return std::ranges::any_of(pack.stages, [](const Stage& stage) { return stage.boss.has_value(); }) ||
         std::ranges::any_of(pack.kinds, [](const Kind& kind) { return !kind.splits_into.empty(); });
}

/// The most kills that there can have been by then. `limits::meter` stands for any number: no meter has more values.
Int most_kills(const Pack& pack, bool sudden, Millis time) {
  const Int stagger = pack.arrival.stagger.value;
  return sudden ? limits::meter : (time.value + stagger - 1) / stagger; // the first birth is at 1 ms
}

Range<Int> meter_reach(const Meter& meter, Int stage_number, Millis time, Int kills) {
  if (meter.host) return meter.bounds;
  Range<Int> reach{meter.start, meter.start};
  const auto move = [&](Int by, Int times) {
    Int& end = by < 0 ? reach.min : reach.max;
    end = std::clamp(end + by * std::min(times, limits::meter), meter.bounds.min, meter.bounds.max);
  };
  move(meter.per_stage, stage_number - 1);
  if (meter.drift) move(meter.drift->by, time.value / meter.drift->every.value);
  if (meter.kills) move(meter.kills->points, kills);
  return reach;
}

Range<Int> values_of_row(const MeterScale& scale, std::size_t row) {
  return {scale.rows[row].from, row + 1 < scale.rows.size() ? scale.rows[row + 1].from - 1 : limits::meter};
}

/// The values within `range` of the scale's row that has the least or the greatest factor.
Range<Int> extreme_row(const MeterScale& scale, Range<Int> range, Extreme extreme) {
  std::optional<Factor> best;
  Range<Int> values = range;
  for (std::size_t row = 0; row < scale.rows.size(); ++row) {
    const Range<Int> both = common(values_of_row(scale, row), range);
    const Factor factor = scale.rows[row].value;
    if (is_empty(both) || (best && (extreme == Extreme::least ? factor >= *best : factor <= *best))) continue;
    best = factor;
    values = both;
  }
  return values;
}

} // namespace

Reach reach_of(const Pack& pack, Int stage_number, Millis time) {
  Reach reach;
  const Int kills = pack.meters.empty() ? 0 : most_kills(pack, has_sudden_births(pack), time);
  for (const Meter& meter : pack.meters) reach.push_back(meter_reach(meter, stage_number, time, kills));
  return reach;
}

std::optional<Millis> soonest_in(const Pack& pack, const MeterBox& box, Int stage_number) {
  if (box.empty()) return Millis{0};
  const bool sudden = has_sudden_births(pack);
  const auto possible_at = [&](Int time) {
    return std::ranges::all_of(box, [&](const auto& entry) {
      const Meter& meter = pack.meters[entry.first];
      const Int kills = most_kills(pack, sudden, Millis{time});
      const Range<Int> both = common(entry.second, meter_reach(meter, stage_number, Millis{time}, kills));
      return !is_empty(both);
    });
  };
  if (possible_at(0)) return Millis{0};
  Range<Int> times{0, limits::run_time.value};
  if (!possible_at(times.max)) return std::nullopt;
  while (times.min + 1 < times.max) {
    const Int middle = (times.min + times.max) / 2;
    (possible_at(middle) ? times.max : times.min) = middle;
  }
  return Millis{times.max};
}

std::vector<Millis> threshold_times(const Pack& pack, const std::vector<MeterScale>& scales, Int stage_number) {
  std::set<Millis> times{Millis{0}};
  for (const MeterScale& scale : scales) {
    for (std::size_t row = 0; row < scale.rows.size(); ++row) {
      if (const auto time = soonest_in(pack, {{scale.meter, values_of_row(scale, row)}}, stage_number))
        times.insert(*time);
    }
  }
  return {times.begin(), times.end()};
}

Int last_distinct_number(const Pack& pack) {
  Int number = 1;
  for (const Meter& meter : pack.meters) {
    if (meter.per_stage == 0 || meter.host) continue;
    const Int way = meter.per_stage > 0 ? meter.bounds.max - meter.start : meter.start - meter.bounds.min;
    const Int step = std::abs(meter.per_stage);
    number = std::max(number, 1 + (way + step - 1) / step); // rounds up
  }
  return std::min(number, limits::stage_number);
}

std::vector<Int> extreme_values(const std::vector<MeterScale>& scales, const Reach& reach, Extreme extreme) {
  std::vector<Int> values(reach.size());
  std::ranges::transform(reach, values.begin(), &Range<Int>::min);
  for (const MeterScale& scale : scales) {
    values[index_of(scale.meter)] = extreme_row(scale, reach[index_of(scale.meter)], extreme).min;
  }
  return values;
}

Range<Millis> cadence_within(const Profile& profile, const Reach& reach, Range<Millis> waits) {
  const auto scaled = [&](Millis drawn, Extreme extreme) {
    return scaled_cadence(profile, drawn, extreme_values(profile.cadence_scale, reach, extreme));
  };
  return {scaled(waits.min, Extreme::least), scaled(waits.max, Extreme::greatest)};
}

MeterBox fastest_meters(const Pack& pack, const Profile& profile, Int stage_number, MeterBox wanted) {
  const Reach reach = reach_of(pack, stage_number);
  const auto narrow = [&](const std::vector<MeterScale>& scales, Extreme extreme) {
    for (const MeterScale& scale : scales) {
      const Range<Int> possible = reach[index_of(scale.meter)];
      Range<Int>& range = wanted.try_emplace(scale.meter, possible).first->second;
      const Range<Int> both = common(range, possible);
      if (!is_empty(both)) range = extreme_row(scale, both, extreme);
    }
  };
  narrow(profile.cadence_scale, Extreme::least);
  narrow(profile.scale.meters, Extreme::greatest);
  return wanted;
}

} // namespace muster::solver
