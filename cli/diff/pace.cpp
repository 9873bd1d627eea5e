#include "pace.hpp"

#include "cli/chance/charts.hpp"
#include "cli/chance/words.hpp"
#include "cli/console.hpp"
#include "cli/parallel.hpp"
#include "cli/wording.hpp"
#include "compare.hpp"
#include "engine/quick/match.hpp"
#include "engine/statistics/statistics.hpp"
#include "settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace muster::cli {
namespace {

using content::Measure;

constexpr double pace_error = 0.01; ///< the chance that any figure at all is shown to move when none did
constexpr Range<Int> pace_matches{30, 400};
constexpr Int pace_work = 4'000'000; ///< in the units of `add_work`
constexpr std::size_t most_pace_settings = 40;
constexpr std::size_t most_curves = 4;

/// The first setting, each that differs from it in one way, the largest party on the last difficulty, and each for
/// which a table differs between the versions. Only those that both versions have are kept, and the first has no names,
/// so that each version has it.
std::vector<Setting> pace_settings(const Packs& packs) {
  const Pack& pack = *packs.after;
  std::vector<Setting> settings{{}};
  for (Int players = pack.max_players; players > 1; players -= players > 8 ? players / 2 : 1)
    settings.push_back({.players = players});
  for (const Named& difficulty : std::span(pack.difficulties.rows).subspan(1))
    settings.push_back({.difficulty = difficulty.name});
  if (pack.max_players > 1 && pack.difficulties.size() > 1)
    settings.push_back({.players = pack.max_players, .difficulty = pack.difficulties.rows.back().name});
  for (const Stage& stage : std::span(pack.stages.rows).subspan(1)) settings.push_back({stage.name});
  if (pack.stages.size() == 1) settings.push_back({.stage_number = 2});
  for (const Stage& stage : pack.stages) {
    for (const Setting& retuned : retuned_settings(packs, {stage.name})) {
      const bool is_first = &stage == &pack.stages.rows.front();
      const Setting setting{
          is_first ? std::nullopt : retuned.stage, {}, retuned.stage_number, retuned.players, retuned.difficulty};
      if (std::ranges::count(settings, setting) == 0) settings.push_back(setting);
    }
  }
  std::erase_if(settings,
                [&](const Setting& setting) { return !scope_in(*packs.before, setting) || !scope_in(pack, setting); });
  return settings;
}

struct PacedMatch {
  quick::Census census;
  std::vector<double> values{}; ///< births, the mean population, its peak, silence, and the first of each tier
  Int work = 0;
};

PacedMatch play_paced(const Pack& pack, const Setting& setting, const std::set<std::string>& tiers,
                      const PaceOptions& options, std::size_t index) {
  std::vector<quick::Gauge> gauges;
  for (const Measure measure : {Measure::births, Measure::alive, Measure::silence})
    gauges.emplace_back(pack, measure, std::nullopt);
  PacedMatch match{quick::Census(options.length)};
  std::vector<double> firsts(tiers.size(), quick::never);
  const sim::Plan plan = plan_of(pack, {.length = options.length}, setting_of(pack, *scope_in(pack, setting)));
  quick::play_match(
      pack, plan, seed_of_match(options.sampling.seed, index), [&](const engine::Line& line, const Snapshot& state) {
        add_work(match.work, line);
        match.census.take(line.totals);
        for (quick::Gauge& gauge : gauges) gauge.take(line, state);
        for (const Event& event : line.out) {
          const auto* born = std::get_if<event::Born>(&event);
          if (born == nullptr) continue;
          double& first = firsts[index_of(std::distance(tiers.begin(), tiers.find(pack.kinds[born->kind].tier)))];
          first = std::min(first, *in_units(state.now.value));
        }
        return true;
      });
  match.values = {gauges[0].value(), match.census.mean(), gauges[1].value(), gauges[2].value()};
  match.values.insert(match.values.end(), firsts.begin(), firsts.end());
  return match;
}

using PacedMatches = Both<std::vector<PacedMatch>>;

/// One figure of each match, before and after. `quick::never` stands for a match that has none.
using Column = Both<std::vector<double>>;

Column column_of(const PacedMatches& matches, std::size_t figure, auto convert) {
  Column column;
  for (const PacedMatch& match : matches.before) column.before.push_back(convert(match.values[figure]));
  for (const PacedMatch& match : matches.after) column.after.push_back(convert(match.values[figure]));
  return column;
}

double mean_where_any(std::vector<double> values) {
  std::erase(values, quick::never);
  return values.empty() ? quick::never
                        : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Tests the pairs of matches in which both have the figure.
bool has_moved(const Column& column, double error) {
  std::vector<double> differences;
  for (std::size_t match = 0; match < column.before.size(); ++match) {
    const double difference = column.after[match] - column.before[match];
    if (std::isfinite(difference)) differences.push_back(difference);
  }
  return statistics::differ(differences, error);
}

void add_moves(const PacedMatches& matches, const Setting& setting, const std::set<std::string>& tiers, double error,
               std::vector<PaceChange>& moves) {
  const auto add = [&](Pace figure, const Column& column, const std::string& tier) {
    moves.push_back({figure, tier, {mean_where_any(column.before), mean_where_any(column.after)}, setting});
  };
  std::size_t index = 0;
  for (const Pace figure : {Pace::births, Pace::mean_alive, Pace::peak_alive, Pace::silence}) {
    if (const Column column = column_of(matches, index++, std::identity{}); has_moved(column, error))
      add(figure, column, "");
  }
  for (const std::string& tier : tiers) {
    const Column times = column_of(matches, index, std::identity{});
    const Column met = column_of(matches, index++, [](double time) { return time == quick::never ? 0.0 : 1.0; });
    const bool share_moved = has_moved(met, error);
    const bool one_has_none = mean_where_any(met.before) == 0 || mean_where_any(met.after) == 0;
    if (has_moved(times, error) || (share_moved && one_has_none)) add(Pace::first, times, tier);
    const bool is_all_or_none = one_has_none && mean_where_any(met.before) + mean_where_any(met.after) == 1;
    if (share_moved && !is_all_or_none) add(Pace::met, met, tier);
  }
}

page::ManyMatches curves_of(const Pack& pack, const PacedMatches& matches, const Setting& setting) {
  const auto bands = [](const char* label, const std::vector<PacedMatch>& side) {
    std::vector<quick::Census> censuses;
    std::ranges::transform(side, std::back_inserter(censuses), &PacedMatch::census);
    return bands_of(label, censuses);
  };
  content::Scope scope = setting_of(pack, *scope_in(pack, setting));
  scope.profile.reset();
  return {"The population" + scope_in_words(pack, scope),
          {bands("before", matches.before), bands("after", matches.after)}};
}

std::vector<page::ManyMatches> pace_of(const Packs& packs, const PaceOptions& options, Comparison& comparison) {
  std::vector<Setting> settings = pace_settings(packs);
  if (settings.size() > most_pace_settings) {
    comparison.caveats.push_back(
        fmt::format("the pace was compared in only {} of {} settings", most_pace_settings, settings.size()));
    settings.resize(most_pace_settings);
  }
  std::set<std::string> tiers;
  for (const Pack* pack : {packs.before, packs.after}) {
    for (const Kind& kind : pack->kinds) tiers.insert(kind.tier);
  }
  const Int work_of_a_pair =
      play_paced(*packs.before, {}, tiers, options, 0).work + play_paced(*packs.after, {}, tiers, options, 0).work;
  const Int affordable = pace_work / (work_of_a_pair * std::ssize(settings));
  if (!options.matches && affordable * 20 < pace_matches.min) {
    comparison.caveats.emplace_back(
        "the pace was not compared, since a match takes too long: give --matches, or lower --minutes");
    return {};
  }
  const std::size_t count =
      index_of(options.matches.value_or(std::clamp(affordable, pace_matches.min, pace_matches.max)));
  const double error = pace_error / static_cast<double>(settings.size() * (4 + 2 * tiers.size()));
  comparison.paced = fmt::format("{} {}, in {}{}", count, matches_in_words({.length = options.length}),
                                 settings.size() > 1 ? "each of " : "", counted(std::ssize(settings), "setting"));

  std::multimap<double, page::ManyMatches, std::greater<>> curves;
  for (const Setting& setting : settings) {
    const std::vector<PacedMatch> blank(count, {quick::Census(options.length)});
    PacedMatches matches{blank, blank};
    for_each_in_parallel(count, options.sampling.jobs, [&](std::size_t index) {
      matches.before[index] = play_paced(*packs.before, setting, tiers, options, index);
      matches.after[index] = play_paced(*packs.after, setting, tiers, options, index);
    });
    const std::size_t known = comparison.pace.size();
    add_moves(matches, setting, tiers, error, comparison.pace);
    double largest = curves.empty() ? 2 : 0; // above any size, so that the first setting stays first
    for (const PaceChange& change : std::span(comparison.pace).subspan(known))
      largest = std::max(largest, size_of(change));
    if (largest > 0) curves.emplace(largest, curves_of(*packs.after, matches, setting));
  }
  std::vector<page::ManyMatches> shown;
  for (auto& [size, section] : curves) {
    if (shown.size() < most_curves) shown.push_back(std::move(section));
  }
  return shown;
}

} // namespace

double size_of(const PaceChange& change) {
  const auto [low, high] = std::minmax(change.means.before, change.means.after);
  return change.figure == Pace::met ? high - low : 1 - low / high;
}

std::vector<page::ManyMatches> compare_pace(const Packs& packs, const PaceOptions& options, Comparison& comparison) {
  try {
    return pace_of(packs, options, comparison);
  } catch (const TooHeavy& problem) {
    comparison.pace.clear();
    comparison.paced.clear();
    comparison.caveats.push_back(fmt::format("the pace was not compared, since {}", problem.what()));
    return {};
  }
}

} // namespace muster::cli
