// Compatibility: whom the members of a procedural group shut out, and whom they attract.
#pragma once

#include "pack.hpp"

#include <vector>

namespace muster {

struct Company {
  std::vector<Sides<Int>> exclusions; ///< for each of the pack's exclusions
  std::vector<bool> given;            ///< for each preference, whether a member carries its `given`
};

Company empty_company(const Pack& pack);

void join(const Pack& pack, Company& company, const Kind& member);

bool admits(const Company& company, const Kind& candidate);

/// `weight` times each preference that applies, once, rounded down but never to 0.
Int preferred_weight(const Pack& pack, const Company& company, const Kind& candidate, Int weight);

} // namespace muster
