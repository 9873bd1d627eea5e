// What a page shows of many matches: bands of the population over time, and histograms of their measures.
#pragma once

#include "counts.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace muster::page {

/// The population of one series of matches.
struct Bands {
  std::string label; ///< tells it from other series on the same plot, as in "before"
  Millis every;
  std::vector<std::array<Int, 5>> alive; ///< percentiles 5, 25, 50, 75 and 95, at 0, `every`, twice `every` and so on
  std::vector<double> mean;              ///< at the same times
};

/// The matches whose measure lay from `from` to `to`. A bar never straddles a bound.
struct Bar {
  double from = 0;
  double to = 0;
  std::string label; ///< as in "90 to 120"
  Int matches = 0;
  bool within = true; ///< of the bounds
};

struct Histogram {
  std::string title;    ///< the measure, as in "seconds to the first `elite`"
  std::string sentence; ///< what was found, and where
  std::string verdict;  ///< "pass", "fail" or "undecided"; empty if nothing was expected
  std::vector<Bar> bars;
  std::optional<Bar> never; ///< the matches in which it never happened; its `from` and `to` mean nothing
  std::optional<double> at_least;
  std::optional<double> at_most;
};

struct ManyMatches {
  std::string caption;      ///< which matches, as in "2,000 quick matches of 10 minutes, 1 player"
  std::vector<Bands> bands; ///< drawn on one plot
  std::vector<Histogram> histograms;
};

/// A page with no single run: one section for each of `sections`, and then the tables.
std::string matches_html(const std::string& title, const std::vector<ManyMatches>& sections,
                         const std::vector<TextTable>& tables);

} // namespace muster::page
