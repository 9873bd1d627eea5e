// Compares the pace of two versions of a pack, in quick matches on the same seeds.
#pragma once

#include "cli/chance/sample.hpp"
#include "comparison.hpp"
#include "engine/page/matches.hpp"

namespace muster::cli {

struct PaceOptions {
  Sampling sampling;
  Millis length = content::ChanceQuestion{}.length;
  std::optional<Int> matches{}; ///< in each setting; by default as many as are quick to play
};

/// Adds the figures that moved beyond chance, and what was played. Returns the population's curves in the first
/// setting, and in the few others that moved most.
std::vector<page::ManyMatches> compare_pace(const Packs& packs, const PaceOptions& options, Comparison& comparison);

} // namespace muster::cli
