// Generated packs, as format 1 text, so that one that fails a test can be printed and saved.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace muster::properties {

enum class PackSize {
  tiny,     ///< a cap of at most 8 and at most 4 kinds: small enough to search exhaustively
  ordinary, ///< every feature of purchasing
  odd,      ///< ordinary, with numbers at the edges of what is valid
};

enum class Features {
  purchasing, ///< and nothing that is opt-in
  all,        ///< also elites, roles, meters, phases, levels, anchors, cues and tactics
};

/// Always well formed, though it may have dead entries or break a guarantee.
std::string generated_pack(std::uint64_t seed, PackSize size, Features features = Features::purchasing);

/// Enough for the largest pack. Missing draws count as 0.
inline constexpr std::size_t draws_in_a_pack = 1600;

/// Any numbers make a pack, and smaller ones a plainer pack. So RapidCheck shrinks a pack by shrinking its draws.
std::string pack_from_draws(std::span<const std::uint32_t> draws, PackSize size,
                            Features features = Features::purchasing);

} // namespace muster::properties
