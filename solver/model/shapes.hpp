// Kinds that the ledger cannot tell apart share a shape, so that a thousand kinds cost a proof no more than a few.
#pragma once

#include "rules/pack.hpp"

#include <map>
#include <utility>
#include <vector>

namespace muster::solver {

using ShapeId = std::size_t;

struct Shape {
  Int slots = 1;
  Int peak = 1;
  std::vector<std::size_t> max_alive;
  std::vector<ExclusionPart> exclusions;
  bool cued = false; ///< a cue's members and their descendants have shapes of their own, since nobody paid for them

  bool operator==(const Shape&) const = default;
};

/// What the death of some kind leaves, in order of birth.
struct Split {
  ShapeId parent = 0;
  std::vector<std::pair<ShapeId, Int>> children;

  bool operator==(const Split&) const = default;
};

/// Which rules about labels a proof keeps. Ignoring a rule lets more be bought, so a proof without it holds with it
/// too.
enum class Labels { ignored, max_alive, all };

struct Shapes {
  const Pack& pack;
  std::vector<Shape> all;
  std::vector<Split> splits;
  std::vector<ShapeId> of_kind;
  std::map<KindId, ShapeId> of_cued_kind;
  Labels labels = Labels::ignored;
  std::map<CueId, Int> cue_limits{}; ///< see `ScarceAsCues`

  // A figure for each shape.
  [[nodiscard]] std::vector<Int> slots() const;
  [[nodiscard]] std::vector<Int> peaks() const;
  /// `figures` for the shapes that are cued, or for those that are not, and 0 for the rest.
  [[nodiscard]] std::vector<Int> only(bool cued, std::vector<Int> figures) const;
  [[nodiscard]] std::vector<Int> counted_by(std::size_t max_alive_rule) const;
};

Shapes shapes_of(const Pack& pack, Labels labels);

/// `present` marks some shapes. The result marks all that they split into as well.
std::vector<bool> with_descendants(const Shapes& shapes, std::vector<bool> present);

} // namespace muster::solver
