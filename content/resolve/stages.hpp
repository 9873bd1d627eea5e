// The checks of stages, and the defaults that depend on their bosses.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

/// Reports the bosses that take too many slots. `derive` must have run.
void check_bosses(const Pack& pack, const Source& source);

/// Sets `boss_slots`, each `limit` and each `max_births` that is not written, and makes the levels, which copy `limit`.
/// The pack must have no errors.
void fill_boss_defaults(Pack& pack, const Source& source);

} // namespace muster::content::resolve
