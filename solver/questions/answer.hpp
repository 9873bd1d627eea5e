// What a question about a pack gets back.
#pragma once

#include "content/locations.hpp"
#include "content/question.hpp"
#include "engine/trace/run.hpp"
#include "solver/model/stage.hpp"

#include <limits>
#include <optional>
#include <stdexcept>
#include <string>

namespace muster::solver {

/// For a designer: why the answer is what it is, and what to change.
struct Advice {
  std::string cause;
  std::string help{};
  content::FieldPath field{};
  std::vector<content::FieldPath> further_fields{}; ///< that must change together with it
};

/// A time that never comes.
inline constexpr Int never = std::numeric_limits<Int>::max();

/// Where a witness was found.
struct Found {
  Setting setting;
  std::size_t phase = 0; ///< for a burst, the phase of its first purchase
  Millis opens{};        ///< for a burst, when its window opens; for a time since the stage's start, that start
};

/// The truth lies in [low, high]. The witness has been replayed through the rules, and reaches one of the ends.
struct Bracket {
  Int low = 0;
  Int high = 0;
  std::optional<engine::Script> witness{};
  Advice advice{}; ///< only what the search itself knows; `advice_on` in advice.hpp says what binds
  std::optional<Found> found{};
};

inline bool is_exact(const Bracket& bracket) { return bracket.low == bracket.high; }

/// A real run has done what the model says no run can. That is a fault in the solver, and never becomes an answer.
struct WrongModel : std::logic_error {
  WrongModel(std::string_view question, std::string_view bound, std::string_view witness);
};

/// Throws `WrongModel` if a witness has `reached` more than the bound allows.
void require_at_most(std::string_view question, Int bound, Int reached);

/// Throws `WrongModel` if a witness got there sooner than the bound allows. Either time may be `never`.
void require_no_sooner(std::string_view question, Int bound_ms, Int reached_ms);

} // namespace muster::solver
