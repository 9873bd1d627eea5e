// Histograms and bands of many matches, for the terminal and the page.
#pragma once

#include "content/document.hpp"
#include "engine/page/matches.hpp"
#include "sample.hpp"

namespace muster::cli {

/// How many matches a page's bands are drawn from, at most.
inline constexpr std::size_t most_censuses = 1000;

/// It has a title, bars and bounds, and no sentence or verdict.
page::Histogram histogram_of(const Pack& pack, const content::ChanceQuestion& question, const Sample& sample);

std::string histogram_text(const page::Histogram& histogram, bool colour);

/// There must be a census, and all must be of one length of match.
page::Bands bands_of(std::string label, const std::vector<quick::Census>& censuses);

/// Judges each of the pack's expectations of a chance as `check` does, and gives the histogram of its worst setting.
std::vector<page::Histogram> histograms_of_expectations(const content::Document& document, std::size_t jobs);

} // namespace muster::cli
