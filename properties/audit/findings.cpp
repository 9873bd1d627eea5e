#include "findings.hpp"

#include <algorithm>
#include <utility>

namespace muster::audit {

void merge(std::vector<Finding>& all, Finding finding) {
  if (const auto known = std::ranges::find(all, finding.guarantee, &Finding::guarantee); known != all.end()) {
    const Int times = known->times + finding.times - (known->line == finding.line ? 1 : 0);
    finding.times = known->times = times;
    if (known->line <= finding.line) return;
    all.erase(known);
  }
  all.insert(std::ranges::upper_bound(all, finding.line, {}, &Finding::line), std::move(finding));
}

void Findings::add(Finding finding, Needs wanted) {
  const Int line = finding.line;
  const auto tally = std::ranges::find_if(
      tallies_, [&](const Tally& one) { return one.first.guarantee == finding.guarantee && one.wanted == wanted; });
  if (tally == tallies_.end()) return tallies_.push_back({std::move(finding), wanted, line});
  if (std::exchange(tally->last_line, line) != line) ++tally->first.times;
  if (line < tally->first.line)
    tally->first = {finding.guarantee, line, std::move(finding.message), tally->first.times};
}

std::vector<Finding> Findings::standing(Needs held) const {
  std::vector<Finding> all;
  for (const Tally& tally : tallies_) {
    if ((tally.wanted & ~held) == 0) merge(all, tally.first);
  }
  return all;
}

} // namespace muster::audit
