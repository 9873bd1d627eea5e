// Plays one whole match on a stage, through `step` alone.
#pragma once

#include "engine/stage/placement.hpp"
#include "host.hpp"

#include <array>
#include <string>

namespace muster::sim {

/// The answers to the placement requests for one body.
struct Placements {
  Int visible = 0;
  Int hidden = 0;
  std::array<Int, names(stage::PlacementFailure{}).size()> failed{}; ///< indexed by `PlacementFailure`
};

/// A birth for which the separate path query found no route.
struct UnroutedBirth {
  Int input = 0; ///< the number of the input that placed it, counted from 1
  Millis t;
  KindId kind{};
  Position pos;
};

struct HostCounts {
  Int requests = 0;
  Int failed_requests = 0;
  Int routes_confirmed = 0;
  Int bosses_without_route = 0; ///< bodies, counted only where routes are confirmed
  Int bosses_without_place = 0; ///< stages that ended without their boss
  Int fights_abandoned = 0;
  Int immobile = 0; ///< enemies that the crowd could not take
};

HostCounts operator+(const HostCounts& a, const HostCounts& b);

/// The facts of a match that its trace does not show.
struct HostLog {
  std::vector<Placements> placements;    ///< for each of the pack's bodies
  std::optional<UnroutedBirth> unrouted; ///< the first such birth
  HostCounts counts;
};

/// The stage must have been built for the pack's bodies. The same arguments give the same lines.
HostLog play_match(const Pack& pack, const stage::Stage& stage, const Plan& plan, std::uint64_t seed,
                   const Observer& observer);

/// A sentence for each body and each anchor of the pack that has no place on the stage.
std::vector<std::string> placement_warnings(const Pack& pack, const stage::Stage& stage);

} // namespace muster::sim
