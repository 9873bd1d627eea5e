#include "card.hpp"

namespace muster::cli {

std::vector<content::Finding> all_findings(const Card& card) {
  std::vector<content::Finding> findings = card.findings;
  for (const Row& row : card.rows) {
    if (row.problem && row.verdict != RowVerdict::waived) findings.push_back(*row.problem);
  }
  return findings;
}

} // namespace muster::cli
