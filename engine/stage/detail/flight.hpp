// How a flyer gets about: through the open air, or else low along its navmesh, as under a roof.
#pragma once

#include "geometry.hpp"

namespace muster::stage {

inline constexpr float hover_height = 2;
inline constexpr float skim_height = 0.3F;

/// A path straight there, or up, across and down, with both ends included. Empty if the body would hit the stage.
std::vector<Vec> air_path(const Geometry& geometry, const Body& body, Vec from, Vec to);

/// Two points from which a flyer at `from` could attack: one on its approach, and one over the target's head.
std::array<Vec, 2> air_goals(Vec from, Vec target, float reach);

/// The point of the flyer's navmesh below `at`, if no triangle lies between.
std::optional<NavPoint> floor_below(const Geometry& geometry, const Body& body, const Navigator& navigator, Vec at);

/// A path down to the navmesh, along it and up again. Empty if there is none. `limit` is as for `corridor`.
std::vector<Vec> low_path(const Geometry& geometry, const Body& body, Navigator& navigator, Vec from, Vec to,
                          float limit);

} // namespace muster::stage
