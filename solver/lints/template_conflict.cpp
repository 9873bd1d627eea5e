// `template-conflict`: a template that holds an excluded pair. Exclusions do not bind templates, so it is bought
// anyway.
#include "passes.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

/// For each exclusion that the template breaks, a pair of members that does.
std::map<std::size_t, std::pair<KindId, KindId>> conflicts_in(const Pack& pack, const Template& premade) {
  std::map<std::size_t, std::pair<std::optional<KindId>, std::optional<KindId>>> carriers;
  std::map<std::size_t, std::pair<KindId, KindId>> conflicts;
  for (const KindCount& member : premade.members) {
    for (const ExclusionPart& part : pack.kinds[member.kind].exclusions) {
      auto& [first, second] = carriers[part.rule];
      for (Int copy = 0; copy < std::min<Int>(member.count, 2); ++copy) {
        if (first && part.sides.second > 0) conflicts.try_emplace(part.rule, *first, member.kind);
        if (second && part.sides.first > 0) conflicts.try_emplace(part.rule, *second, member.kind);
        if (part.sides.first > 0) first = member.kind;
        if (part.sides.second > 0) second = member.kind;
      }
    }
  }
  return conflicts;
}

} // namespace

std::vector<bool> lint_template_conflicts(const Pack& pack, Findings& findings) {
  std::vector<bool> broken(pack.exclude.size());
  for (const Template& premade : pack.templates) {
    std::vector<std::string> notes;
    for (const auto& [rule, pair] : conflicts_in(pack, premade)) {
      broken[rule] = true;
      const Advice advice = advice_on_exclusion(pack, rule);
      notes.push_back(findings.cite(fmt::format("it holds {} with {}, and {}", ticked(pack.kinds[pair.first].name),
                                                ticked(pack.kinds[pair.second].name), advice.cause),
                                    advice.field));
    }
    if (notes.empty()) continue;
    shorten(notes, 4, "exclusions");
    notes.emplace_back("exclusions bind only procedural groups, so the template is bought all the same");
    findings.add({"template-conflict", Severity::warning, findings.locations().find_key({"templates", premade.name}),
                  fmt::format("template {} holds an excluded pair", ticked(premade.name)), std::move(notes),
                  "change its `members`, or waive `template-conflict` if this is meant"});
  }
  return broken;
}

} // namespace muster::solver
