// The hash of packs, snapshots and witnesses.
#pragma once

#include <cstdint>
#include <string_view>

namespace muster {

/// 64-bit FNV-1a. Any one changed byte changes it, but it does not stop a forgery.
constexpr std::uint64_t fnv1a(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return hash;
}

} // namespace muster
