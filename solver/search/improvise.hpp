// Attempts at a witness on a route with meters, phases or cues. Each is a real run, and bounds nothing.
#pragma once

#include "breeds.hpp"
#include "catalogue.hpp"
#include "engine/trace/run.hpp"

#include <functional>

namespace muster::solver {

struct Attempts {
  std::function<bool(engine::Script)> satisfies; ///< is shown each run, until it says yes
  Int budget = 0;                                ///< in inputs, of which one to a crowded field counts as several
};

/// Each gives how much of the budget it spent.

/// Tries to have `enough` alive while `profile`, if given, is active. With `in_haste`, as soon as may be.
Int improvise_crowd(const Pack& pack, const Route& route, const Breeds& breeds, std::optional<ProfileId> profile,
                    Int enough, bool in_haste, const Attempts& attempts);

Int improvise_burst(const Pack& pack, const Route& route, const content::BurstQuestion& question,
                    std::optional<ProfileId> profile, const Attempts& attempts);

/// Tries to buy that group in that leg.
Int improvise_group(const Pack& pack, const Route& route, std::size_t leg, const Lineup& lineup,
                    const Attempts& attempts);

} // namespace muster::solver
