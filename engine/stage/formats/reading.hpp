// What the checks of the several formats share.
#pragma once

#include "engine/stage/detail/formats.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <cstring>

namespace muster::stage {

[[noreturn]] inline void refuse(const std::string& cause) { throw StageError(cause, export_again); }

/// Refuses a scene whose count of something has passed the limit.
inline void at_most(std::size_t limit, std::size_t count, const char* things) {
  if (count > limit) throw StageError(fmt::format("the scene has more than {} {}", limit, things), too_detailed);
}

/// No mesh within the limit on triangles needs more corners or vertices than this.
inline void limit_corners(std::size_t count) { at_most(max_triangles, (count + 2) / 3, "triangles"); }

/// Assimp takes over a kilobyte for each node, mesh and bone.
inline void limit_objects(std::size_t count) { at_most(1'000'000, count, "objects"); }

/// Assimp follows the tree of nodes by recursion.
inline void limit_depth(std::size_t depth) { at_most(256, depth, "levels of nodes within nodes"); }

inline void need_bytes(std::string_view bytes, std::uint64_t size) {
  if (bytes.size() < size)
    refuse(fmt::format("the file is cut short: it has {} bytes and needs {}", bytes.size(), size));
}

template <class Number> Number stored_at(std::string_view bytes, std::size_t at) {
  need_bytes(bytes, at + sizeof(Number));
  Number value{};
  std::memcpy(&value, &bytes[at], sizeof value);
  return value;
}

template <class Integer> std::optional<Integer> integer_in(std::string_view word, int base = 10) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Integer value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, base);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

inline std::optional<double> decimal_in(std::string_view word) {
  if (word.empty() || word.find_first_not_of("0123456789.-+eE") != std::string_view::npos) return std::nullopt;
  const std::string text(word);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' ? std::optional(value) : std::nullopt;
}

} // namespace muster::stage
