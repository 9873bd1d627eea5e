// The largest packs that the reader accepts. These bound its time and memory; rules/limits.hpp bounds the arithmetic.
#pragma once

#include <cstddef>

namespace muster::content::capacity {

inline constexpr std::size_t file_bytes = std::size_t{32} << 20U;
inline constexpr std::size_t nesting = 32;
inline constexpr std::size_t values = 2'000'000;
inline constexpr std::size_t name_bytes = 1000;

inline constexpr std::size_t enemies = 50'000;
inline constexpr std::size_t rows = 20'000;  ///< of any other table or list
inline constexpr std::size_t rules = 10'000; ///< of `max_alive`, of `exclude` and of `prefer`
inline constexpr std::size_t difficulties = 256;
inline constexpr std::size_t steps = 256; ///< meters, bodies, and the rows of a table that the director scans

/// A small file can expand to a huge pack. This bounds inherited values, labels, and matches of a rule with an enemy.
inline constexpr std::size_t expansion = 4'000'000;

inline constexpr std::size_t findings = 10'000;

} // namespace muster::content::capacity
