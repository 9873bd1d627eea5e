#include "claims.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

Sides<Term> any_sides(const std::string& name) { return {variable(name + "_first"), variable(name + "_second")}; }

Truth is_one_enemy(const Sides<Term>& sides) { return within(sides.first, {0, 1}) && within(sides.second, {0, 1}); }

/// `member` is any one enemy of the group, or nobody.
Truth counts(const Sides<Term>& group, const Sides<Term>& member) {
  return group.first >= member.first && group.second >= member.second;
}

} // namespace

void prove_hard_exclusions(Proof& proof, const Pack& pack) {
  const Sides<Term> group = any_sides("group");
  const Sides<Term> earlier = any_sides("earlier");
  const Sides<Term> candidate = any_sides("candidate");
  Int largest = 1;
  for (const Profile& profile : pack.profiles) {
    largest = std::max(largest, profile.group_size.max);
    for (const Profile& level : profile.levels) largest = std::max(largest, level.group_size.max);
  }

  const Truth before = all({is_one_enemy(earlier), is_one_enemy(candidate), counts(group, earlier)});
  const Truth admitted = before && admits(group, candidate);
  const Sides<Term> after = joined_by(group, candidate);
  const Truth clash = (earlier.first == 1 && candidate.second == 1) || (earlier.second == 1 && candidate.first == 1);

  proof.require("hard-exclusions.lead", is_one_enemy(candidate), admits(Sides<Term>{}, candidate));
  proof.require_possible("hard-exclusions.join", admitted && earlier.first == 1 && candidate.first == 1);
  proof.require("hard-exclusions.join", before, counts(after, earlier) && counts(after, candidate));
  proof.require_possible("hard-exclusions.clash", before && clash);
  proof.require("hard-exclusions.clash", admitted, !clash);
  proof.require("hard-exclusions.overflow", before && group.first <= largest && group.second <= largest,
                fits_64_bits({after.first, after.second}, admits(group, candidate)));
}

} // namespace muster::solver
