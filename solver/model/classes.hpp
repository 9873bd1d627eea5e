// Kinds that a question about the population cannot tell apart share a class, so a search has few things to count.
#pragma once

#include "rules/pack.hpp"

#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace muster::solver {

using ClassId = std::size_t;

struct KindClass {
  Int counts = 0;             ///< 1 if the question counts an enemy of this class
  const Kind* kind = nullptr; ///< any one of its kinds: they agree in slots, peak, `max_alive` and `summons`
  std::vector<std::pair<ClassId, Int>> children; ///< what it splits into, in order of birth
};

struct KindClasses {
  std::vector<KindClass> all; ///< each comes after its children
  std::vector<Int> yield;     ///< for each class, the most of one enemy's family that can count at once
  std::vector<bool> descends; ///< for each class, whether something splits into it
  std::vector<bool> matters;  ///< for each class, whether it has a yield, or leads by summons to one that has
  std::vector<ClassId> of_kind;
};

/// Says which kinds a question counts.
using KindFilter = std::function<bool(const Kind&)>;

/// Without a label, every enemy counts.
KindFilter with_label(std::optional<LabelId> label);

KindClasses classes_of(const Pack& pack, const KindFilter& counts);

/// The most of the boss's family that can count at once.
inline Int yield_of(const KindClasses& classes, const Boss& boss) {
  return boss.count * classes.yield[classes.of_kind[index_of(boss.kind)]];
}

} // namespace muster::solver
