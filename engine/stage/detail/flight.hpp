// How a flyer gets about: through the open air, or else low along its navmesh, as under a roof.
#pragma once

#include "built.hpp"

namespace muster::stage {

inline constexpr float hover_height = 2;
inline constexpr float skim_height = 0.3F;

/// Straight there, or up, across and down. Every leg is swept. Both ends are included; none if the way is blocked.
std::vector<Vec> air_path(const Built& built, const Body& body, Vec from, Vec to);

/// Where a flyer at `from` would attack from: on its way in, or over the target's head.
std::array<Vec, 2> air_goals(Vec from, Vec target, float reach);

/// The flyer's navmesh below it, if nothing lies between.
std::optional<Footing> floor_below(const Built& built, const Body& body, const Navigator& navigator, Vec at);

/// Down to the navmesh, along it and up again; or none.
std::vector<Vec> low_path(const Built& built, const Body& body, Navigator& navigator, Vec from, Vec to);

} // namespace muster::stage
