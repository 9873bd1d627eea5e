// Exhaustive searches of a profile's procedural groups. A budget counts candidates, not seconds, so results never vary.
#pragma once

#include "solver/model/profile.hpp"

namespace muster::solver {

enum class Completion { found, impossible, undecided };

/// A budget for one search of the profile. It grows with the pool.
inline Int search_budget(const ProfileModel& model) { return 20'000 + 250 * std::ssize(model.entries); }

/// Fills the group up to `size`, and leaves it as it was unless the result is `found`. If the result is `impossible`,
/// the fields that are added to `obstacles` are enough to make it so.
Completion complete(const ProfileModel& model, OfferDraft& group, Int size, Obstacles& obstacles, Int& budget);

/// A draw that ends below the profile's minimum size, although the bank is full.
struct Stranding {
  std::vector<const Offer*> order;
  Window window; ///< throughout which nobody can join
  Obstacles obstacles;
};

/// Tries draws of `members` only, the short ones first. Absent if none strands, or if the budget runs out.
std::optional<Stranding> find_stranding(const ProfileModel& model, const std::vector<const Offer*>& members);

} // namespace muster::solver
