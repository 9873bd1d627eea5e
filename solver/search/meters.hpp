// The values that meters can have. Each is taken on its own, and is free to be anywhere within its reach.
#pragma once

#include "rules/pack.hpp"

#include <map>
#include <optional>
#include <vector>

namespace muster::solver {

/// A range for some meters. The others may have any value.
using MeterBox = std::map<MeterId, Range<Int>>;

/// A range for each of the pack's meters.
using Reach = std::vector<Range<Int>>;

MeterBox box_of(const When& when);

/// A range of the result may be empty.
MeterBox meet(MeterBox a, const MeterBox& b);
bool is_empty(const MeterBox& box);

/// No run takes a meter outside this up to that stage number and run time. It only widens as either rises.
Reach reach_of(const Pack& pack, Int stage_number, Millis time = limits::run_time);

/// The run time before which the meters cannot be in the box. Absent if they never can.
std::optional<Millis> soonest_in(const Pack& pack, const MeterBox& box, Int stage_number);

/// 0, and each run time at which a further row of the scales comes within reach.
std::vector<Millis> telling_times(const Pack& pack, const std::vector<MeterScale>& scales, Int stage_number);

/// From this stage number on, the meters' reach grows no more.
Int last_telling_number(const Pack& pack);

enum class Extreme { least, greatest };

/// The values of the scale's row within `range` that has the least or the greatest factor.
Range<Int> extreme_row(const MeterScale& scale, Range<Int> range, Extreme extreme);

/// A value for each meter, at which each of the scales has its least or its greatest factor.
std::vector<Int> extreme_values(const std::vector<MeterScale>& scales, const Reach& reach, Extreme extreme);

/// The profile's cadence under its scales.
Range<Millis> cadence_within(const Profile& profile, const Reach& reach);

/// `wanted`, narrowed to where the profile's cadence is shortest, and then to where its income is highest.
MeterBox briskest(const Pack& pack, const Profile& profile, Int stage_number, MeterBox wanted);

} // namespace muster::solver
