#include "charts.hpp"

#include "cli/console.hpp"
#include "content/text.hpp"
#include "engine/statistics/statistics.hpp"
#include "words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace muster::cli {
namespace {

/// A round width that covers the span in a dozen bars or so. One of which the bounds are multiples splits no bar.
double bar_width(double span, Range<double> within, double least) {
  const auto divides = [](double width, double bound) {
    return !std::isfinite(bound) || std::abs(std::remainder(bound, width)) < width / 1e6;
  };
  std::optional<double> plain;
  for (double power = least;; power *= 10) {
    for (const double multiple : {1, 2, 3, 5, 6}) {
      const double width = power * multiple;
      const bool is_plain = multiple != 3 && multiple != 6;
      if (width * 20 >= span && divides(width, within.min) && divides(width, within.max) &&
          (is_plain || within.min > 0 || std::isfinite(within.max)))
        return width;
      if (width * 12 >= span && is_plain && !plain) plain = width;
      if (width * 6 >= span && plain) return *plain;
    }
  }
}

/// Where bars begin: at round numbers, and at the ends of `within`, whose `max` is the first value outside it.
std::vector<double> cuts_of(Range<double> values, Range<double> within, bool whole) {
  const double width = bar_width(values.max - values.min, within, whole ? 1 : 0.001);
  std::vector<double> cuts;
  for (Int bar = std::llround(std::floor(values.min / width)) - 1; cuts.empty() || cuts.back() <= values.max; ++bar) {
    const double cut = std::round(static_cast<double>(bar) * width * 1000) / 1000;
    if (std::nextafter(cut, quick::never) != within.max) cuts.push_back(cut);
  }
  cuts.insert(cuts.end(), {within.min, within.max});
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  cuts.erase(std::ranges::upper_bound(cuts, values.max) + 1, cuts.end());
  cuts.erase(cuts.begin(), std::ranges::upper_bound(cuts, values.min) - 1);
  return cuts;
}

std::vector<page::Bar> bars_of(const std::vector<double>& sorted, const content::ChanceQuestion& question) {
  const bool whole = question.measure == content::Measure::alive;
  const double low = in_units(question.at_least).value_or(0);
  const double high = in_units(question.at_most).value_or(quick::never);
  const Range<double> within = whole ? Range<double>{std::ceil(low), std::floor(high) + 1}
                                     : Range<double>{low, std::nextafter(high, quick::never)};
  const std::vector<double> cuts = cuts_of({sorted.front(), sorted.back()}, within, whole);
  std::vector<page::Bar> bars;
  for (std::size_t bar = 0; bar + 1 < cuts.size(); ++bar) {
    const double from = cuts[bar];
    const double to = cuts[bar + 1];
    const std::string first = fmt::format("{:.9g}", from);
    const std::string last = fmt::format("{:.9g}", whole ? to - 1 : to);
    const bool is_one_value = first == last || sorted.front() == sorted.back();
    bars.push_back({from, to,
                    is_one_value ? content::format_thousandths(std::llround(std::max(from, sorted.front()) * 1000))
                                 : fmt::format("{} to {}", first, last),
                    std::ranges::lower_bound(sorted, to) - std::ranges::lower_bound(sorted, from),
                    from >= within.min && from < within.max});
  }
  return bars;
}

} // namespace

page::Histogram histogram_of(const Pack& pack, const content::ChanceQuestion& question, const Sample& sample) {
  constexpr auto units = words(", in seconds", ", in seconds", ", in seconds", "", ", in births a minute",
                               ", in credits a minute", ", in seconds", ", from 0 to 1");
  page::Histogram histogram{.title = measure_in_words(pack, question).append(units[index_of(question.measure)]),
                            .at_least = in_units(question.at_least),
                            .at_most = in_units(question.at_most)};
  std::vector<double> sorted = sample.values;
  if (const std::size_t nevers = std::erase(sorted, quick::never); nevers > 0)
    histogram.never = {.label = "never", .matches = static_cast<Int>(nevers), .within = !question.at_most};
  std::ranges::sort(sorted);
  if (!sorted.empty()) histogram.bars = bars_of(sorted, question);
  return histogram;
}

std::string histogram_text(const page::Histogram& histogram, bool colour) {
  constexpr Int longest = 40;
  std::vector<page::Bar> bars = histogram.bars;
  if (histogram.never) bars.push_back(*histogram.never);
  Int total = 0;
  std::size_t width = 0;
  for (const page::Bar& bar : bars) {
    total += bar.matches;
    width = std::max(width, bar.label.size());
  }
  const Int tallest = std::ranges::max(bars, {}, &page::Bar::matches).matches;
  const bool has_bounds = histogram.at_least || histogram.at_most;
  std::string text = fmt::format("{}{}\n", histogram.title, has_bounds ? " (# within the bounds, - outside)" : "");
  for (const page::Bar& bar : bars) {
    const std::string line(index_of((bar.matches * longest + tallest - 1) / tallest), bar.within ? '#' : '-');
    text += fmt::format("  {:>{}} {:>7}{}\n", bar.label, width,
                        percent_in_words(static_cast<double>(bar.matches) / static_cast<double>(total)),
                        line.empty() ? "" : " " + paint(line, bar.within ? Ink::green : Ink::red, colour));
  }
  return text;
}

page::Bands bands_of(std::string label, const std::vector<quick::Census>& censuses) {
  std::vector<std::vector<Int>> by_time(censuses.front().counts().size());
  for (const quick::Census& census : censuses) {
    const std::vector<Int> counts = census.counts();
    for (std::size_t time = 0; time < by_time.size(); ++time) by_time[time].push_back(counts.at(time));
  }
  page::Bands bands{std::move(label), censuses.front().every()};
  for (std::vector<Int>& counts : by_time) {
    std::ranges::sort(counts);
    const auto at = [&](std::size_t percent) { return statistics::percentile<Int>(counts, percent); };
    bands.alive.push_back({at(5), at(25), at(50), at(75), at(95)});
    bands.mean.push_back(std::accumulate(counts.begin(), counts.end(), 0.0) / static_cast<double>(counts.size()));
  }
  return bands;
}

std::vector<page::Histogram> histograms_of_expectations(const content::Document& document, std::size_t jobs) {
  const Pack& pack = document.pack;
  std::vector<page::Histogram> histograms;
  for (const content::ExpectedChance& expected : document.chances) {
    const Judged judged = judge({pack, expected.question, {.jobs = jobs}}, expected.chance,
                                every_setting(pack, expected.scope), Care::verdict);
    page::Histogram& histogram = histograms.emplace_back(histogram_of(pack, expected.question, judged.worst));
    histogram.verdict = name_of(judged.result);
    histogram.sentence =
        fmt::format("The pack expects that in {} of matches {}. That holds in {}.",
                    percent_in_words(*in_units(expected.chance.value)), claim_in_words(pack, expected.question),
                    worst_in_words(pack, expected.question, judged));
  }
  return histograms;
}

} // namespace muster::cli
