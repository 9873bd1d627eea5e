// Decides by sampling whether a chance is at least a threshold in every setting.
#pragma once

#include "cli/card/card.hpp"
#include "sample.hpp"

#include <functional>

namespace muster::cli {

/// The most chance of a wrong pass, and likewise of a wrong failure, over all looks and settings together.
inline constexpr double judging_error = 0.005;

enum class Care {
  verdict,
  /// For a search, which wants a comfortable pass: it gives up once a share is below the threshold, or stays close to
  /// it.
  hasty,
};

struct Judged {
  Result result = Result::undecided;
  Sample worst;
  Range<double> interval; ///< of the worst, wide enough to hold at every look
  Int settings = 0;
  Int matches = 0;
  Int unmeasured = 0;     ///< matches that are left out, since the named profile never ran in them
  bool too_heavy = false; ///< some setting was not looked at as often as a pass needs, for what its matches cost
};

/// As `Sampler::extend`.
using Extend = std::function<void(std::span<Sample* const> samples, Int runs)>;

Judged judge(Factor threshold, const std::vector<content::Scope>& settings, const Extend& extend, Care care);

inline Judged judge(const Sampler& sampler, Factor threshold, const std::vector<content::Scope>& settings, Care care) {
  return judge(threshold, settings, std::bind_front(&Sampler::extend, &sampler), care);
}

} // namespace muster::cli
