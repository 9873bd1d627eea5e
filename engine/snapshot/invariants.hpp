// What `step` assumes of a snapshot. Each invariant holds in the first snapshot, and every step keeps it.
#pragma once

#include "snapshot.hpp"

namespace muster::engine {

/// The most pressure of all groups together: the largest population, made of the costliest enemies.
inline constexpr Credits most_pressure = limits::credits * limits::population;

// The causes that are also given while a snapshot is carried onto another pack.
inline constexpr const char* legend_mismatch = "its names are not those of its contents";
inline constexpr const char* play_outside_stage = "play goes on outside a stage";
inline constexpr const char* bad_stage_number = "the stage's number is out of range";
inline constexpr const char* no_group = "an enemy belongs to no group";
inline constexpr const char* no_payer = "a pending member is not of the present profile";
inline constexpr const char* too_costly = "its enemies cost too much";

/// Unless the condition holds, throws `BadSnapshot` with `otherwise` as the cause.
void require(bool holds, const char* otherwise);

/// Groups and enemies are found by a binary search.
void require_order(const Snapshot& state);

/// `level` is the profile at the stage's number. The party may have changed since the draw, so any variant counts.
bool may_have_saved(const Pack& pack, const Profile& level, const SavedChoice& saved);

/// The caller must already have checked the range of every index into the pack, position, time and sum of credits.
void require_invariants(const Pack& pack, const Snapshot& state);

} // namespace muster::engine
