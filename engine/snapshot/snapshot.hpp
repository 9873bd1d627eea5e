// Saves a snapshot as bytes that mean the same on every machine, and restores it. docs/c-api.md gives the format.
#pragma once

#include "rules/snapshot.hpp"

#include <stdexcept>
#include <string>
#include <string_view>

namespace muster::engine {

inline constexpr Int snapshot_format = 3;

/// Bytes that cannot be restored. `what()` is the cause.
struct BadSnapshot : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `pack_hash` is the hash of the run's pack. Computing it reads the whole pack, so callers keep it.
std::string save(const Snapshot& snapshot, std::string_view pack_hash);

/// Throws `BadSnapshot` unless the bytes are whole, of this pack, and a state that `step` can go on from.
Snapshot restore(const Pack& pack, std::string_view pack_hash, std::string_view bytes);

/// Adds the checksum that ends a snapshot. Tests use it to get damaged bytes past that first check.
std::string sealed(const std::string& bytes);

inline constexpr std::size_t checksum_bytes = 8;

} // namespace muster::engine
