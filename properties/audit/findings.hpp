// The breaches of one run. Some stand only if the log, by its end, has proved to hold a kind of line.
#pragma once

#include "rules/guarantee.hpp"
#include "rules/units.hpp"

#include <string>
#include <vector>

namespace muster::audit {

/// A set of the things that a log may hold. A birth of an enemy that was never bought, say, is a breach only in a log
/// that has purchases.
using Needs = unsigned;

namespace needs {
inline constexpr Needs nothing = 0;
inline constexpr Needs time = 1U << 0U;
inline constexpr Needs purchases = 1U << 1U;
inline constexpr Needs births = 1U << 2U;
inline constexpr Needs cancellations = 1U << 3U;
inline constexpr Needs removals = 1U << 4U;
inline constexpr Needs directors = 1U << 5U; ///< it says which director buys, or the pack has only one
inline constexpr Needs party = 1U << 6U;
} // namespace needs

struct Finding {
  Guarantee guarantee{};
  Int line = 0; ///< the first with such a breach
  std::string message;
  Int times = 1; ///< on how many lines
};

/// Keeps one finding for each guarantee, in order of line.
void merge(std::vector<Finding>& all, Finding finding);

class Findings {
public:
  void add(Finding finding, Needs wanted = needs::nothing);

  /// Those that stand in a log which holds these things.
  [[nodiscard]] std::vector<Finding> standing(Needs held = needs::nothing) const;

  /// It grows with the first breach of each kind.
  [[nodiscard]] std::size_t kinds() const { return tallies_.size(); }

private:
  struct Tally {
    Finding first;
    Needs wanted = needs::nothing;
    Int last_line = 0;
  };

  std::vector<Tally> tallies_; ///< in the order in which they were found
};

} // namespace muster::audit
