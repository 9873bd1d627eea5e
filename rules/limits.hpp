// The magnitudes within which no sum or product in the rules leaves 64 bits.
// The pack reader refuses a pack beyond them, and `step` ignores an input beyond them.
#pragma once

#include "units.hpp"

namespace muster::limits {

inline constexpr Millis run_time{Int{1} << 40};
inline constexpr Length coordinate{100'000'000}; ///< also the longest radius

inline constexpr Credits credits = one_credit * 100'000'000; ///< a cost or a ceiling
inline constexpr Rate rate{100'000'000'000};                 ///< income, after each of its factors too
inline constexpr Weight weight{1'000'000'000};
inline constexpr Factor factor{1'000'000};

/// A cap, a limit, a group's size, a family's peak, or the slots of all the bodies of a boss.
inline constexpr Int population = 10'000;
inline constexpr Int pool_entries = 20'000; ///< of one profile; also its templates and its categories
inline constexpr Int side_directors = 16;   ///< of one profile
inline constexpr Int encounters = 64;       ///< of one stage; also the phases of one boss
inline constexpr Int coefficient_steps = 2000;
inline constexpr Factor coefficient{1'000'000'000}; ///< the factor that a coefficient gives, and its stages' too
inline constexpr Int players = 64;
inline constexpr Int stage_number = 1'000'000'000;
inline constexpr Int meter = 1'000'000'000; ///< a meter's value, or one change to it

} // namespace muster::limits
