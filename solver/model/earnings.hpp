// A profile's income over run time, for the richest party that a question allows.
#pragma once

#include "rules/income.hpp"

#include <optional>
#include <vector>

namespace muster::solver {

struct RateRow {
  Millis from;
  Rate rate;

  bool operator==(const RateRow&) const = default;
};

/// A step table from time 0 whose last row holds.
struct Earnings {
  std::vector<RateRow> rows{RateRow{}};

  bool operator==(const Earnings&) const = default;
};

/// The number in `range`, counted from 1, whose row of the table is the largest. A tie goes to the lowest.
Int richest_row(const std::vector<Factor>& table, Range<Int> range);

/// The profile's income with all the circumstances held fixed except the time.
Earnings earnings_of(const Profile& profile, Circumstances now);

/// The most that it earns at each time, with any of those stage numbers and party sizes, on that difficulty or else
/// any, and with the meters at the richest values that they can reach by then.
Earnings best_earnings(const Pack& pack, const Profile& profile, Range<Int> numbers,
                       std::optional<DifficultyId> difficulty, Range<Int> players);

/// The result is at most `limits::credits`.
Credits earned_between(const Earnings& earnings, Millis from, Millis to);

/// The first moment by which `amount` has been earned since `from`, if that is within run time.
std::optional<Millis> time_to_earn(const Earnings& earnings, Millis from, Credits amount);

/// How long it takes at a steady rate. Absent if that is for ever.
std::optional<Millis> time_to_earn(Rate rate, Credits amount);

Rate rate_at(const Earnings& earnings, Millis time);

Rate top_rate(const Earnings& earnings);

/// Whether income goes on for ever.
bool endless(const Earnings& earnings);

/// Earnings whose rate at each moment is the best that there was in the `span` before it.
Earnings best_recent_rate(const Earnings& earnings, Millis span);

} // namespace muster::solver
