// Edits to a pack: which knobs are turned how far, the values worth trying, and how large an edit is.
#pragma once

#include "knobs.hpp"

namespace muster::cli {

/// One way to turn a knob.
struct Move {
  const Knob* knob = nullptr;
  std::optional<std::size_t> end; ///< of a range; without it both move, and `values` are for the upper one
  std::vector<Int> values;        ///< round numbers, from the nearest outwards; for a word, one index into `choices`
};

struct Adjustment {
  const Move* move = nullptr;
  Int value = 0;
};

/// No knob is in it twice.
using Edit = std::vector<Adjustment>;

/// Down and up, for the knob and for each end of a range. A time is also tried at each of `times`.
std::vector<Move> moves_of(const Knob& knob, const std::set<Int>& times);

/// Less round values between the neighbours of one of the move's values, from the nearest outwards.
std::vector<Int> values_around(const Move& move, Int middle);

/// The field's whole new value, as JSON.
std::string literal_of(const Adjustment& adjustment);

/// About 1 for each field, and more for a long way or a number with many digits.
double cost_of(const Edit& edit);

parts::PackFiles applied(parts::PackFiles pack, const Edit& edit);

} // namespace muster::cli
