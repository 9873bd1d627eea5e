// PCG32 (XSH-RR), and the draws made from it.
#pragma once

#include "units.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace muster {

struct Pcg32 {
  std::uint64_t state = 0;
  std::uint64_t increment = 1;

  bool operator==(const Pcg32&) const = default;
};

/// One stream for each purpose, so that what is bought cannot move when opportunities come.
struct Streams {
  Pcg32 cadence;
  Pcg32 selection;
  Pcg32 area;

  bool operator==(const Streams&) const = default;
};

Pcg32 seed_pcg32(std::uint64_t seed, std::uint64_t stream);

/// The streams for one start of a profile. They depend on nothing that was drawn before, and no two
/// directors share one.
Streams seed_streams(std::uint64_t run_seed, Int starts, Int director = 0);

/// The stream of one squad under command.
Pcg32 seed_squad(std::uint64_t run_seed, Int group);

std::uint32_t next_u32(Pcg32& random);

/// Uniform over the range. Takes two outputs even when the range holds one value.
Int draw_in(Pcg32& random, Range<Int> range);

/// An index, with chances in proportion to the weights. At least one must be positive.
std::size_t draw_weighted(Pcg32& random, std::span<const Int> weights);

} // namespace muster
