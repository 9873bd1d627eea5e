// Saves a snapshot as bytes that mean the same on every machine, and restores it. docs/saved-games.md gives the format.
#pragma once

#include "change.hpp"

#include <stdexcept>
#include <string>
#include <string_view>

namespace muster::engine {

inline constexpr Int snapshot_format = 4;

/// Bytes that cannot be restored. `what()` is the cause.
struct BadSnapshot : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `pack_hash` is the hash of the run's pack. Computing it reads the whole pack, so callers keep it.
std::string save(const Pack& pack, std::string_view pack_hash, const Snapshot& snapshot);

/// Writes format 3, the last without a legend. It reads no pack, so tests can also give it a state that no pack has.
std::string save_without_legend(const Snapshot& snapshot, std::string_view pack_hash);

/// Throws `BadSnapshot` unless the bytes are whole, of this pack, and a state that `step` can go on from.
Snapshot restore(const Pack& pack, std::string_view pack_hash, std::string_view bytes);

/// As `restore`, but a snapshot of another pack is carried onto this one, or refused with the cause. `old_pack` may be
/// null. It is read only for a snapshot of another pack that has no legend.
Carried restore_onto(const Pack& pack, std::string_view pack_hash, std::string_view bytes, const Pack* old_pack,
                     std::string_view old_hash);

/// Adds the checksum that ends a snapshot. Tests use it to get damaged bytes past that first check.
std::string sealed(const std::string& bytes);

inline constexpr std::size_t checksum_bytes = 8;

} // namespace muster::engine
