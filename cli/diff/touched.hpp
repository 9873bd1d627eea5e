// Guesses which labels and stages an edit affects. The guess only orders the questions when there are too many to ask.
#pragma once

#include "comparison.hpp"

#include <set>

namespace muster::cli {

struct Touched {
  std::set<std::string> labels;
  std::set<std::string> stages;
};

Touched touched_by(const Packs& packs, const std::vector<Change>& odds);

} // namespace muster::cli
