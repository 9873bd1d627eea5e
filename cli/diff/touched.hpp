// A guess at what a change is about. It decides only what is asked first of a pack too large to ask everything of.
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
