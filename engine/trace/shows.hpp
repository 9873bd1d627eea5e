// What a witness shows. Whoever saves the trace puts it in the header, and `replay` repeats it.
#pragma once

#include "rules/names.hpp"
#include "rules/units.hpp"

#include <optional>
#include <string>

namespace muster::engine {

/// A `note` is a moment worth seeing that is no fault, such as the answer to a question.
enum class Gravity { error, warning, waived, note };

constexpr auto names(Gravity) { return words("error", "warning", "waived", "note"); }

struct Shows {
  Gravity severity = Gravity::error;
  std::string code; ///< a guarantee's, a finding's or a question's
  std::string message;
  std::string cause{}; ///< may be empty
  std::string fix{};   ///< may be empty

  /// The moment, where the header is line 1 and blank lines do not count. Absent: the last line.
  std::optional<Int> line{};

  /// Present if it depends on fields that `pack_hash` leaves out, such as `expect`.
  std::optional<std::string> checks_hash{};

  /// From `conform`: the suite in which the port failed.
  std::optional<std::string> suite{};
};

} // namespace muster::engine
