#pragma once

#include "console.hpp"

#include <cstddef>
#include <functional>

namespace muster::cli {

/// The cores that this process may use.
std::size_t core_count();

/// Calls `task` with each index below `count`, on up to `jobs` threads. What a task throws is thrown again here.
void for_each_in_parallel(std::size_t count, std::size_t jobs, const std::function<void(std::size_t)>& task);

/// The same, with its progress on a terminal.
void for_each_in_parallel(std::size_t count, std::size_t jobs, const Console& console,
                          const std::function<void(std::size_t)>& task, std::string_view verb = "checked");

} // namespace muster::cli
