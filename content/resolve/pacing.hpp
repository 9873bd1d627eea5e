// `meters`, `anchors` and `cues`, and the parts of a profile that use them.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

Table<MeterId, Meter> read_meters(const Source& source);
Table<AnchorId, Anchor> read_anchors(const Source& source);
Table<CueId, Cue> read_cues(const Source& source);

std::vector<CueId> read_stage_cues(const Value& names, const Source& source);
std::vector<MeterScale> read_meter_scales(const Value& table, const Source& source);
std::vector<Successor> read_successors(const Value& list, const Source& source);

/// The profile is complete but for its levels, and the pack has no errors.
std::vector<Profile> read_levels(const Profile& profile, const Value& written);

} // namespace muster::content::resolve
