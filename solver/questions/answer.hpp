// What a question about a pack gets back.
#pragma once

#include "content/locations.hpp"
#include "content/question.hpp"
#include "engine/trace/run.hpp"

#include <limits>
#include <optional>
#include <string>

namespace muster::solver {

/// For a designer: why the answer is what it is, and what to change.
struct Advice {
  std::string cause;
  std::string help{};
  content::FieldPath field{};
};

/// A time that never comes.
inline constexpr Int never = std::numeric_limits<Int>::max();

/// The truth lies in [low, high]. The witness has been replayed through the rules, and reaches one of the ends.
struct Bracket {
  Int low = 0;
  Int high = 0;
  std::optional<engine::Script> witness{};
  Advice advice{};
};

inline bool is_exact(const Bracket& bracket) { return bracket.low == bracket.high; }

} // namespace muster::solver
