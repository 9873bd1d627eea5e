// A chance question and its samples as sentences.
#pragma once

#include "engine/trace/shows.hpp"
#include "judge.hpp"

namespace muster::cli {

/// Such as "46.9%". Only 0 and 1 themselves come out as 0% and 100%.
std::string percent_in_words(double share);

/// Such as "the time to the first `elite`".
std::string measure_in_words(const Pack& pack, const content::ChanceQuestion& question);

/// Such as "12.5 s" or "never".
std::string amount_in_words(content::Measure measure, double value);

/// Such as "the time to the first `elite` is at most 65 s". Without bounds it is only the measure.
std::string claim_in_words(const Pack& pack, const content::ChanceQuestion& question);

/// Such as "in 90% of matches, the time to the first `elite` is at most 65 s".
std::string expectation_in_words(const Pack& pack, const content::ExpectedChance& expected);

/// Such as " in stage `ruins` (number 1) with 1 player on `normal`".
std::string start_in_words(const Pack& pack, const content::ChanceQuestion& question, const content::Scope& setting);

/// Such as "quick matches of 3 minutes, against a simple party of skill 1".
std::string matches_in_words(const content::ChanceQuestion& question);

/// What would mislead a reader of the sample's share. May be empty.
std::vector<std::string> caveats_on(const Pack& pack, const content::ChanceQuestion& question, const Sample& sample);

/// The values at percentiles 5, 50 and 95.
std::array<double, 3> percentiles_of(const Sample& sample);
std::string percentiles_in_words(content::Measure measure, const Sample& sample);

/// Such as "46.9% of 640 quick matches (40.3% to 53.5%) in ...", of the worst setting.
std::string worst_in_words(const Pack& pack, const content::ChanceQuestion& question, const Judged& judged);

/// Such as "with seed 3, the time to the first `elite` is 70 s".
std::string repeat_in_words(const Pack& pack, const content::ChanceQuestion& question, const Repeat& repeat);

} // namespace muster::cli
