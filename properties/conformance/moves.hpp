// Inputs that keep their meaning when earlier ones are dropped: "kill the k-th living", "answer the open request".
#pragma once

#include "vectors/cases.hpp"

namespace muster::conformance {

struct Move {
  Input input;

  /// For each enemy, group and request that the input names, its place among the living or open. Absent if it had none.
  std::vector<std::optional<std::size_t>> places;

  Millis elapsed;
  std::optional<Rolls> draws; ///< rolls that would repeat what it chose
};

std::vector<Move> moves_of(const Play& play);

/// The script, with ids and requests renumbered. A move is left out if it has nothing left to apply to, or if it would
/// need a later suite.
Play perform(Play start, const std::vector<Move>& moves, Suite suite);

} // namespace muster::conformance
