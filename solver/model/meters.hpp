// The values that meters can have. The model takes each meter on its own, and lets it be anywhere within its reach.
#pragma once

#include "rules/pack.hpp"

#include <map>
#include <optional>
#include <vector>

namespace muster::solver {

/// The values that are in both ranges. The result may be empty.
template <class T> Range<T> common(Range<T> a, Range<T> b) { return {greatest(a.min, b.min), least(a.max, b.max)}; }
template <class T> bool is_empty(Range<T> range) { return range.min > range.max; }

/// A range for some meters. The others may have any value.
using MeterBox = std::map<MeterId, Range<Int>>;

/// A range for each of the pack's meters.
using Reach = std::vector<Range<Int>>;

/// No run takes a meter outside its reach, up to that stage number and run time. The reach only widens as either rises.
Reach reach_of(const Pack& pack, Int stage_number, Millis time = limits::run_time);

/// The run time before which the meters cannot be in the box. Absent if they never can.
std::optional<Millis> soonest_in(const Pack& pack, const MeterBox& box, Int stage_number);

/// 0, and each run time at which a further row of the scales comes within reach.
std::vector<Millis> threshold_times(const Pack& pack, const std::vector<MeterScale>& scales, Int stage_number);

/// From this stage number on, the meters' reach grows no more.
Int last_distinct_number(const Pack& pack);

enum class Extreme { least, greatest };

/// A value for each meter, at which each of the scales has its least or its greatest factor.
std::vector<Int> extreme_values(const std::vector<MeterScale>& scales, const Reach& reach, Extreme extreme);

/// The shortest and the longest cadence that a draw from `waits` can give while the meters are within `reach`.
Range<Millis> cadence_within(const Profile& profile, const Reach& reach, Range<Millis> waits);

/// `wanted`, narrowed to where the profile's cadence is shortest, and then to where its income is highest.
MeterBox fastest_meters(const Pack& pack, const Profile& profile, Int stage_number, MeterBox wanted);

} // namespace muster::solver
