// `falling-attackers`: an opt-in warning that a later stage lets fewer enemies attack at once.
#include "passes.hpp"

#include <fmt/format.h>

namespace muster::solver {

void lint_falling_attackers(const Pack& pack, Findings& findings) {
  const std::vector<Int>& caps = pack.population.max_attackers;
  for (std::size_t row = 1; row < caps.size(); ++row) {
    if (caps[row] >= caps[row - 1]) continue;
    findings.add(
        {"falling-attackers",
         Severity::warning,
         findings.locations().find({"population", "max_attackers", std::to_string(row)}),
         fmt::format("`max_attackers` falls from {} to {} at stage number {}", caps[row - 1], caps[row], row + 1),
         {},
         fmt::format("raise it to {}, or waive `falling-attackers` if the respite is meant", caps[row - 1])});
  }
}

} // namespace muster::solver
