#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace muster::testing {

/// How many generated packs to try. MUSTER_TEST_SCALE=10 makes it ten times as many.
inline std::uint64_t scaled(std::uint64_t packs) {
  const char* scale = std::getenv("MUSTER_TEST_SCALE");
  return packs * (scale != nullptr ? std::stoull(scale) : 1);
}

} // namespace muster::testing
