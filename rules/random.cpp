#include "random.hpp"

#include <bit>
#include <numeric>

namespace muster {
namespace {

/// SplitMix64's output function.
std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

std::uint64_t next_u64(Pcg32& random) {
  const std::uint64_t high = next_u32(random);
  return (high << 32U) | next_u32(random);
}

} // namespace

std::uint32_t next_u32(Pcg32& random) {
  const std::uint64_t old = random.state;
  random.state = old * 6364136223846793005U + random.increment;
  return std::rotr(static_cast<std::uint32_t>(((old >> 18U) ^ old) >> 27U), static_cast<std::uint8_t>(old >> 59U));
}

Pcg32 seed_pcg32(std::uint64_t seed, std::uint64_t stream) {
  Pcg32 random{0, (stream << 1U) | 1U};
  next_u32(random);
  random.state += seed;
  next_u32(random);
  return random;
}

Streams seed_streams(std::uint64_t run_seed, Int starts, Int director) {
  const std::uint64_t base = mix(mix(run_seed) + static_cast<std::uint64_t>(starts));
  const auto stream = [base](std::uint64_t purpose) { return seed_pcg32(mix(base + purpose), purpose); };
  const std::uint64_t first = 4 * static_cast<std::uint64_t>(director);
  return {stream(first + 1), stream(first + 2), stream(first + 3)};
}

Pcg32 seed_squad(std::uint64_t run_seed, Int group) {
  constexpr std::uint64_t purpose = 4;
  return seed_pcg32(mix(mix(mix(run_seed) + static_cast<std::uint64_t>(group)) + purpose), purpose);
}

Int draw_in(Pcg32& random, Range<Int> range) {
  // Rejecting the lowest 2^64 mod n values removes the modulo's bias. Fewer than half are ever rejected.
  constexpr int most_redraws = 64;
  const std::uint64_t count = static_cast<std::uint64_t>(range.max - range.min) + 1;
  const std::uint64_t rejected = (0 - count) % count;
  std::uint64_t bits = next_u64(random);
  for (int redraws = 0; bits < rejected && redraws < most_redraws; ++redraws) bits = next_u64(random);
  return range.min + static_cast<Int>(bits % count);
}

std::size_t draw_weighted(Pcg32& random, std::span<const Int> weights) {
  Int left = draw_in(random, {0, std::accumulate(weights.begin(), weights.end(), Int{0}) - 1});
  std::size_t index = 0;
  for (; left >= weights[index]; ++index) left -= weights[index];
  return index;
}

} // namespace muster
