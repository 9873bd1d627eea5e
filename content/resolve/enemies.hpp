// Reads `enemies` and `bodies`, and checks what depends on all the enemies together.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

/// Leaves the fields that `derive` fills unset. Returns nothing if the enemies have too many labels to hold.
std::optional<Table<KindId, Kind>> read_kinds(const std::vector<std::size_t>& parents_first, const Source& source);

/// Whether the pack's rules match few enough enemies for `derive` to list the matches.
bool has_few_matches(const Pack& pack, const Source& source);

/// Reports the families that are too large. `derive` must have run.
void check_peaks(const Pack& pack, const Source& source);

Table<BodyTypeId, BodyType> read_bodies(const Source& source);

} // namespace muster::content::resolve
