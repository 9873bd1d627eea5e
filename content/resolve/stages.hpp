// `stages`, and the defaults that depend on their bosses.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

Table<StageId, Stage> read_stages(const Source& source);

/// Reports the bosses that take too many slots. The pack has been derived.
void check_bosses(const Pack& pack, const Source& source);

/// Sets `boss_slots`, each `limit` with its levels, and each `max_births` that is not written. The pack has no errors.
void fill_boss_defaults(Pack& pack, const Value& root);

} // namespace muster::content::resolve
