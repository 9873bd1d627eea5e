// The defaults and checks of templates and profiles.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

/// Reports the first profile at which the copies that `levels` would make become too large in all.
void check_level_copies(const Source& source);

/// The profile must be complete but for its levels, and the pack must have no errors.
std::vector<Profile> read_levels(const Profile& profile, const Source& source);

} // namespace muster::content::resolve
