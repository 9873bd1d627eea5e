#include "edit.hpp"

#include "content/text.hpp"
#include "rewrite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster::cli {
namespace {

constexpr Int farthest = 100; ///< no number is multiplied or divided by more

bool is_legal(const Knob& knob, Int value) {
  return knob.range.thousandths.contains(value) && (!knob.range.whole || value % 1000 == 0);
}

/// The legal numbers above 0 that a designer would write, in thousandths.
std::set<Int> round_numbers(const Knob& knob) {
  std::set<Int> numbers;
  for (Int power = 1; power <= knob.range.thousandths.max; power *= 10) {
    for (const Int tenths : {10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90}) numbers.insert(power * tenths / 10);
  }
  for (Int count = 1; knob.range.whole && count <= 20; ++count) numbers.insert(count * 1000);
  if (knob.path.back().ends_with("_s") && knob.range.unit == "seconds") numbers.insert({45'000, 180'000, 240'000});
  std::erase_if(numbers, [&](Int value) { return !is_legal(knob, value); });
  return numbers;
}

Int start_of(const Move& move) {
  return move.knob->ends.empty() ? 0 : move.knob->ends[move.end.value_or(move.knob->ends.size() - 1)];
}

/// The knob's new value, or the two of its range.
std::vector<Int> ends_of(const Adjustment& adjustment) {
  const Knob& knob = *adjustment.move->knob;
  if (knob.ends.size() < 2) return {adjustment.value};
  std::vector<Int> ends = knob.ends;
  ends[adjustment.move->end.value_or(1)] = adjustment.value;
  if (adjustment.move->end || knob.ends[0] <= 0) return ends;
  const double scaled =
      static_cast<double>(knob.ends[0]) * static_cast<double>(ends[1]) / static_cast<double>(knob.ends[1]);
  ends[0] = std::ranges::min(round_numbers(knob), {},
                             [&](Int value) { return std::abs(static_cast<double>(value) - scaled); });
  ends[0] = std::min(ends[0], ends[1]);
  return ends;
}

/// 0 would take an enemy or a director out of the game, except in these.
bool may_be_zero(const Knob& knob) {
  const auto fields = words("start_credits", "from_s", "stage_from_s", "at_s", "rest_s", "cooldown_s");
  return std::ranges::count(fields, knob.path.back()) > 0;
}

void add_ladders(const Knob& knob, std::optional<std::size_t> end, const std::set<Int>& times,
                 std::vector<Move>& moves) {
  Move down{&knob, end};
  Move up{&knob, end};
  const Int start = start_of(up);
  const bool is_time = knob.range.unit == "seconds";
  const Range<Int> span = start > 0 ? Range<Int>{start / farthest, start * farthest}
                                    : Range<Int>{knob.ends.empty() && !is_time ? 100 : 1000, 600'000};
  std::set<Int> numbers = round_numbers(knob);
  std::erase_if(numbers, [&](Int value) { return !span.contains(value); });
  if (is_time) numbers.insert(times.begin(), times.end());
  if (may_be_zero(knob)) numbers.insert(0);
  for (const Int value : numbers) {
    const bool crosses = end && (*end == 0 ? value > knob.ends[1] : value < knob.ends[0]);
    if (value != start && !crosses && is_legal(knob, value)) (value < start ? down : up).values.push_back(value);
  }
  std::ranges::reverse(down.values);
  for (const Move& move : {down, up}) {
    if (!move.values.empty()) moves.push_back(move);
  }
}

double cost_of(const Adjustment& adjustment) {
  const Knob& knob = *adjustment.move->knob;
  if (!knob.choices.empty()) return 1.2 + knob.reluctance;
  const Int start = start_of(*adjustment.move);
  const double way = start > 0 && adjustment.value > 0
                         ? std::abs(std::log(static_cast<double>(adjustment.value) / static_cast<double>(start)))
                         : 1;
  Int digits = adjustment.value;
  while (digits > 0 && digits % 10 == 0) digits /= 10;
  const bool loses_wholeness = start % 1000 == 0 && adjustment.value % 1000 != 0;
  return 1 + knob.reluctance + 0.3 * way + (digits > 9 ? 0.05 : 0) + (digits > 99 ? 0.2 : 0) +
         (loses_wholeness ? 0.15 : 0);
}

} // namespace

std::vector<Move> moves_of(const Knob& knob, const std::set<Int>& times) {
  std::vector<Move> moves;
  for (Int choice = 0; choice < std::ssize(knob.choices); ++choice) moves.push_back({&knob, {}, {choice}});
  if (!knob.choices.empty()) return moves;
  add_ladders(knob, std::nullopt, times, moves);
  for (std::size_t end = 0; end < 2 && knob.ends.size() == 2; ++end) add_ladders(knob, end, times, moves);
  return moves;
}

std::vector<Int> values_around(const Move& move, Int middle) {
  if (!move.knob->choices.empty()) return {};
  const std::size_t index = index_of(std::ranges::find(move.values, middle) - move.values.begin());
  const Int from = index > 0 ? move.values[index - 1] : start_of(move);
  const Int to = move.values[std::min(index + 1, move.values.size() - 1)];
  Int step = move.knob->range.whole ? 1000 : 1;
  while (step * 25 < std::abs(to - from)) step *= std::to_string(step)[0] == '1' ? 5 : 2;
  std::vector<Int> values;
  for (Int value = (std::min(from, to) / step + 1) * step; value < std::max(from, to); value += step)
    values.push_back(value);
  if (to < from) std::ranges::reverse(values);
  return values;
}

std::string literal_of(const Adjustment& adjustment) {
  const Knob& knob = *adjustment.move->knob;
  if (!knob.choices.empty()) return knob.choices[index_of(adjustment.value)];
  const std::vector<Int> ends = ends_of(adjustment);
  const std::string first = content::format_thousandths(ends[0]);
  return ends.size() == 1 ? first : fmt::format("[{}, {}]", first, content::format_thousandths(ends[1]));
}

double cost_of(const Edit& edit) {
  double cost = 0;
  for (const Adjustment& adjustment : edit) cost += cost_of(adjustment);
  return cost;
}

parts::PackFiles applied(parts::PackFiles pack, const Edit& edit) {
  for (const Adjustment& adjustment : edit) {
    const Knob& knob = *adjustment.move->knob;
    if (!knob.written || knob.ends.size() < 2) {
      set_value(pack, knob.path, literal_of(adjustment));
      continue;
    }
    // Each end by itself, so that whatever stands between them stays.
    const std::vector<Int> ends = ends_of(adjustment);
    for (std::size_t end = 0; end < ends.size(); ++end) {
      content::FieldPath path = knob.path;
      path.push_back(std::to_string(end));
      if (ends[end] != knob.ends[end]) set_value(pack, path, content::format_thousandths(ends[end]));
    }
  }
  return pack;
}

} // namespace muster::cli
