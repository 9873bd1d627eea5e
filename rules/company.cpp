#include "company.hpp"

#include <algorithm>

namespace muster {

Company empty_company(const Pack& pack) {
  return {std::vector<Sides<Int>>(pack.exclude.size()), std::vector<bool>(pack.prefer.size())};
}

void join(const Pack& pack, Company& company, const Kind& member) {
  for (const ExclusionPart& part : member.exclusions) {
    company.exclusions[part.rule] = joined_by(company.exclusions[part.rule], part.sides);
  }
  for (std::size_t rule = 0; rule < pack.prefer.size(); ++rule) {
    if (has_label(member, pack.prefer[rule].given)) company.given[rule] = true;
  }
}

bool admits(const Company& company, const Kind& candidate) {
  return std::ranges::all_of(candidate.exclusions, [&](const ExclusionPart& part) {
    return admits(company.exclusions[part.rule], part.sides);
  });
}

Int preferred_weight(const Pack& pack, const Company& company, const Kind& candidate, Int weight) {
  // The largest pool, with every entry at this weight, still sums within 64 bits.
  constexpr Int heaviest = 100'000'000'000'000;
  for (std::size_t rule = 0; rule < pack.prefer.size(); ++rule) {
    if (company.given[rule] && has_label(candidate, pack.prefer[rule].then)) {
      weight = std::clamp<Int>(scale_down(weight, pack.prefer[rule].factor), 1, heaviest);
    }
  }
  return weight;
}

} // namespace muster
