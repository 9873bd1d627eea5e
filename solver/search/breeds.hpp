// Kinds that a question about the population cannot tell apart share a breed.
#pragma once

#include "rules/pack.hpp"

#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace muster::solver {

using BreedId = std::size_t;

struct Breed {
  Int counts = 0; ///< 1 if the question counts it
  Int slots = 1;
  Int peak = 1;
  std::vector<std::size_t> max_alive;
  std::vector<std::pair<BreedId, Int>> children; ///< in order of birth
};

struct Breeds {
  std::vector<Breed> all;     ///< each after its children
  std::vector<Int> yield;     ///< for each breed, the most of its family that can count at once
  std::vector<bool> descends; ///< for each breed, whether something splits into it
  std::vector<BreedId> of_kind;
};

using KindFilter = std::function<bool(const Kind&)>;

/// Without a label, every enemy counts.
KindFilter with_label(std::optional<LabelId> label);

Breeds breeds_of(const Pack& pack, const KindFilter& counts);

} // namespace muster::solver
