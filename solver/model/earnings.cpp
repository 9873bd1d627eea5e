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

std::vector<Millis> income_changes(const Profile& profile) {
  std::vector<Millis> changes{Millis{0}};
  for (auto next = next_income_change(profile, Millis{0}); next && *next <= limits::run_time;
       next = next_income_change(profile, *next))
    changes.push_back(*next);
  return changes;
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
  for (const Millis time : income_changes(profile)) {
    now.time = time;
    append(earnings, {time, income_rate(profile, now)});
  }
  return earnings;
}

Earnings best_earnings(const Pack& pack, const Profile& profile, Range<Int> numbers,
                       std::optional<DifficultyId> difficulty, Range<Int> players) {
  Profile best{.income = profile.income, .scale = profile.scale};
  Scale& scale = best.scale;
  const auto richest = static_cast<DifficultyId>(richest_row(scale.difficulty, {1, std::ssize(scale.difficulty)}) - 1);
  const Int number = richest_row(scale.stage, numbers);
  // A coefficient never falls from one stage to the next, but the party that it favours may change with time.
  if (scale.coefficient) {
    scale.coefficient->stage = {held_row(profile.scale.coefficient->stage, numbers.max)};
  } else {
    players.min = players.max = richest_row(scale.players, players);
  }

  std::vector<Millis> changes = income_changes(profile);
  std::ranges::copy(threshold_times(pack, scale.meters, numbers.max), std::back_inserter(changes));
  std::ranges::sort(changes, std::less{});
  Earnings earnings{{}};
  for (const Millis time : changes) {
    const std::vector<Int> meters = extreme_values(scale.meters, reach_of(pack, numbers.max, time), Extreme::greatest);
    Rate rate;
    for (Int size = players.min; size <= players.max; ++size)
      rate = greatest(rate, income_rate(best, {time, number, difficulty.value_or(richest), size, meters}));
    append(earnings, {time, rate});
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
