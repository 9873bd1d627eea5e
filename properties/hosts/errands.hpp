// Directed hosts. Each steers the rules into some hard situations for certain, and only those are required of a pack.
#pragma once

#include "plans.hpp"
#include "session.hpp"

namespace muster::properties {

struct Errand {
  Plan plan; ///< its group is empty if the errand needs no purchase
  void (*steer)(Session&, const Plan&);
  std::vector<Situation> reaches;
};

/// Among them is a visit to every stage and every profile that a stage can start.
std::vector<Errand> errands_for(const Pack& pack);

Session run_errand(const Pack& pack, const Errand& errand, std::uint64_t seed);

} // namespace muster::properties
