#include "late_start.hpp"

#include <algorithm>
#include <set>

namespace muster::solver {
namespace {

/// `AnyPack` is `Pack` or `const Pack`.
template <class AnyPack> void for_each_clock(AnyPack& pack, auto visit_when, auto visit_scale) {
  const auto visit_profile = [&](auto& profile) {
    for (auto& entry : profile.pool) visit_when(entry.when);
    for (auto& next : profile.next) visit_when(next.when);
    for (auto& promote : profile.promote) visit_when(promote.when);
    visit_scale(profile.scale);
  };
  for (auto& profile : pack.profiles.rows) {
    visit_profile(profile);
    std::ranges::for_each(profile.levels, visit_profile);
  }
  for (auto& premade : pack.templates.rows) visit_when(premade.when);
  for (auto& cue : pack.cues.rows) visit_when(cue.when);
  for (auto& stage : pack.stages.rows) {
    for (auto& encounter : stage.encounters) visit_when(encounter.when);
  }
}

std::vector<TimeRow> best_factors(const std::vector<TimeRow>& rows, Range<Millis> starts) {
  std::set<Millis> changes;
  for (const TimeRow& row : rows)
    changes.insert({greatest(row.from - starts.max, Millis{0}), greatest(row.from - starts.min, Millis{0})});
  const auto after = [&](Millis time) { return std::ranges::upper_bound(rows, time, std::less{}, &TimeRow::from); };
  std::vector<TimeRow> best;
  for (const Millis time : changes) {
    const auto first = std::prev(after(starts.min + time));
    best.push_back(
        {time, std::ranges::max_element(first, after(starts.max + time), std::less{}, &TimeRow::factor)->factor});
  }
  return best;
}

} // namespace

Pack seen_from(Pack pack, Range<Millis> starts) {
  const auto move_when = [&](When& when) {
    // A `when` that only some of the starts find open must not seem to hold always. Nothing reads it at time 0.
    when.time.min = when.time.min > starts.min ? greatest(when.time.min - starts.max, Millis{1}) : Millis{0};
    if (when.time.max < limits::run_time) when.time.max -= starts.min;
  };
  for_each_clock(pack, move_when, [&](Scale& scale) {
    scale.time = best_factors(scale.time, starts);
    if (scale.coefficient) scale.coefficient->from -= starts.max; // it only rises
  });
  return derive(std::move(pack));
}

std::vector<Millis> turning_points(const Pack& pack) {
  std::set<Millis> times{Millis{0}};
  const auto note_rows = [&](const Scale& scale) {
    for (const TimeRow& row : scale.time) times.insert(row.from);
    if (const std::optional<Coefficient>& rising = scale.coefficient)
      times.insert(least(rising->from + rising->every * rising->steps, Millis{limits::run_time.value / 2}));
  };
  for_each_clock(
      pack, [&](const When& when) { times.insert(when.time.min); }, note_rows);
  return {times.begin(), times.end()};
}

} // namespace muster::solver
