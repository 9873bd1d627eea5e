// Quick stand-ins for the parts of `check` that a pack fails, which also tell how far it is from passing each.
#pragma once

#include "cli/card/card.hpp"
#include "edit.hpp"

#include <functional>

namespace muster::cli {

struct Goal {
  std::string name; ///< goals with one name are the same
  /// 0 if the edited pack meets it, and otherwise about 1 for a miss by a factor of 2 or 3. Safe to call from several
  /// threads.
  std::function<double(const content::Document& edited, const Edit& edit)> distance;
};

struct Judging {
  const content::Document& original;
  Int warnings = 0; ///< how many the original has; an edit should add none
  std::uint64_t seed = 1;
  bool strict = false;
};

Int warnings_on(const Card& card);

Hints hints_from(const content::Document& document, const Card& card);

/// The goals that `edited` misses, where `card` is its own. Of an expectation, only the worst setting becomes one.
/// Where a failure has no quicker test, the goal is to change a knob that its finding points at.
std::vector<Goal> goals_from(const Judging& judging, const content::Document& edited, const Card& card);

} // namespace muster::cli
