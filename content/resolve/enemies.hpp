// `enemies`.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

/// Without the derived fields. It returns nothing if the enemies have too many labels to hold.
std::optional<Table<KindId, Kind>> read_kinds(const std::vector<std::size_t>& parents_first, const Source& source);

/// Whether the pack's rules match few enough enemies for `derive` to list the matches.
bool has_few_matches(const Pack& pack, const Source& source);

/// Reports the families that are too large. The pack has been derived.
void check_peaks(const Pack& pack, const Source& source);

Table<BodyTypeId, BodyType> read_bodies(const Source& source);

} // namespace muster::content::resolve
