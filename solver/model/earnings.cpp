#include "earnings.hpp"

#include "meters.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

using Row = std::vector<RateRow>::const_iterator;

Row row_at(const Earnings& earnings, Millis time) {
  return std::prev(std::ranges::upper_bound(earnings.rows, time, std::less{}, &RateRow::from));
}

Millis end_of(const Earnings& earnings, Row row) {
  return std::next(row) == earnings.rows.end() ? limits::run_time : least(std::next(row)->from, limits::run_time);
}

void append(Earnings& earnings, RateRow row) {
  if (earnings.rows.empty() || earnings.rows.back().rate != row.rate) earnings.rows.push_back(row);
}

} // namespace

Int richest_row(const std::vector<Factor>& table, Range<Int> range) {
  Int best = range.min;
  for (Int number = range.min + 1; number <= std::min<Int>(range.max, std::ssize(table)); ++number) {
    if (table[index_of(number - 1)] > table[index_of(best - 1)]) best = number;
  }
  return best;
}

Earnings earnings_of(const Profile& profile, Circumstances now) {
  Earnings earnings{{}};
  for (const TimeRow& row : profile.scale.time) {
    now.time = row.from;
    append(earnings, {row.from, income_rate(profile, now)});
  }
  return earnings;
}

Earnings best_earnings(const Pack& pack, const Profile& profile, Circumstances now, Int highest_number) {
  std::vector<Millis> changes = threshold_times(pack, profile.scale.meters, highest_number);
  for (const TimeRow& row : profile.scale.time) changes.push_back(row.from);
  std::ranges::sort(changes, std::less{});
  Earnings earnings{{}};
  for (const Millis time : changes) {
    const std::vector<Int> meters =
        extreme_values(profile.scale.meters, reach_of(pack, highest_number, time), Extreme::greatest);
    append(earnings, {time, income_rate(profile, {time, now.stage_number, now.difficulty, now.players, meters})});
  }
  return earnings;
}

Credits earned_between(const Earnings& earnings, Millis from, Millis to) {
  Credits total;
  for (Row row = row_at(earnings, from); from < to && row != earnings.rows.end(); ++row) {
    const Millis until = greatest(from, least(end_of(earnings, row), to));
    total = least(total + earned(row->rate, until - from), limits::credits);
    from = until;
  }
  return total;
}

std::optional<Millis> time_to_earn(const Earnings& earnings, Millis from, Credits amount) {
  if (amount <= Credits{0}) return from;
  for (Row row = row_at(earnings, from); row != earnings.rows.end(); ++row) {
    const Millis until = greatest(from, end_of(earnings, row));
    const Credits in_row = earned(row->rate, until - from);
    if (in_row >= amount) return from + Millis{(amount.value + row->rate.value - 1) / row->rate.value}; // rounds up
    amount -= in_row;
    from = until;
  }
  return std::nullopt;
}

std::optional<Millis> time_to_earn(Rate rate, Credits amount) {
  if (amount <= Credits{0}) return Millis{0};
  return rate > Rate{0} ? std::optional(Millis{(amount.value + rate.value - 1) / rate.value}) : std::nullopt;
}

Rate rate_at(const Earnings& earnings, Millis time) { return row_at(earnings, time)->rate; }

Rate top_rate(const Earnings& earnings) { return std::ranges::max(earnings.rows, std::less{}, &RateRow::rate).rate; }

bool endless(const Earnings& earnings) { return earnings.rows.back().rate > Rate{0}; }

Earnings best_recent_rate(const Earnings& earnings, Millis span) {
  std::vector<Millis> changes;
  for (const RateRow& row : earnings.rows) changes.insert(changes.end(), {row.from, row.from + span});
  std::ranges::sort(changes, std::less{});
  Earnings result{{}};
  for (const Millis time : changes) {
    const Row first = row_at(earnings, greatest(time - span, Millis{0}));
    const Row best = std::ranges::max_element(first, std::next(row_at(earnings, time)), std::less{}, &RateRow::rate);
    append(result, {time, best->rate});
  }
  return result;
}

} // namespace muster::solver
