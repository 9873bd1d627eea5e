// Plays series of quick matches for one question, on several threads.
#pragma once

#include "cli/console.hpp"
#include "content/question.hpp"
#include "engine/quick/gauge.hpp"
#include "engine/sim/plan.hpp"

#include <span>

namespace muster::cli {

/// No result depends on `jobs`.
struct Sampling {
  std::uint64_t seed = 1;
  std::size_t jobs = 1;
};

/// A series begins with its own seed, so any match can be repeated alone. The step between seeds differs from series to
/// series, so that two of them share next to no match. Series 1 is 1, 2, 3 and so on.
constexpr std::uint64_t seed_of_match(std::uint64_t series, std::size_t index) {
  constexpr std::uint64_t spread = 0x9E37'79B9'7F4A'7C16; // even, so that the step is odd and no seed comes twice
  return series + index * (1 + (series - 1) * spread);
}

/// A match costs more than any sample could afford.
struct TooHeavy : Unusable {
  TooHeavy() : Unusable("one quick match of this pack takes over 3 million steps: lower --minutes") {}
};

/// Adds the cost of a line to that of its match, or throws `TooHeavy`. A line with few enemies costs 1. Limits on
/// sampling count this and not time, so that results are the same on every machine.
inline void add_work(Int& work, const engine::Line& line) {
  work += 1 + (line.totals.alive + line.totals.pending) / 16;
  if (work > 3'000'000) throw TooHeavy();
}

/// The first matches of a series, in one setting.
struct Sample {
  content::Scope setting; ///< it names a stage, its number, a party size and a difficulty
  Int played = 0;
  std::vector<double> values{}; ///< the measure of each match, but for those in which the setting's profile never ran
  Int hits = 0;                 ///< values within the bounds
  Int met = 0;                  ///< measured matches with a birth that the question counts
  Int met_early = 0;            ///< those in which it came in the first half
  Millis time_measured{};
  Int work = 0;
  double stray = 0; ///< the sum of the matches' `shortfall` from the bounds
  std::optional<std::size_t> first_miss{};
  std::vector<quick::Census> censuses{}; ///< of the first matches, if they were asked for
};

inline double share_of(const Sample& sample) {
  return static_cast<double>(sample.hits) / static_cast<double>(std::max<std::size_t>(sample.values.size(), 1));
}

/// How far a value is below what is wanted, as the logarithm of their ratio. It is 0 if it is not below.
double shortfall(double value, double wanted);

std::optional<double> in_units(std::optional<Int> thousandths);

/// The scope with the defaults of `earliest`, but with no profile unless it names one.
content::Scope setting_of(const Pack& pack, const content::Scope& scope);

/// The scope with every stage, difficulty and party size that it does not name.
std::vector<content::Scope> every_setting(const Pack& pack, const content::Scope& scope);

sim::Plan plan_of(const Pack& pack, const content::ChanceQuestion& question, const content::Scope& setting);

/// The pack must outlive it.
struct Sampler {
  const Pack& pack;
  content::ChanceQuestion question;
  Sampling sampling;
  std::size_t censuses = 0; ///< how many matches of each sample to keep a census of

  /// Plays on until each sample has so many matches.
  void extend(std::span<Sample* const> samples, Int runs) const;
};

/// One match of a sample, played again in full.
struct Repeat {
  engine::Script script;
  double value = 0;
  Int line = 0; ///< of its trace, at which the value was set
};

/// A longer trace takes tens of megabytes, and is written only if the user names a file for it.
inline bool is_worth_saving(const Repeat& repeat) { return repeat.script.inputs.size() <= 100'000; }

Repeat repeat_match(const Sampler& sampler, const Sample& sample, std::size_t index);

} // namespace muster::cli
