// The default of `entry_burst.max_births`.
#pragma once

#include "rules/pack.hpp"

namespace muster::content::resolve {

/// The most members of a group that the profile can buy with a full bank and nobody alive, whatever the `when`s.
/// If the search of procedural groups takes more than `steps`, the answer may be too high, but is never too low.
Int largest_group(const Pack& pack, const Profile& profile, Int steps);

} // namespace muster::content::resolve
